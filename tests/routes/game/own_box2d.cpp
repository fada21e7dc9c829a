// Steps a Box2D world of the game's own beside a scene of Scree's, and prints the scene's hash.
#include <cinttypes>
#include <cstdio>
#include <exception>

#include <box2d/box2d.h>

#include <scree/files.hpp>

int main() try {
    b2World own({0, 10});
    b2BodyDef def;
    def.type = b2_dynamicBody;
    b2Body& crate = *own.CreateBody(&def);
    b2PolygonShape box;
    box.SetAsBox(16, 16);
    crate.CreateFixture(&box, 1);

    scree::World world = *scree::loadBuiltinScene("boats");
    for (int tick = 0; tick < 300; ++tick) {
        own.Step(1.0F / 60, 8, 3);
        const int before = allocations;
        world.step();
        if (allocations != before) return 1;
    }
    std::printf("%016" PRIx64 " boats\n", world.hash());
    return crate.GetPosition().y > 120 ? 0 : 1;
} catch (const std::exception& error) {
    std::puts(error.what());
    return 1;
}
