// What a World hides: all of its state, and the order of a tick.
#pragma once

#include <cstdint>
#include <map>

#include <scree/world.hpp>

#include "base/workers.hpp"
#include "cells/cell_passes.hpp"
#include "grid/grid.hpp"
#include "grid/wake.hpp"
#include "pressure/pressure.hpp"
#include "render/renderer.hpp"
#include "world/flows.hpp"

namespace scree {

/// The cells that exist: the bounds, or all that coordinates can name.
Rect limitsOf(const WorldDef& def);

struct Simulation {
    /// The arguments must be valid. `isa` is an index into supportedIsas().
    Simulation(const WorldDef& worldDef, MaterialSet set, int threads, std::size_t isa);

    static Simulation& of(World& world) { return *world.simulation_; }
    static const Simulation& of(const World& world) { return *world.simulation_; }

    void step();
    /// Applies a valid placement, or schedules it.
    void place(PlaceDef placement);
    bool atRest() const;

    WorldDef def;
    std::uint64_t tick = 0;
    MaterialTable materials;
    Grid grid;
    AwakeList awake;
    Flows flows;
    /// By tick, and within one in the order given.
    std::multimap<std::uint64_t, PlaceDef> scheduled;

    Workers workers;
    CellPasses cells;
    Pressure pressure;
    Renderer renderer;
};

}  // namespace scree
