// The only file that sees GLU.
#pragma once

#include "base/recycled.hpp"
#include "geometry/loop.hpp"

namespace scree::geometry {

struct Tessellation {
    recycled::Vector<Point> points;
    recycled::Vector<int> corners;  ///< Three indices of points to a triangle. Some have no area.
};

/// Fills loops that may share a vertex but do not cross. It is quicker if they are `apart`.
Tessellation tessellate(const recycled::Vector<Loop>& loops, bool apart);

}  // namespace scree::geometry
