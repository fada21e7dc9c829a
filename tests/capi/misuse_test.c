/* A wrong call of scree.h gets its code, and changes nothing. */
#include <math.h>
#include <string.h>

#include "worlds.h"

static void testNullPointers(scree_world world) {
    const scree_body_def body = {.size = sizeof body, .material = named(world, "wood")};
    const scree_place_def listless = {.size = sizeof listless, .over_count = 2};
    const scree_shape stencil = {
        .size = sizeof stencil, .kind = SCREE_STENCIL, .rect = {0, 0, 2, 2}, .cell_count = 4};
    const scree_canvas canvas = {.size = sizeof canvas, .capacity = 4};
    scree_dig_def dig = {.size = sizeof dig};
    scree_material id = 0;
    scree_body made = 0;
    size_t count = 0;
    OK(scree_default_dig(&dig));
    const scree_status outcomes[] = {
        scree_step(NULL),
        scree_default_world(NULL),
        scree_world_create(NULL, NULL, NULL, &world),
        scree_world_load(NULL, NULL, &world),
        scree_world_load_builtin("showcase", NULL, NULL),
        scree_find_material(world, NULL, &id),
        scree_place(world, NULL, &listless),
        scree_place(world, RECT(0, 0, 9, 9), &listless),
        scree_add_body(world, RECT(0, 0, 9, 9), &body, NULL),
        scree_add_body(world, &stencil, &body, &made),
        scree_dig(world, RECT(0, 80, 9, 9), &dig, NULL, &count),
        scree_list_bodies(world, NULL, 3, &count),
        scree_list_events(world, NULL, 0, NULL),
        scree_render(world, (scree_rect){0, 0, 2, 2}, &canvas),
        scree_decode_save(NULL, 10, NULL, &world),
        scree_snapshot_restore(world, NULL),
        scree_stream_open(&(scree_stream_def){.size = sizeof(scree_stream_def)},
                          &(scree_stream){NULL}),
    };
    for (size_t index = 0; index < sizeof outcomes / sizeof *outcomes; ++index)
        CHECK(outcomes[index] == SCREE_NULL_POINTER);
}

static void testStaleHandles(scree_world world) {
    scree_world gone = makeWorld();
    scree_snapshot snapshot = NULL;
    OK(scree_snapshot_take(gone, &snapshot));
    OK(scree_world_destroy(gone));
    CHECK(scree_step(gone) == SCREE_STALE_HANDLE);
    CHECK(strstr(scree_last_error(), "destroyed") != NULL);
    CHECK(scree_world_destroy(gone) == SCREE_STALE_HANDLE);
    CHECK(scree_step((scree_world)snapshot) == SCREE_STALE_HANDLE);
    OK(scree_snapshot_destroy(snapshot));
    CHECK(scree_snapshot_restore(world, snapshot) == SCREE_STALE_HANDLE);
    CHECK(scree_remove_body(world, 99) == SCREE_REFUSED);
}

static void testShortBuffers(scree_world world) {
    scree_color pixels[12];
    const scree_canvas canvas = {
        .size = sizeof canvas, .pixels = pixels, .capacity = 12, .stride = 10};
    scree_material cells[3];
    scree_amount amount = {0, 0};
    size_t count = 0;
    CHECK(scree_read_materials(world, (scree_rect){0, 0, 2, 2}, cells, 3) == SCREE_SHORT_BUFFER);
    CHECK(scree_render(world, (scree_rect){0, 0, 3, 2}, &canvas) == SCREE_SHORT_BUFFER);
    OK(scree_render(world, (scree_rect){0, 0, 2, 2}, &canvas));
    CHECK(scree_count(world, NULL, &amount, 1, &count) == SCREE_SHORT_BUFFER);
    CHECK(count == 2 && amount.cells == 0);
}

static void testWrongValues(scree_world world) {
    const scree_place_def unsized = {.material = 1};
    const scree_place_def later = {.size = sizeof later + 8};
    const scree_shape unknown = {.size = sizeof unknown, .kind = 256};
    const scree_joint_def joint = {.size = sizeof joint, .kind = -1};
    scree_body_state state = {0};
    scree_joint made = 0;
    scree_material_info info = {.size = sizeof info};
    size_t count = 0;
    CHECK(scree_place(world, RECT(0, 0, 9, 9), &unsized) == SCREE_WRONG_SIZE);
    CHECK(scree_place(world, RECT(0, 0, 9, 9), &later) == SCREE_WRONG_SIZE);
    CHECK(scree_list_bodies(world, &state, 1, &count) == SCREE_WRONG_SIZE);
    CHECK(scree_add_heat(world, &unknown, 5) == SCREE_REFUSED);
    CHECK(scree_add_heat(world, RECT(0, 80, 9, 9), NAN) == SCREE_REFUSED);
    CHECK(scree_add_joint(world, &joint, &made) == SCREE_REFUSED);
    CHECK(scree_get_material(world, 9999, &info) == SCREE_REFUSED);
    CHECK(scree_decode_save("not a save", 10, NULL, &world) == SCREE_REFUSED);
}

int main(void) {
    CHECK(strcmp(scree_last_error(), "") == 0);
    scree_world world = makeWorld();
    place(world, "sand", RECT(0, 70, 10, 10));
    const uint64_t hash = hashOf(world);
    testNullPointers(world);
    testStaleHandles(world);
    testShortBuffers(world);
    testWrongValues(world);
    CHECK(hashOf(world) == hash);
    OK(scree_world_destroy(world));
    return 0;
}
