#pragma once

#include <cstdint>

#include <scree/types.hpp>

#include "base/recycled.hpp"

namespace scree {

/// A rectangle of cells, up to 1024 a side. x runs right and y down.
struct Mask {
    int width = 0;
    int height = 0;
    recycled::Vector<std::uint8_t> cells;  ///< Row by row; 0 is nothing.
};

/// A closed outline, whose last point is not repeated. The outward normal of an edge (dx, dy) is
/// (dy, -dx), so an outer loop has a positive area and a hole a negative one.
using Loop = recycled::Vector<Point>;

}  // namespace scree
