#include "flow/momentum.hpp"

#include "base/mix.hpp"
#include "base/vec2.hpp"
#include "flow/landing.hpp"
#include "flow/projection.hpp"
#include "flow/tuning.hpp"
#include "flow/waking.hpp"

namespace scree::flow {

Momentum::Momentum(Grid& grid, AwakeList& awake, Workers& workers, Kernels kernels,
                   const WorldDef& def)
    : grid_(grid),
      awake_(awake),
      workers_(workers),
      kernels_(kernels),
      phase_(mix64(def.seed)),
      enabled_(def.momentum && def.pressure && def.gravity > 0),
      gravity_(static_cast<float>(std::max(def.gravity, kLeastGravity) /
                                  (kTicksPerSecond * kTicksPerSecond))) {}

void Momentum::stir(Rect cells, Vec2 swimmer) {
    const auto stored = [](double speed) {
        return static_cast<std::int16_t>(
            std::clamp<double>(speed * kTickSeconds, -kTopSpeed, kTopSpeed) * kVelocityUnit);
    };
    cells = intersect(cells, grid_.limits());
    if (enabled_ && area(cells) > 0)
        field.stirred.push_back({cells, {stored(swimmer.x), stored(swimmer.y)}});
}

void Momentum::findPours() {
    flow::findPours(awake_, grid_.materials(), kernels_, field);
}

void Momentum::step(std::uint64_t tick, int launch, const FindFloater& floaters) {
    // The seed shifts the phases of rounding.
    tick += phase_;
    Patches patches(grid_, field, kernels_);
    Nodes nodes(patches, field.chunks.size() * kTilesPerChunk);
    wakeNodes(field, nodes, gravity_);
    burySlivers(nodes);
    Slots slots = gatherSlots(nodes, grid_.materials(), launch, workers_);
    Multigrid solver;
    project(nodes, slots, solver, gravity_, floaters);
    const recycled::Vector<Surplus> surplus =
        Advection{nodes, slots, workers_, kernels_, gravity_, tick}.run();
    landAll(nodes, slots, solver, surplus, tick);
    CellEditor cells(grid_, awake_);
    field = patches.writeBack(cells, workers_, gravity_);
}

std::optional<Vec2> Momentum::velocityAt(Point cell) const {
    const auto found = field.chunks.find(chunkOf(cell));
    if (found == field.chunks.end() ||
        !found->second->carries(cell.x & kChunkLast, cell.y & kChunkLast))
        return std::nullopt;
    const Velocity velocity = found->second->velocities[cell.y & kChunkLast][cell.x & kChunkLast];
    return Vec2{static_cast<double>(velocity.x), static_cast<double>(velocity.y)} *
           (double{kTicksPerSecond} / kVelocityUnit);
}

}  // namespace scree::flow
