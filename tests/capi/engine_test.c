/* What the calls of scree.h give back. twin.c checks what they are given. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "worlds.h"

static void testMaterials(void) {
    scree_materials set = NULL;
    scree_world world = makeWorld();
    scree_material_info info = {.size = sizeof info};
    scree_world_def def = {.size = sizeof def};
    scree_world_state state = {.size = sizeof state};
    OK(scree_copy_materials(world, &set));
    OK(scree_materials_parse(set, "[materials.jelly]\ninherits = 'water'"));
    CHECK(scree_materials_parse(set, "[materials.sand]\nglow = 7") == SCREE_REFUSED);
    CHECK(strncmp(scree_last_error(), "materials:2: ", 13) == 0);
    CHECK(scree_materials_load(set, "absent.toml") == SCREE_REFUSED);
    OK(scree_set_materials(world, set));
    OK(scree_materials_destroy(set));
    OK(scree_get_material(world, named(world, "JELLY"), &info));
    CHECK(strcmp(info.name, "jelly") == 0 && info.state == SCREE_LIQUID && info.density == 1000);
    OK(scree_get_world_def(world, &def));
    OK(scree_get_state(world, &state));
    CHECK(state.materials == named(world, "jelly") + 1U && def.bounds.width == 200);
    OK(scree_world_destroy(world));
}

static void testFlows(void) {
    scree_world world = NULL;
    scree_flow_state flows[16] = {{.size = sizeof *flows}};
    size_t before = 0;
    size_t after = 0;
    OK(scree_world_load_builtin("showcase", NULL, &world));
    OK(scree_list_flows(world, flows, 16, &before));
    CHECK(before > 0 && flows[0].rate > 0 && flows[0].rect.width > 0);
    OK(scree_remove_flow(world, flows[0].id));
    OK(scree_list_flows(world, NULL, 0, &after));
    CHECK(after == before - 1);
    OK(scree_world_destroy(world));
}

static void testAsking(void) {
    scree_world world = makeWorld();
    scree_dig_def dig = {.size = sizeof dig};
    scree_cast_filter filter = {.size = sizeof filter};
    scree_cast_hit hit = {.size = sizeof hit};
    const scree_amount* taken = NULL;
    scree_amount amounts[2];
    scree_material cells[2];
    float values[2];
    size_t count = 0;
    OK(scree_default_dig(&dig));
    OK(scree_dig(world, RECT(10, 80, 20, 10), &dig, &taken, &count));
    CHECK(count == 1 && taken[0].material == named(world, "stone") && taken[0].cells == 200);
    place(world, "water", RECT(10, 80, 20, 10));
    OK(scree_count(world, RECT(0, 80, 20, 1), amounts, 2, &count));
    CHECK(count == 2 && amounts[1].cells == 10);
    OK(scree_count(world, NULL, amounts, 2, &count));
    CHECK(amounts[0].cells == 3800 && amounts[1].cells == 200);

    OK(scree_cast_ray(world, (scree_vec2){15.5, 0}, (scree_vec2){15.5, 100}, NULL, &hit));
    CHECK(hit.hit && hit.cell.y == 90 && hit.normal.y == -1 && fabs(hit.share - 0.9) < 1e-9);
    OK(scree_default_cast_filter(&filter));
    filter.liquids = true;
    OK(scree_cast_box(world, (scree_vec2){2, 2}, (scree_vec2){15, 5}, (scree_vec2){15, 95}, &filter,
                      &hit));
    CHECK(hit.material == named(world, "water") && hit.point.y == 80);
    OK(scree_cast_ray(world, (scree_vec2){5, 5}, (scree_vec2){9, 5}, NULL, &hit));
    CHECK(!hit.hit);

    OK(scree_read_materials(world, (scree_rect){9, 80, 2, 1}, cells, 2));
    CHECK(cells[1] == named(world, "water"));
    OK(scree_read_temperatures(world, (scree_rect){9, 80, 2, 1}, values, 2));
    CHECK(values[0] == 20);
    OK(scree_read_pressures(world, (scree_rect){15, 88, 1, 2}, values, 2));
    CHECK(values[1] == 10);
    OK(scree_world_destroy(world));
}

static void testBodies(void) {
    scree_world world = makeWorld();
    const scree_body_def def = {
        .size = sizeof def, .material = named(world, "wood"), .name = "crate"};
    scree_body_state bodies[2] = {{.size = sizeof bodies[0]}};
    scree_joint_state joint = {.size = sizeof joint};
    scree_body_picture picture = {.size = sizeof picture};
    scree_event events[8] = {{.size = sizeof events[0]}};
    scree_body crate = 0;
    scree_body shown = 0;
    scree_joint rope = 0;
    size_t count = 0;
    OK(scree_add_body(world, RECT(50, 10, 10, 8), &def, &crate));
    const scree_joint_def tether = {
        .size = sizeof tether, .kind = SCREE_ROPE, .first = crate, .at = {55, 0}};
    OK(scree_add_joint(world, &tether, &rope));
    OK(scree_list_joints(world, &joint, 1, &count));
    CHECK(joint.id == rope && joint.kind == SCREE_ROPE && joint.from.y == 14 && joint.to.y == 0);
    OK(scree_body_at(world, (scree_point){52, 12}, &shown));
    CHECK(shown == crate);
    OK(scree_render_body(world, crate, &picture));
    CHECK(picture.width == 10 && picture.centre.y == 4 && picture.pixels[79].a == 255);
    OK(scree_remove_joint(world, rope));
    for (count = 0; count == 0;) {
        OK(scree_step(world));
        OK(scree_list_events(world, events, 8, &count));
    }
    CHECK(events[0].kind == SCREE_IMPACT && events[0].body == crate && events[0].magnitude == 80);
    OK(scree_list_bodies(world, bodies, 2, &count));
    CHECK(count == 1 && strcmp(bodies[0].name, "crate") == 0 && bodies[0].position.y > 70);
    OK(scree_remove_body(world, crate));
    CHECK(scree_get_body(world, crate, bodies) == SCREE_REFUSED);
    OK(scree_world_destroy(world));
}

static void testCharacters(void) {
    scree_world world = makeWorld();
    scree_character_def def = {.size = sizeof def};
    scree_character_state state = {.size = sizeof state};
    scree_touching touching = {.size = sizeof touching};
    scree_character hero = 0;
    size_t count = 0;
    OK(scree_default_character(&def));
    def.position = (scree_vec2){170, 70};
    OK(scree_add_character(world, &def, &hero));
    OK(scree_steer(world, hero, (scree_vec2){60, 0}, 0));
    run(world, 60);
    OK(scree_get_character(world, hero, &state));
    CHECK(state.on_ground && state.wall_right && !state.wall_left && state.box.height == 14);
    CHECK(state.ground == named(world, "stone") && state.position.y == 80);
    OK(scree_list_touching(world, hero, &touching, 1, &count));
    CHECK(count == 1 && touching.material == state.ground && touching.temperature == 20);
    OK(scree_remove_character(world, hero));
    OK(scree_list_characters(world, NULL, 0, &count));
    CHECK(count == 0);
    OK(scree_world_destroy(world));
}

static void testDrawing(void) {
    static scree_color pixels[200 * 100];
    static uint8_t glow[200 * 100];
    const scree_canvas canvas = {
        .size = sizeof canvas, .pixels = pixels, .glow = glow, .capacity = sizeof glow};
    const scree_rect view = {0, 0, 200, 100};
    scree_world world = makeWorld();
    const scree_particle_def spark = {
        .size = sizeof spark, .material = named(world, "lava"), .position = {5.5, 2.5}};
    scree_particle_state particle = {.size = sizeof particle};
    const scree_rect* dirty = NULL;
    size_t count = 0;
    OK(scree_add_particle(world, &spark));
    OK(scree_take_dirty_rects(world, view, &dirty, &count));
    CHECK(count == 1 && dirty[0].width == 200);
    OK(scree_render(world, view, &canvas));
    OK(scree_list_particles(world, &particle, 1, &count));
    CHECK(pixels[0].a == 0 && pixels[405].r == particle.color.r && glow[405] == particle.glow);
    CHECK(particle.glow > 0);
    OK(scree_world_destroy(world));
}

static void testTime(void) {
    scree_world world = NULL;
    scree_world copy = NULL;
    scree_snapshot snapshot = NULL;
    const void* bytes = NULL;
    size_t count = 0;
    OK(scree_world_load_builtin("hourglass", NULL, &world));
    OK(scree_start_recording(world, 1));
    OK(scree_snapshot_take(world, &snapshot));
    run(world, 8);
    const uint64_t hash = hashOf(world);
    OK(scree_snapshot_restore(world, snapshot));
    CHECK(hashOf(world) != hash);
    run(world, 8);
    CHECK(hashOf(world) == hash);
    OK(scree_save_recording(world, "c_engine.rec"));
    OK(scree_stop_recording(world));
    CHECK(scree_save_recording(world, "c_engine.rec") == SCREE_REFUSED);

    OK(scree_encode_save(world, &bytes, &count));
    OK(scree_decode_save(bytes, count, NULL, &copy));
    OK(scree_save(copy, "c_engine.scree"));
    OK(scree_world_destroy(copy));
    OK(scree_world_load("c_engine.scree", NULL, &copy));
    CHECK(hashOf(copy) == hash);
    CHECK(remove("c_engine.scree") == 0 && remove("c_engine.rec") == 0);
    OK(scree_world_destroy(copy));
    OK(scree_world_destroy(world));
    OK(scree_snapshot_destroy(snapshot));
}

static void runBackwards(void* user, size_t count, void (*task)(void*, size_t), void* job) {
    ++*(int*)user;
    while (count > 0) task(job, --count);
}

#ifdef __linux__
static int countThreads(void) {
    char line[256];
    int threads = 0;
    FILE* status = fopen("/proc/self/status", "r");
    CHECK(status != NULL);
    while (fgets(line, sizeof line, status) != NULL) {
        if (strncmp(line, "Threads:", 8) == 0) threads = (int)strtol(line + 8, NULL, 10);
    }
    fclose(status);
    return threads;
}
#endif

/* It must come first, before any other world has started threads. */
static void testHostsParallelFor(void) {
    int calls = 0;
    const scree_execution hosted = {
        .size = sizeof hosted, .parallel_for = runBackwards, .user = &calls};
    const scree_stream_def streamed = {
        .size = sizeof streamed, .file = "c_engine.screedb", .execution = &hosted};
    scree_world worlds[2];
    scree_stream stream = NULL;
    OK(scree_world_load_builtin("showcase", &hosted, &worlds[0]));
    run(worlds[0], 20);
    OK(scree_stream_open(&streamed, &stream));
    CHECK(calls > 0);
#ifdef __linux__
    CHECK(countThreads() == 1);
#endif
    OK(scree_stream_close(stream));
    CHECK(remove(streamed.file) == 0);
    OK(scree_world_load_builtin("showcase", NULL, &worlds[1]));
    run(worlds[1], 20);
    CHECK(hashOf(worlds[0]) == hashOf(worlds[1]));
    OK(scree_world_destroy(worlds[0]));
    OK(scree_world_destroy(worlds[1]));
}

static void testDefaults(void) {
    scree_flow_def flow = {.size = sizeof flow, .has_total = true};
    scree_explosion_def blast = {.size = sizeof blast};
    OK(scree_default_flow(&flow));
    CHECK(flow.rate == 60 && !flow.has_total && !flow.drains);
    OK(scree_default_explosion(&blast));
    CHECK(blast.radius == 16 && blast.power == 1 && blast.debris == 1);
}

int main(void) {
    CHECK(scree_version() == SCREE_VERSION);
    testHostsParallelFor();
    testMaterials();
    testDefaults();
    testFlows();
    testAsking();
    testBodies();
    testCharacters();
    testDrawing();
    testTime();
    return 0;
}
