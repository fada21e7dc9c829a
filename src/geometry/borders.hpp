// Marching squares: the borders between solid cells and air, as runs of straight sides.
#pragma once

#include <cstdint>

#include "base/recycled.hpp"
#include "geometry/mask.hpp"

namespace scree::geometry {

enum class Turn : std::uint8_t { Unknown, Convex, Concave };

struct Side {
    Point from;      ///< In half cells.
    Point to;        ///< In half cells.
    Point heading;   ///< A unit vector.
    int length = 0;  ///< In cells. With an unknown turn, the side is at least this long.
    Turn before = Turn::Unknown;
    Turn after = Turn::Unknown;
    bool pinched = false;  ///< It ends where two solid cells touch only at a corner.
};

/// A range of elements that follow each other along one border.
struct Path {
    int begin = 0;
    int end = 0;
    bool closed = false;
};

struct Borders {
    recycled::Vector<Side> sides;
    recycled::Vector<Path> paths;
};

/// Traces the borders of a whole mask. Every path is closed.
Borders bordersOfMask(const Mask& mask);

/// The borders of the cells inside a rim one cell wide, with the origin at the first of them. An
/// open path begins and ends in the middle of a cell's side, where a neighbour's takes over.
Borders bordersOfTile(const Mask& tile);

/// Closed borders as loops, in cells.
recycled::Vector<Loop> cornersOf(const Borders& borders);

}  // namespace scree::geometry
