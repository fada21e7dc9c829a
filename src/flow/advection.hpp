// The transfer from the grid back to the cells, as a blend of FLIP and PIC, and their move. All
// awake cells are lifted at once, and then land a whole number of cells away.
#pragma once

#include "flow/slots.hpp"

namespace scree::flow {

/// A cell that came down where there was no room.
struct Surplus {
    Spot at;
    Parcel parcel;
};

struct Advection {
    Nodes& nodes;
    Slots& slots;
    Workers& workers;
    Kernels kernels;
    float gravity;  ///< cells/tick²
    std::uint64_t tick;

    /// Also gives each awake tile its life, age and pressure for the next tick.
    recycled::Vector<Surplus> run();
};

}  // namespace scree::flow
