// Douglas-Peucker, held back wherever it would make a wall or a gap collapse.
#pragma once

#include <optional>

#include "base/recycled.hpp"
#include "geometry/chains.hpp"
#include "geometry/plane.hpp"
#include "geometry/smoothing.hpp"

namespace scree::geometry {

/// One chain for each path, within half a cell of it along each axis. Chains neither cross nor
/// touch, and simplifying brings no two edges within half a cell of each other. If the contours are
/// those of a tile with neighbours, `tile` is its border.
recycled::Vector<Chain> simplify(const Contours& contours, const std::optional<Box>& tile = {});

}  // namespace scree::geometry
