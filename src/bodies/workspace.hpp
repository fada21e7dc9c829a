#pragma once

#include <scree/world.hpp>

#include "bodies/bodies.hpp"
#include "particles/particles.hpp"

namespace scree {

/// The grid, the particles and the bodies, for one serial pass that moves cells between them.
struct Workspace {
    const MaterialTable& materials() const { return cells.materials(); }
    Dice dice(Purpose purpose) const { return {def.seed, tick, purpose}; }

    const WorldDef& def;
    std::uint64_t tick;
    CellEditor cells;
    Particles& particles;
    Bodies& bodies;
    EventLog& events;
};

}  // namespace scree
