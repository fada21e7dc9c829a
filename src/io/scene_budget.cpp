#include "io/scene_budget.hpp"

#include <fmt/format.h>

#include "grid/paint.hpp"
#include "io/limits.hpp"
#include "world/simulation.hpp"

namespace scree {
namespace {

void holdTo(std::int64_t limit, std::int64_t count, const Location& where, std::string_view excess,
            std::string_view unit) {
    if (count > limit) fail(where, fmt::format("{}: the limit is {} {}", excess, limit, unit));
}

/// The shape must be convex.
bool coversWhole(const Shape& shape, Rect cells) {
    const int right = cells.x + cells.width - 1;
    const int bottom = cells.y + cells.height - 1;
    return covers(shape, {cells.x, cells.y}) && covers(shape, {right, cells.y}) &&
           covers(shape, {cells.x, bottom}) && covers(shape, {right, bottom});
}

}  // namespace

SceneBudget::SceneBudget(const World& world)
    : materials_(Simulation::of(world).materials), bounds_(world.def().bounds.value()) {}

/// If it cannot, each of its chunks has cells of its own, from the start or from the first tick.
bool SceneBudget::fillsWholeChunks(const PlaceDef& def) const {
    const Heat heat = materials_.placedHeat(def.material, def.temperature);
    return !std::holds_alternative<Stencil>(def.shape) && heat == 0 &&
           materials_.inertInBulk(def.material);
}

void SceneBudget::add(const PlaceDef& def, const Location& where) {
    constexpr std::string_view kExcess = "the scene fills too much cell by cell";
    const bool inBulk = fillsWholeChunks(def);
    forEachChunkIn(intersect(boundsOf(def.shape), bounds_), [&](Point chunk, Rect part) {
        const Rect cells = intersect(cellsOf(chunk), bounds_);
        if (!mayCover(def.shape, cells)) return;
        if (inBulk && cells == cellsOf(chunk) && coversWhole(def.shape, cells)) return;
        detailedChunks_.insert(chunk);
        holdTo(kMaxSceneDetailedChunks, std::ssize(detailedChunks_), where, kExcess,
               "chunks in all");
        holdTo(kMaxSceneDetailedCells, detailedCells_ += area(part), where, kExcess,
               "cells in all");
    });
}

void SceneBudget::add(const FlowDef& def, const Location& where) {
    const std::int64_t cells = area(intersect(def.rect, bounds_));
    // A flow that is too large by itself gets a plainer error from the world.
    if (cells <= kMaxFlowCells) flowCells_ += cells;
    holdTo(kMaxSceneFlowCells, flowCells_, where, "the scene's sources and drains span too much",
           "cells in all");
}

void SceneBudget::add(const BodyDef& def, const Location& where) {
    const Rect box = intersect(boundsOf(def.shape), bounds_);
    if (std::max(box.width, box.height) <= kMaxBodySide) bodyCells_ += area(box);
    holdTo(kMaxSceneBodyCells, bodyCells_, where, "the scene's bodies span too much",
           "cells in all");
    int& crowd = crowds_[{def.tick, (box.x + box.width / 2) >> 2, (box.y + box.height / 2) >> 2}];
    holdTo(kMaxSceneCrowd, ++crowd, where, "too many bodies are made in one place", "in a tick");
}

void SceneBudget::add(const ExplosionDef& def, const Location& where) {
    const auto side = static_cast<std::int64_t>(2 * def.radius);
    holdTo(kMaxSceneBlastCells, blastCells_[def.tick] += side * side, where,
           "the scene's explosions span too much", "cells in a tick");
}

}  // namespace scree
