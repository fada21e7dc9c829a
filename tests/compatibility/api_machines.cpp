// Calls the C++ API for machines, sensors, changes to cells and a stream's events. Every later
// release must build it and pass it as it is.
#include <algorithm>
#include <cmath>
#include <cstdio>
#include <stdexcept>

#include <scree/files.hpp>
#include <scree/streaming.hpp>

#define REQUIRE(condition) require(static_cast<bool>(condition), #condition)

namespace {

using namespace scree;

void require(bool holds, const char* what) {
    if (!holds) throw std::runtime_error(what);
}

void run(World& world, int ticks) {
    for (; ticks > 0; --ticks) world.step();
}

World room() {
    return *World::create({.bounds = Rect{0, 0, 200, 100}}, builtinMaterials());
}

void machines() {
    World world = room();
    const MaterialId wood = *world.findMaterial("wood");
    const BodyId door = *world.addBody({Rect{20, 20, 10, 10}, wood});
    const JointId slider = *world.addJoint(
        {.kind = JointKind::Slider, .first = door, .at = {25, 25}, .axis = Vec2{0, 1}});
    REQUIRE(world.setLimits(slider, JointLimits{-10, 10}));
    const BodyId lamp = *world.addBody({Rect{70, 20, 10, 10}, wood});
    const JointId rope = *world.addJoint({.kind = JointKind::Rope, .first = lamp, .at = {75, 5}});
    REQUIRE(world.setLength(rope, 40));
    const BodyId crate = *world.addBody({Rect{120, 20, 10, 10}, wood});
    const JointId drag =
        *world.addJoint({.kind = JointKind::Drag, .first = crate, .at = {125, 25}});
    REQUIRE(world.setTarget(drag, {160, 40}));
    run(world, 180);
    REQUIRE(std::abs(std::abs(world.joint(slider)->travel) - 10) < 1);
    REQUIRE(std::abs(world.body(lamp)->position.y - 45) < 1);
    REQUIRE(std::abs(world.body(crate)->position.x - 160) < 2);
}

void sensors() {
    World world = room();
    const BodyId crate = *world.addBody({Rect{20, 20, 10, 10}, *world.findMaterial("wood")});
    const SensorId sensor = *world.addSensor({Rect{100, 0, 50, 50}});
    REQUIRE(world.configure(crate, {.filter = {2, 1}}));
    REQUIRE(world.setKinematic(crate, true));
    REQUIRE(world.teleport(crate, {125, 25}, 0));
    run(world, 30);
    REQUIRE(world.sensor(sensor)->inside.at(0).body == crate);
    REQUIRE(world.overlaps(Rect{100, 0, 50, 50}, {1, 1})->empty());
    REQUIRE(world.removeSensor(sensor));
    REQUIRE(world.sensors().empty());

    const CharacterId hero = *world.addCharacter({.position = {50, 100}});
    CharacterDef def = *world.characterDef(hero);
    def.solid = true;
    REQUIRE(world.configure(hero, def));
    REQUIRE(world.characterDef(hero)->solid);
}

void cells() {
    World world = room();
    const MaterialId stone = *world.findMaterial("stone");
    const MaterialId sand = *world.findMaterial("sand");
    const Rect block{10, 90, 10, 10};
    REQUIRE(world.place({block, stone}).cells == 100);
    REQUIRE(*world.stain({block, {255, 0, 0}}) == 100);
    REQUIRE(world.place({*world.read(block)}).cells == 0);
    REQUIRE(*world.convert(block, stone, sand) == 100);
    REQUIRE(*world.push({Rect{10, 90, 10, 1}, {0, -50}}) == 10);
    REQUIRE(world.addPump({.rect = {0, 95, 40, 5}, .rate = 60}, {150, 10, 4, 4}));
    REQUIRE(world.setGravity(100));
    REQUIRE(world.setAmbient(-10));
    run(world, 300);
    REQUIRE(world.counts()[sand] == 100 && !world.countIn(Rect{100, 0, 100, 100})->empty());
    REQUIRE(world.temperatureAt({100, 0}) == -10);
}

}  // namespace

int main() try {
    machines();
    sensors();
    cells();
    std::filesystem::remove("api-machines.screedb");
    Stream stream = *Stream::open("api-machines.screedb", {});
    const Rect view{0, 0, 100, 100};
    REQUIRE(stream.setAreas({&view, 1}));
    REQUIRE(stream.step());
    REQUIRE(std::ranges::count(stream.events(), StreamEvent::Kind::Generated, &StreamEvent::kind) >
            0);
    return 0;
} catch (const std::exception& error) {
    std::puts(error.what());
    return 1;
}
