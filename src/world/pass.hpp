#pragma once

#include "world/simulation.hpp"

namespace scree {

/// The tools of one serial pass that moves cells between the grid, flight and bodies.
struct SerialPass {
    explicit SerialPass(Simulation& simulation)
        : space{simulation.def,       simulation.tick,   {simulation.grid, simulation.awake},
                simulation.particles, simulation.bodies, simulation.events},
          stamper(space),
          splitter(space, stamper) {}

    /// Finds room for the cells that the pass has displaced.
    void finish() { space.particles.settle(space.cells); }

    Workspace space;
    Stamper stamper;
    Splitter splitter;
};

}  // namespace scree
