#pragma once

#include <array>
#include <vector>

#include "base/recycled.hpp"
#include "geometry/mask.hpp"

namespace scree {

/// Mesh coordinates per cell. Every vertex is a cell's corner or the middle of its side.
inline constexpr int kMeshUnit = 2;

/// In cells. The centre of every solid cell is this close to a piece, and every point of a piece
/// is this close to a solid cell.
inline constexpr double kMeshTolerance = 1;

/// Strictly convex, with a positive area and 3 to 8 vertices.
struct Polygon {
    int count = 0;
    std::array<Point, 8> points;
};

/// `outlines` are in cells, and the rest in 1/kMeshUnit cell.
struct Mesh {
    recycled::Vector<Loop> outlines;
    recycled::Vector<Loop> simplified;
    recycled::Vector<std::array<Point, 3>> triangles;
    std::vector<Polygon> pieces;
};

/// Covers the non-zero cells with convex pieces that do not overlap. Staircases become slopes,
/// while long level sides and square corners stay where they are.
///
/// A mask with over 1,024 outlines or 16,384 corners is meshed in tiles, and `simplified` then
/// holds each tile's loops.
Mesh meshMask(const Mask& mask);

}  // namespace scree
