// Reads borders as they were meant: a staircase as a slope, a long side as level, a corner as
// square.
#pragma once

#include "base/recycled.hpp"
#include "geometry/borders.hpp"

namespace scree::geometry {

struct Knot {
    Point at;             ///< In half cells.
    bool pinned = false;  ///< Simplifying must keep it.
};

/// Lines that neither cross nor touch, within half a cell of the borders. Each path begins and ends
/// on a pinned knot, which for a closed path is the same point.
struct Contours {
    recycled::Vector<Knot> knots;
    recycled::Vector<Path> paths;
};

Contours smooth(const Borders& borders);

}  // namespace scree::geometry
