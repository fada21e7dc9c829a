#pragma once

#include "coupling/coupling.hpp"

namespace scree {

struct Coupling::Pass {
    explicit Pass(Coupling& owner)
        : space{owner.def_,      owner.tick_,  {owner.grid_, owner.awake_},
                owner.particles, owner.bodies, owner.events},
          stamper(space),
          splitter(space, stamper) {}

    /// Finds room for the cells that were buried.
    void finish() { space.particles.settle(space.cells); }

    Workspace space;
    Stamper stamper;
    Splitter splitter;
};

}  // namespace scree
