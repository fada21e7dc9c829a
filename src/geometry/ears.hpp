// Triangulation by ear clipping, with a cut from an outline to each of its holes.
#pragma once

#include "base/recycled.hpp"
#include "geometry/mask.hpp"

namespace scree::geometry {

struct Tessellation {
    recycled::Vector<Point> points;
    recycled::Vector<int> corners;  ///< Three indices of points to a triangle.
};

/// Fills loops that neither cross nor touch.
Tessellation clipEars(const recycled::Vector<Loop>& loops);

}  // namespace scree::geometry
