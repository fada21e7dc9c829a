// The surface beside a body, where what it displaces is laid down a cell to a column. Heaping it up
// by the hull would lift the body, and start waves that never let it rest.
#pragma once

#include <optional>

#include "bodies/workspace.hpp"

namespace scree {

class Shore {
public:
    /// `start` is an airy cell on the surface, which leads away from the body towards `side`.
    Shore(Workspace& space, Point start, int side)
        : space_(&space), start_(start), at_(start), side_(side) {}

    /// Lays one cell down on the surface. Returns false if there is no room.
    bool give(Matter matter);
    /// The layers that give() has laid, less one.
    int rise() const { return begun_ ? level_ - start_.y : 0; }
    /// Takes a cell of still liquid that lies higher than `y`.
    std::optional<Matter> takeAbove(int y);

private:
    /// The next cell just above the surface that `suits`, starting a new layer where it must.
    template <class Suits>
    std::optional<Point> advance(int reach, const Suits& suits);
    /// Begins at the lowest column nearby, or the highest if `down` is -1, so that no spike grows.
    void seek(int reach, int down);
    std::optional<Point> surfaceNear(Point cell);

    Workspace* space_;
    Point start_;
    Point at_;
    int side_;
    int level_ = 0;  ///< Of `start_`, when it began.
    bool begun_ = false;
};

/// Puts matter into an airy cell. Any gas there finds other room.
void putInAir(Workspace& space, Point cell, Matter matter);

}  // namespace scree
