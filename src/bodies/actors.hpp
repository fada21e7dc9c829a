// The bodies that take part in a tick, and which of them can affect each other in it.
#pragma once

#include <span>

#include "base/disjoint_sets.hpp"
#include "bodies/body.hpp"

namespace scree {

/// A body in this tick. It copies a few fields, so that most passes need not fetch the body.
struct Actor {
    Body* body;
    BodyId id;
    Frame frame;  ///< Where the body is now.
    Pose start;   ///< Before this tick's move.
    Vec2 size;
    double travel;  ///< The farthest that any of its points can move unaided, in cells.
    Rect reach;     ///< The cells that it could touch in this tick.
    Rect watched;
    bool wet;
    bool awake;
    bool jointed;
    bool borne;  ///< It has bearings, on powder or as a plug.
    bool movable;
    /// It is fast or immovable, so the solver tests the whole path of other bodies against it.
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

/// Returns the actors sorted by the left edge of their reach.
recycled::Vector<Place> fromTheLeft(std::span<const Actor> actors);

/// Joins actors that touch, and joins each swept actor to all within its reach. Any other pair that
/// meets during a tick gets its contact only in the next one.
void joinThoseThatMeet(std::span<const Actor> actors, DisjointSets& clusters);

}  // namespace scree
