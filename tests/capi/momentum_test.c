/* Momentum can be switched off, and a def of the first release's size has it on. */
#include <stddef.h>

#include <scree/scree.h>

#include "check.h"
#include "worlds.h"

/* Of the water at the foot of a column that has begun to collapse. */
static double sidewaysSpeed(scree_world_def def) {
    scree_world world = NULL;
    scree_vec2 velocity = {0, 0};
    def.bounds = (scree_rect){0, 0, 100, 60};
    OK(scree_world_create(&def, NULL, NULL, &world));
    place(world, "water", RECT(0, 20, 30, 40));
    for (int tick = 0; tick < 20; ++tick) OK(scree_step(world));
    OK(scree_velocity_at(world, (scree_point){28, 58}, &velocity));
    OK(scree_world_destroy(world));
    return velocity.x;
}

int main(void) {
    scree_world_def def = {.size = sizeof def};
    OK(scree_default_world(&def));
    CHECK(sidewaysSpeed(def) > 20);
    def.options = SCREE_NO_MOMENTUM;
    CHECK(sidewaysSpeed(def) == 0);

    def.size = offsetof(scree_world_def, options);
    OK(scree_default_world(&def));
    CHECK(def.options == SCREE_NO_MOMENTUM);
    CHECK(sidewaysSpeed(def) > 20);
    return 0;
}
