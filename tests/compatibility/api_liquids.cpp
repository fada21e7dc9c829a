// The calls for liquid with momentum, which later releases must keep.
#include <iostream>

#include <scree/files.hpp>
#include <scree/world.hpp>

int main() try {
    auto world = scree::World::create({.bounds = scree::Rect{0, 0, 100, 60}, .momentum = true},
                                      scree::builtinMaterials());
    if (!world || !world->place({scree::Rect{0, 20, 30, 40}, *world->findMaterial("water")}))
        return 1;
    for (int tick = 0; tick < 20; ++tick) world->step();
    return world->velocityAt({28, 58}).x > 20 ? 0 : 1;
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
