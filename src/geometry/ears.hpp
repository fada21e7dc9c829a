#pragma once

#include "base/recycled.hpp"
#include "geometry/loop.hpp"
#include "geometry/tessellation.hpp"

namespace scree::geometry {

/// Cuts off every corner whose triangle holds no other vertex, and adds it to `result`, whose
/// points are those of the loops in order. That uses up most islands without holes. Returns the
/// loops that are left, as indices of points. With `cutToHoles` none is left, but no two may touch.
recycled::Vector<recycled::Vector<int>> clipEars(const recycled::Vector<Loop>& loops,
                                                 bool cutToHoles, Tessellation& result);

}  // namespace scree::geometry
