// The exact rules for when a path meets one cell, or the world's edge.
#pragma once

#include <optional>

#include "casts/obstacles.hpp"
#include "casts/path.hpp"

namespace scree {

struct Contact {
    double share = 0;
    /// Breaks ties: of two contacts at one share of the way, the lesser is reported.
    double order = 0;
    Point cell;
    /// Points out of the side that is met. It is zero if the path begins inside the cell.
    Point face;

    bool inside() const { return face == Point{}; }
    bool before(const Contact& other) const {
        return share != other.share ? share < other.share : order < other.order;
    }
};

/// Returns the path's contact with `cell`, if any. The cell must be one that stops the cast.
std::optional<Contact> meetCell(const Path& path, Point cell, CastObstacles& obstacles);
/// Returns the contact with the first cell of a rectangle, if any.
std::optional<Contact> meetRect(const Path& path, Rect cells);
/// Returns where the path would leave the world. It passes the edges freely on its way in.
std::optional<Contact> meetEdge(const Path& path, Rect world);
/// The point of a cell that is nearest to the middle of the path.
Vec2 touchPoint(const Path& path, const Contact& contact);

}  // namespace scree
