// The slope of a surface that is made of square cells.
#pragma once

#include "casts/obstacles.hpp"

namespace scree {

/// The mean of the sides along the outline, a few each way from the side `face` of `cell`. It is of
/// unit length, or zero where they cancel. Following the outline, unlike weighing the cells around,
/// is not misled by the back of a thin wall or by the other side of a crack.
Vec2 smoothNormal(Point cell, Point face, CastObstacles& obstacles);

}  // namespace scree
