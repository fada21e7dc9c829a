// The bodies that take part in a tick, and which of them can affect each other in it.
#pragma once

#include <span>

#include "base/disjoint_sets.hpp"
#include "bodies/body.hpp"

namespace scree {

/// It repeats a little of its body, so that most passes over a crowd need not fetch each one.
struct Actor {
    Body* body;
    BodyId id;
    Frame frame;  ///< Kept up to date.
    Pose start;   ///< Before this tick's move.
    Vec2 size;
    double travel;  ///< The farthest that any of it can move by itself, in cells.
    Rect reach;
    Rect watched;
    bool wet;
    bool awake;
    bool jointed;
    bool borne;  ///< On powder.
    bool movable;
    /// It is fast or is not movable, so the solver tests all of the way of others against it.
    bool swept;
    bool plugs = false;  ///< Cells that have no room hold it back in this tick.
    bool free = false;   ///< It can meet nothing, and so skips the solver.
    bool still = false;  ///< It could sleep.
};

struct Place {
    Rect reach;
    std::size_t index;  ///< Among the actors.
    Body* body;
};

/// By the left of their reach.
recycled::Vector<Place> fromTheLeft(std::span<const Actor> actors);

/// Joins those that touch, and those that are swept to all within their reach. The solver takes
/// any other pair that meets within a tick to touch only from the next.
void joinThoseThatMeet(std::span<const Actor> actors, DisjointSets& clusters);

}  // namespace scree
