/* Joints, settings, sensors and touches, and structs of the first release's size. */
#include <math.h>
#include <stddef.h>
#include <string.h>

#include "worlds.h"

static scree_body addCrate(scree_world world, int x, const scree_body_settings* settings) {
    const scree_body_def def = {
        .size = sizeof def, .material = named(world, "wood"), .settings = settings};
    scree_body body = 0;
    OK(scree_add_body(world, RECT(x, 20, 10, 10), &def, &body));
    return body;
}

static void checkJoints(scree_world world) {
    scree_joint_def def = {.size = sizeof def,
                           .kind = SCREE_SLIDER,
                           .at = {25, 25},
                           .axis = {3, 4},
                           .has_limits = true,
                           .limits = {0, 10}};
    scree_joint_state state = {.size = sizeof state};
    scree_joint joint = 0;
    def.first = addCrate(world, 20, NULL);
    OK(scree_add_joint(world, &def, &joint));
    OK(scree_set_limits(world, joint, &(scree_limits){0, 20}));
    CHECK(scree_set_length(world, joint, 3) != SCREE_OK);
    CHECK(scree_set_target(world, joint, (scree_vec2){0, 0}) != SCREE_OK);
    run(world, 60);
    OK(scree_get_joint(world, joint, &state));
    CHECK(fabs(state.travel - 20) < 0.2 && state.force > 0);
}

static void checkBodiesAndSensors(scree_world world) {
    scree_body_settings settings = {.size = sizeof settings};
    scree_body_state state = {.size = sizeof state};
    scree_event event = {.size = sizeof event};
    scree_sensor_state listed = {.size = sizeof listed};
    scree_overlap overlap = {0, 0};
    scree_sensor sensor = 0;
    size_t count = 0;
    OK(scree_default_body_settings(&settings));
    settings.gravity_scale = 0;
    settings.user_data = 77;
    const scree_body body = addCrate(world, 100, &settings);
    OK(scree_add_sensor(world, RECT(150, 0, 20, 20), NULL, 5, &sensor));
    OK(scree_teleport_body(world, body, (scree_vec2){160, 10}, 0));
    run(world, 1);
    OK(scree_list_events(world, &event, 1, &count));
    CHECK(event.kind == SCREE_ENTER && event.sensor == sensor && event.body == body);
    OK(scree_list_inside(world, sensor, &overlap, 1, &count));
    CHECK(overlap.body == body);
    OK(scree_list_sensors(world, &listed, 1, &count));
    CHECK(listed.user_data == 5);
    settings.filter.category = 2;
    OK(scree_configure_body(world, body, &settings));
    settings.user_data = 0;
    OK(scree_get_body_settings(world, body, &settings));
    CHECK(settings.filter.category == 2 && settings.user_data == 77);
    OK(scree_list_overlaps(world, RECT(150, 0, 20, 20), &(scree_filter){1, 1}, NULL, 0, &count));
    CHECK(count == 0);
    OK(scree_set_kinematic(world, body, true));
    OK(scree_get_body(world, body, &state));
    CHECK(state.user_data == 77 && state.kinematic && state.origin.y == 10);
    OK(scree_remove_sensor(world, sensor));
}

static void checkCharacters(scree_world world) {
    scree_character_def def = {.size = sizeof def};
    scree_cast_filter filter = {.size = sizeof filter, .characters = true};
    scree_cast_hit hit = {.size = sizeof hit};
    scree_character hero = 0;
    OK(scree_default_character(&def));
    def.position = (scree_vec2){100, 80};
    OK(scree_add_character(world, &def, &hero));
    OK(scree_get_character_def(world, hero, &def));
    def.height = 7;
    OK(scree_configure_character(world, hero, &def));
    OK(scree_cast_ray(world, (scree_vec2){100, 50}, (scree_vec2){100, 90}, &filter, &hit));
    CHECK(hit.character == hero && hit.point.y == 73);
}

static void checkCells(scree_world world) {
    const scree_place_def plain = {.size = sizeof plain};
    scree_shape copy = {.size = sizeof copy};
    uint64_t changed = 0;
    float pressure = 0;
    OK(scree_stain(world, RECT(0, 80, 5, 2), (scree_color){9, 0, 0, 255}, NULL, 0, &changed));
    CHECK(changed == 10);
    OK(scree_convert(world, RECT(0, 80, 5, 4), named(world, "stone"), named(world, "water"), NULL));
    OK(scree_pressure_at(world, (scree_point){2, 83}, &pressure));
    CHECK(pressure == 4);
    OK(scree_read_stencil(world, (scree_rect){0, 78, 10, 10}, &copy));
    OK(scree_push(world, RECT(0, 80, 5, 1), (scree_vec2){0, -50}, NULL, 0, NULL));
    OK(scree_place_counted(world, &copy, &plain, &changed));
    CHECK(changed == 5);
    OK(scree_set_gravity(world, 100));
    OK(scree_set_ambient(world, 5));
}

/* A program that was built against the first release lists into structs of that size. */
static void checkFirstSize(scree_world world) {
    const size_t size = offsetof(scree_body_state, user_data);
    scree_body_state room[2] = {{.size = (uint32_t)size}};
    scree_body second = 0;
    size_t count = 0;
    room[1].user_data = 123;
    OK(scree_list_bodies(world, room, 2, &count));
    memcpy(&second, (char*)room + size + offsetof(scree_body_state, id), sizeof second);
    CHECK(count == 2 && second == 2 && room[1].user_data == 123);
}

int main(void) {
    scree_world world = makeWorld();
    checkJoints(world);
    checkBodiesAndSensors(world);
    checkCharacters(world);
    checkCells(world);
    checkFirstSize(world);
    OK(scree_world_destroy(world));
    return 0;
}
