/* Drops a ball of sand, and prints the heap. */
#include <stdio.h>
#include <stdlib.h>

#include <scree/scree.h>

static void need(scree_status status) {
    if (status == SCREE_OK) return;
    fprintf(stderr, "%s\n", scree_last_error());
    exit(1);
}

int main(void) {
    scree_world_def def = {.size = sizeof def};
    need(scree_default_world(&def));
    def.bounds = (scree_rect){0, 0, 60, 20};
    scree_world world;
    need(scree_world_create(&def, NULL, NULL, &world));

    const scree_shape ball = {.size = sizeof ball, .kind = SCREE_DISC, .at = {30, 8}, .radius = 7};
    scree_place_def sand = {.size = sizeof sand};
    need(scree_find_material(world, "sand", &sand.material));
    need(scree_place(world, &ball, &sand));
    for (int tick = 0; tick < 120; ++tick) need(scree_step(world));

    scree_material cells[60 * 20];
    need(scree_read_materials(world, def.bounds, cells, sizeof cells / sizeof *cells));
    for (int i = 0; i < 60 * 20; ++i) printf("%c%s", cells[i] ? '#' : '.', i % 60 < 59 ? "" : "\n");
    need(scree_world_destroy(world));
    return 0;
}
