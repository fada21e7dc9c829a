// Drops a ball of sand, and prints the heap.
#include <iostream>

#include <scree/files.hpp>

int main() {
    const scree::Rect bounds{0, 0, 60, 20};
    auto world = scree::World::create({.bounds = bounds}, scree::builtinMaterials());
    if (!world) {
        std::cerr << world.error().message << '\n';
        return 1;
    }
    const auto sand = world->findMaterial("sand");
    if (!sand || !world->place({scree::Disc{30, 8, 7}, *sand})) return 1;
    for (int tick = 0; tick < 120; ++tick) world->step();

    for (int y = 0; y < bounds.height; ++y) {
        for (int x = 0; x < bounds.width; ++x) {
            std::cout << (world->materialAt({x, y}) == *sand ? '#' : '.');
        }
        std::cout << '\n';
    }
}
