// The transfer from the grid back to the cells, as a blend of FLIP and PIC, and their move. All
// awake cells outside the interior are lifted at once, and then land a whole number of cells away.
#pragma once

#include "flow/patches.hpp"

namespace scree::flow {

struct Advection {
    float gravity;  ///< cells/tick²
    int launch;     ///< See velocitiesOf().
    std::uint64_t tick;
};

/// The cells that find no room become defects. It also gives each awake tile its state for the next
/// tick, but for the velocities of its cells.
void advect(Patches& patches, const Advection& pass);

}  // namespace scree::flow
