#pragma once

#include <span>
#include <vector>

#include "geometry/mesh.hpp"

namespace scree::geometry {

/// Cuts a strictly convex polygon into the fewest pieces that can hold its vertices.
void appendPieces(std::span<const Point> convex, std::vector<Polygon>& pieces);

}  // namespace scree::geometry
