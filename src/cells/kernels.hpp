// One set of kernels per instruction set. All give the same result, bit for bit.
#pragma once

#include <vector>

#include "cells/plans.hpp"
#include "cells/tick.hpp"
#include "grid/chunk.hpp"

namespace scree {

struct Kernels {
    /// Liquids and powders, bottom-up. Visits `rows`, and the row above each one that changes.
    /// Writes to this chunk and the one below.
    void (*fall)(Chunk& chunk, Bits rows, const Tick& tick);
    /// Gases, top-down. Visits `rows`, and the row below each one that changes.
    /// Writes to this chunk and the one above.
    void (*rise)(Chunk& chunk, Bits rows, const Tick& tick);
    /// Rising gases wander sideways. Writes to this chunk, and plans what crosses its border.
    void (*drift)(Chunk& chunk, const Tick& tick, Plan& plan);
    /// These two write only the plan, and which of the chunk's rows are awake in the next tick.
    void (*planSlides)(Chunk& chunk, const Tick& tick, Plan& plan);
    void (*planThermal)(Chunk& chunk, const Tick& tick, Plan& plan);
};

/// The kernels that this CPU can run, fastest first. The last set is the scalar one.
std::vector<Kernels> availableKernels();

}  // namespace scree
