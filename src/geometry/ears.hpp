#pragma once

#include <vector>

#include "geometry/loop.hpp"
#include "geometry/tessellation.hpp"

namespace scree::geometry {

/// Cuts off every corner whose triangle holds no other vertex, and adds it to `result`, whose
/// points are those of the loops in order. That uses up most islands without holes. Returns the
/// loops that are left, as indices of points. With `cutToHoles` none is left, but no two may touch.
std::vector<std::vector<int>> clipEars(const std::vector<Loop>& loops, bool cutToHoles,
                                       Tessellation& result);

}  // namespace scree::geometry
