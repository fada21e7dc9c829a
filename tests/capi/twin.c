/* One scene through every call of scree.h that changes a world, with no field left at its default.
 * twin_test.cpp makes the same calls in C++. */
#include "worlds.h"

uint64_t playInC(void);

static void changeCells(scree_world world) {
    const scree_material only[] = {0, named(world, "sand")};
    const scree_material cells[] = {named(world, "brick"), SCREE_KEEP};
    const scree_color art[] = {{1, 2, 3, 255}, {4, 5, 6, 255}};
    const scree_shape disc = {
        .size = sizeof disc, .kind = SCREE_DISC, .at = {30, 72}, .radius = 12};
    const scree_shape line = {
        .size = sizeof line, .kind = SCREE_LINE, .at = {20, 60}, .to = {40, 90}, .radius = 2};
    const scree_shape stencil = {.size = sizeof stencil,
                                 .kind = SCREE_STENCIL,
                                 .rect = {5, 5, 2, 1},
                                 .cell_count = 2,
                                 .materials = cells,
                                 .art = art};
    const scree_place_def sand = {sizeof sand, only[1], true, 90, 0, 2, only};
    const scree_dig_def dig = {sizeof dig, 0.7, 1, &only[1]};
    const scree_particle_def grain = {sizeof grain, only[1], {60, 20}, {30, -40}, true, 300};
    const scree_flow_def source = {
        sizeof source, false, {70, 2, 3, 1}, named(world, "water"), 90, true, 500, 3};
    const scree_flow_def drain = {sizeof drain, true, {60, 78, 9, 2}, 0, 20, false, 0, 0};
    const scree_explosion_def blast = {sizeof blast,         {100, 82}, 9, 1.5, 600,
                                       named(world, "fire"), 0.5,       10};
    const scree_amount* taken = NULL;
    scree_flow flow = 0;
    size_t count = 0;
    OK(scree_place(world, &disc, &sand));
    place(world, "empty", &stencil);
    OK(scree_dig(world, &line, &dig, &taken, &count));
    OK(scree_add_heat(world, &line, 150));
    OK(scree_add_particle(world, &grain));
    OK(scree_add_flow(world, &drain, &flow));
    OK(scree_remove_flow(world, flow));
    OK(scree_add_flow(world, &source, &flow));
    OK(scree_add_flow(world, &drain, &flow));
    OK(scree_explode(world, &blast));
}

static void addBodies(scree_world world) {
    const scree_body_def crate = {
        sizeof crate, named(world, "wood"), true, 50, "crate", 0.3, {5, -6}, 1, false, 0};
    const scree_body_def lift = {
        sizeof lift, named(world, "iron"), false, 0, NULL, 0, {0, 4}, 0, true, 2};
    scree_body bodies[3];
    scree_joint joint = 0;
    OK(scree_add_body(world, RECT(120, 20, 12, 8), &crate, &bodies[0]));
    OK(scree_add_body(world, RECT(140, 5, 12, 4), &lift, &bodies[1]));
    const scree_joint_def rope = {sizeof rope, SCREE_ROPE, bodies[0], bodies[1], {146, 7},
                                  true,        {125, 22},  true,      40,        0,
                                  0,           true,       1e7,       4};
    const scree_joint_def hinge = {.size = sizeof hinge,
                                   .first = bodies[0],
                                   .at = {122, 22},
                                   .motor_speed = 1,
                                   .motor_torque = 2};
    OK(scree_add_joint(world, &rope, &joint));
    OK(scree_add_joint(world, &hinge, &joint));
    OK(scree_set_body_velocity(world, bodies[0], (scree_vec2){7, 8}, 2));
    OK(scree_apply_impulse(world, bodies[0], (scree_vec2){100, 0}, &(scree_vec2){121, 21}));
    OK(scree_apply_force(world, bodies[0], (scree_vec2){0, -900}, NULL));
    OK(scree_apply_torque(world, bodies[0], 5000));
    run(world, 1);
    OK(scree_set_motor(world, joint, 3, 4000));
    OK(scree_turn_into_body(world, RECT(180, 80, 8, 8), &bodies[2]));
    OK(scree_turn_into_terrain(world, bodies[2]));
}

uint64_t playInC(void) {
    const scree_world_def def = {sizeof def, {0, 0, 200, 100}, 7, 250, 15, true, false, true};
    const uint8_t mask[] = {0, 1, 1, 1, 1, 1};
    const scree_character_def hero = {sizeof hero, {160, 70}, 2, 3, 6, mask, 800, 1, 700, 300, 2};
    scree_world world = NULL;
    scree_character id = 0;
    OK(scree_world_create(&def, NULL, NULL, &world));
    place(world, "stone", RECT(0, 80, 200, 20));
    changeCells(world);
    addBodies(world);
    OK(scree_add_character(world, &hero, &id));
    OK(scree_teleport(world, id, (scree_vec2){165, 80}));
    OK(scree_set_character_velocity(world, id, (scree_vec2){-9, 0}));
    OK(scree_steer(world, id, (scree_vec2){20, 1}, 80));
    OK(scree_listen(world, 1, 2, true));
    run(world, 40);
    const uint64_t hash = hashOf(world);
    OK(scree_world_destroy(world));
    return hash;
}
