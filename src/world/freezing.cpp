#include "world/freezing.hpp"

#include "base/assert.hpp"
#include "bodies/joining.hpp"
#include "world/pass.hpp"

namespace scree {
namespace {

/// For each body whose stamp lies over any of some chunks, the cells of those chunks.
std::map<BodyId, std::vector<Rect>> findOverlaps(const Bodies& bodies,
                                                 std::span<const Point> chunks) {
    std::map<BodyId, std::vector<Rect>> overlaps;
    for (const Point chunk : chunks) {
        for (const Body* body : bodies.near(cellsOf(chunk))) {
            if (overlap(body->stamp.box(), cellsOf(chunk)))
                overlaps[body->id].push_back(cellsOf(chunk));
        }
    }
    return overlaps;
}

}  // namespace

void forgetCells(Simulation& world, Point chunk) {
    world.terrainEdges.invalidate(cellsOf(chunk));
    world.awake.dirty.add(cellsOf(chunk));
}

void prepareToFreeze(Simulation& world, std::span<const Point> chunks) {
    world.collectIncidents();
    SerialPass pass(world);
    for (const auto& [id, parts] : findOverlaps(world.bodies, chunks))
        pass.stamper.withdraw(*world.bodies.find(id), parts);
    world.finishEdit();
}

void freezeChunk(Simulation& world, Point chunk) {
    SCREE_ASSERT(world.grid.streamed());
    world.grid.freeze(chunk);
    world.stress.forget(chunk);
    forgetCells(world, chunk);
}

void finishThaw(Simulation& world, std::span<const Point> chunks,
                const std::function<void()>& revive) {
    for (const Point position : chunks) {
        forgetCells(world, position);
        Chunk& chunk = world.grid.require(position);
        chunk.changed = {kAllBits, kAllBits};
        world.awake.add(chunk);
    }
    revive();
    // An anchor may have gone while its body was away, or been tied to while it was frozen.
    breakUntied(world.grid.limits(), world.bodies, world.grid, world.events);
    {
        SerialPass pass(world);
        for (const auto& [id, parts] : findOverlaps(world.bodies, chunks))
            pass.stamper.mend(*world.bodies.find(id));
        pass.finish();
    }
    world.stress.admit(chunks, world.tick);
    world.collectIncidents();
    world.finishEdit();
}

World makeParkingWorld(const World& world) {
    // The same def and materials have already made one world, so this cannot fail.
    World made = *World::create(world.def(), world.materials(), {.threads = 1});
    const Simulation& from = Simulation::of(world);
    Simulation& to = Simulation::of(made);
    to.grid.startStreaming();
    to.bodies.lastBodyId = from.bodies.lastBodyId;
    to.bodies.lastJointId = from.bodies.lastJointId;
    to.characters.lastId = from.characters.lastId;
    to.sensors.lastId = from.sensors.lastId;
    return made;
}

}  // namespace scree
