#pragma once

#include <vector>

#include <scree/types.hpp>

#include "geometry/mask.hpp"

namespace scree {

/// Closed; the last point is not repeated. The outward normal of an edge (dx, dy) is (dy, -dx), so
/// an outer loop has a positive area and a hole a negative one.
using Loop = std::vector<Point>;

/// The exact borders of the non-zero cells, as the cell corners at which they turn. Cells that
/// touch at a corner are joined, so that corner appears twice.
std::vector<Loop> traceOutlines(const Mask& mask);

}  // namespace scree
