/* Short ways to make things, for the tests in C. */
#ifndef SCREE_TESTS_WORLDS_H
#define SCREE_TESTS_WORLDS_H

#include <scree/scree.h>

#include "check.h"

#define RECT(x, y, width, height) \
    (&(scree_shape){.size = sizeof(scree_shape), .rect = {x, y, width, height}})

static inline scree_material named(scree_world world, const char* name) {
    scree_material id = 0;
    OK(scree_find_material(world, name, &id));
    return id;
}

static inline void place(scree_world world, const char* name, const scree_shape* shape) {
    const scree_place_def def = {.size = sizeof def, .material = named(world, name)};
    OK(scree_place(world, shape, &def));
}

static inline void run(scree_world world, int ticks) {
    for (int tick = 0; tick < ticks; ++tick) OK(scree_step(world));
}

static inline uint64_t hashOf(scree_world world) {
    uint64_t hash = 0;
    OK(scree_hash(world, &hash));
    return hash;
}

/* 200 by 100 cells, with a floor of stone from y = 80. */
static inline scree_world makeWorld(void) {
    scree_world_def def = {.size = sizeof def};
    scree_world world = NULL;
    OK(scree_default_world(&def));
    def.bounds = (scree_rect){0, 0, 200, 100};
    OK(scree_world_create(&def, NULL, NULL, &world));
    place(world, "stone", RECT(0, 80, 200, 20));
    return world;
}

#endif
