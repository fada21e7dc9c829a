/* The calls for an engine that hosts Scree. */
#include <string.h>

#include <scree/scree.h>

#include "check.h"

static const char* readPack(void* user, const char* file, const void** bytes, size_t* count) {
    if (strcmp(file, "pack/level.toml") != 0) return "is not in the pack";
    *bytes = user;
    *count = strlen((const char*)user);
    return NULL;
}

static scree_world openLevel(void) {
    char scene[] = "[world]\nsize = [60, 20]\n[[place]]\nmaterial = 'oak'\nrect = [0, 10, 40, 2]";
    scree_materials set = NULL;
    scree_world world = NULL;
    OK(scree_materials_create(true, &set));
    OK(scree_materials_parse(set, "[materials.oak]\ninherits = 'wood'"));
    scree_on_read(readPack, scene);
    CHECK(scree_world_load("other.toml", NULL, &world) == SCREE_REFUSED);
    CHECK(strcmp(scree_last_error(), "other.toml: is not in the pack") == 0);
    OK(scree_world_load_with("pack/level.toml", set, NULL, &world));
    scree_on_read(NULL, NULL);
    OK(scree_materials_destroy(set));
    return world;
}

static void checkTerrain(scree_world world) {
    const scree_rect root = {0, 10, 1, 1};
    const scree_rect top = {8, 5, 20, 6};
    float stress = 0;
    uint8_t obstacle = SCREE_NO_OBSTACLE;
    scree_polygon polygon = {sizeof polygon};
    size_t count = 0;
    /* A cantilever of wood: 0.6 × 2 × 40² / 2, against 6000 × 2². */
    OK(scree_read_stresses(world, root, &stress, 1));
    CHECK(stress > 0.039F && stress < 0.041F);
    OK(scree_read_obstacles(world, root, &obstacle, 1));
    CHECK(obstacle == SCREE_BLOCKS);
    OK(scree_obstacle_polygons(world, top, &polygon, 1, &count));
    CHECK(count == 1 && polygon.points_count == 4 && polygon.points[0].y == 10 &&
          !polygon.platform);
}

static void checkFlow(scree_world world) {
    const scree_rect moved = {55, 0, 1, 1};
    scree_flow_def def = {sizeof def};
    scree_flow_state state = {sizeof state};
    scree_flow flow = 0;
    size_t count = 0;
    OK(scree_default_flow(&def));
    def.drains = true;
    def.rate = 1;
    def.rect.width = def.rect.height = 1;
    OK(scree_add_flow(world, &def, &flow));
    OK(scree_move_flow(world, flow, moved));
    OK(scree_list_flows(world, &state, 1, &count));
    CHECK(state.rect.x == 55);
}

int main(void) {
    scree_world world = openLevel();
    scree_world opened = NULL;
    const void* bytes = NULL;
    size_t count = 0;
    checkTerrain(world);
    checkFlow(world);
    OK(scree_set_game_data(world, "gold", 4));
    OK(scree_encode_save(world, &bytes, &count));
    OK(scree_decode_save(bytes, count, NULL, &opened));
    OK(scree_get_game_data(opened, &bytes, &count));
    CHECK(count == 4 && memcmp(bytes, "gold", 4) == 0);
    OK(scree_world_destroy(opened));
    OK(scree_world_destroy(world));
    return 0;
}
