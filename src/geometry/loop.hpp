#pragma once

#include <scree/types.hpp>

#include "base/recycled.hpp"

namespace scree {

/// Closed; the last point is not repeated. The outward normal of an edge (dx, dy) is (dy, -dx), so
/// an outer loop has a positive area and a hole a negative one.
using Loop = recycled::Vector<Point>;

}  // namespace scree
