// Drops a ball of sand, and prints the heap.
#include <iostream>

#include <scree/files.hpp>

// Reading a result that holds an error throws it. A game without exceptions tests each one instead.
int main() try {
    const scree::Rect bounds{0, 0, 60, 20};
    scree::World world = *scree::World::create({.bounds = bounds}, scree::builtinMaterials());
    const scree::MaterialId sand = *world.findMaterial("sand");
    world.place({scree::Disc{30, 8, 7}, sand}).check();
    for (int tick = 0; tick < 120; ++tick) world.step();

    for (int y = 0; y < bounds.height; ++y) {
        for (int x = 0; x < bounds.width; ++x) {
            std::cout << (world.materialAt({x, y}) == sand ? '#' : '.');
        }
        std::cout << '\n';
    }
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
