#include "world/simulation.hpp"

#include "grid/paint.hpp"

namespace scree {
namespace {

/// Chunks often wake again soon, so their memory is given back only now and then.
constexpr std::uint64_t kTicksPerTidy = 64;

}  // namespace

Rect limitsOf(const WorldDef& def) {
    return def.bounds.value_or(
        Rect{-kMaxCoordinate, -kMaxCoordinate, 2 * kMaxCoordinate, 2 * kMaxCoordinate});
}

Simulation::Simulation(const WorldDef& worldDef, MaterialSet set, int threads, std::size_t isa)
    : def(worldDef),
      materials(std::move(set), fromCelsius(def.ambient)),
      grid(materials, limitsOf(def)),
      awake(grid),
      flows(grid, awake),
      workers(threads),
      cells(awake, workers, availableKernels().at(isa)),
      pressure(def, grid, awake, workers, availablePressureKernels().at(isa)),
      renderer(materials) {}

void Simulation::step() {
    const Tick current(materials, def, tick);
    flows.run(tick, Dice(def.seed, tick, Purpose::Flow));
    awake.spread();
    // Reacting comes first, so that a flame touches what it was placed on before it rises.
    cells.heatAndReact(current);
    cells.fallAndRise(current);
    pressure.step(tick);
    cells.slideAndDrift(current);
    pressure.collect();
    awake.endTick();

    ++tick;
    if (tick % kTicksPerTidy == 0) {
        grid.tidy();
        pressure.tidy();
    }
    while (!scheduled.empty() && scheduled.begin()->first <= tick) {
        place(std::move(scheduled.extract(scheduled.begin()).mapped()));
    }
}

void Simulation::place(PlaceDef placement) {
    if (placement.tick > tick) {
        scheduled.emplace(placement.tick, std::move(placement));
    } else {
        paint(grid, awake, placement);
        flows.unblock();
        const auto bounds = [](const auto& shape) { return boundsOf(shape); };
        pressure.edited(intersect(std::visit(bounds, placement.shape), grid.limits()));
    }
}

bool Simulation::atRest() const {
    return awake.chunks().empty() && scheduled.empty() && pressure.atRest() && !flows.pending(tick);
}

}  // namespace scree
