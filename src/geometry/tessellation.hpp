// The only file that sees GLU.
#pragma once

#include <vector>

#include "geometry/loop.hpp"

namespace scree::geometry {

struct Tessellation {
    std::vector<Point> points;
    std::vector<int> corners;  ///< Three indices of points to a triangle. Some have no area.
};

/// Fills loops that may share a vertex but do not cross. It is quicker if they are `apart`.
Tessellation tessellate(const std::vector<Loop>& loops, bool apart);

}  // namespace scree::geometry
