// Gas that a rising surface runs into. It can move only within its own pocket, so a pocket that is
// full of gas holds the liquid back.
#pragma once

#include "base/recycled.hpp"
#include "grid/enclosure.hpp"

namespace scree {

/// It remembers the pockets that it has seen, so it must last no longer than one step of levelling.
class GasPockets {
public:
    /// Moves the gas at a cell to an empty one of its pocket, and returns true. It also returns
    /// true if the pocket holds `goal`, to which the gas is about to be moved.
    bool makeWay(Point gas, Point goal, CellEditor& cells);

private:
    Enclosure& pocketOf(Point gas, CellReader& cells);

    recycled::Vector<Enclosure> pockets_;
};

}  // namespace scree
