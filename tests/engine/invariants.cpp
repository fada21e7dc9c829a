#include "engine/invariants.hpp"

#include <fmt/format.h>

#include "world/simulation.hpp"

namespace scree::test {
namespace {

/// Keeps the first fault.
struct Faults {
    void expect(bool holds, std::string_view what, Point where) {
        if (!holds && first.empty()) first = fmt::format("{} at [{}, {}]", what, where.x, where.y);
    }

    std::string first;
};

/// Every byte of a cell follows from its material, and a stamped cell belongs to a body.
void checkCells(const Simulation& world, const Chunk& chunk, Faults& faults) {
    const Rect inside = world.grid.inside(chunk.position());
    for (int y = 0; y < kChunkSide; ++y) {
        for (int x = 0; x < kChunkSide; ++x) {
            const Cell cell = chunk.get(x, y);
            if (cell == world.materials[kEmpty].cell && chunk.heatAt(x, y) == 0 &&
                contains(inside, {x, y}))
                continue;
            const Point at = chunk.cellAt(x, y);
            Cell expected = contains(inside, {x, y}) ? world.materials.restore(cell) : kBarrier;
            if (expected.kind() != kFixed) expected.motion = cell.motion;
            faults.expect(cell == expected, "a cell does not match its material", at);
            faults.expect(!cell.empty(), "an empty cell holds heat", at);
            faults.expect(
                chunk.art() == nullptr || (*chunk.art())[y][x] == kNoArt || cell.terrain(),
                "art lies on what is not terrain", at);
            faults.expect(!cell.stamped() || world.bodies.shownAt(at) != nullptr,
                          "a stamp has no body", at);
        }
    }
}

void checkLinks(const Grid& grid, const Chunk& chunk, Faults& faults) {
    int listedNear = 0;
    for (int side = 0; side < 9; ++side) {
        const Point step{side % 3 - 1, side / 3 - 1};
        const Chunk* other = chunk.neighbour(step.x, step.y);
        faults.expect(other == grid.find(chunk.position() + step), "a chunk has a wrong link",
                      chunk.position());
        faults.expect(other != nullptr || !chunk.listed, "an awake chunk lacks a neighbour",
                      chunk.position());
        listedNear += other != nullptr && other->listed ? 1 : 0;
    }
    faults.expect(listedNear == chunk.listedNear, "a chunk miscounts its awake neighbours",
                  chunk.position());
}

/// A sleeping chunk has no work left, and no sleeping cell has a gap under it.
void checkSleep(const Simulation& world, const Chunk& chunk, bool changed, Faults& faults) {
    faults.expect(chunk.listed || !(chunk.now.any() || chunk.touched() || !chunk.incidents.empty()),
                  "a sleeping chunk has work to do", chunk.position());
    // An edit wakes its rows only as the next tick begins.
    if (!changed || world.awake.pending() || world.def.gravity == 0) return;
    for (int y = 0; y < kChunkLast; ++y) {
        if (hasBit(chunk.now.motion, y)) continue;
        for (Bits gaps = emptyBits(chunk.row(y + 1)) & ~emptyBits(chunk.row(y)); gaps != 0;) {
            const int x = popLowest(gaps);
            faults.expect(!chunk.get(x, y).falls(), "a cell sleeps in the air", chunk.cellAt(x, y));
        }
    }
}

/// A stamp shows its body's own pixels, and the body is listed as its state says.
void checkBody(const Simulation& world, const Body& body, Faults& faults) {
    const Point middle = cellUnder(body.motion.position);
    faults.expect(body.awake == (world.bodies.findAwake(body.id) != nullptr),
                  "a body is wrongly listed", middle);
    faults.expect(intersect(body.watched, body.stamp.box()) == body.stamp.box(),
                  "a body does not watch its stamp", middle);
    CellReader cells(world.grid);
    body.stamp.forEachCell(body.stamp.box(), [&](Point cell) {
        faults.expect(
            cells.get(cell).stamped() && cells.get(cell).id() == body.pixels.at(body.pixelAt(cell)),
            "a stamp does not show its pixel", cell);
        faults.expect(world.bodies.shownAt(cell) == &body, "two bodies show in one cell", cell);
    });
}

}  // namespace

std::string Validator::findFault(const World& world) {
    const Simulation& simulation = Simulation::of(world);
    Faults faults;
    std::size_t listed = 0;
    for (const auto& [position, chunk] : simulation.grid.chunks()) {
        const bool changed = std::exchange(soundRevisions_[{position.x, position.y}],
                                           chunk->revision()) != chunk->revision();
        if (changed) checkCells(simulation, *chunk, faults);
        checkLinks(simulation.grid, *chunk, faults);
        checkSleep(simulation, *chunk, changed, faults);
        listed += chunk->listed ? 1 : 0;
    }
    faults.expect(listed == simulation.awake.chunks().size(), "the awake list is incomplete", {});
    for (const auto& [id, body] : simulation.bodies.all()) checkBody(simulation, body, faults);
    return faults.first;
}

}  // namespace scree::test
