// Moves the cells that were in a body's way. They flow round its hull and never through it: into
// the room that it has left, or else out to the surface, where a fast body throws them. A flood
// fill along the hull finds which cells can reach which room.
#pragma once

#include "base/recycled.hpp"
#include "bodies/stamps/hull.hpp"
#include "bodies/stamps/shore.hpp"
#include "bodies/stamps/swath.hpp"

namespace scree {

enum class Passage : std::uint8_t {
    Gentle,  ///< The body has appeared, or its stamp has only been put right.
    Forced,  ///< It has moved: it splashes, and loses the momentum that it gives away.
};

/// The cells for which a step has found no place along the hull.
struct Spill {
    int buried = 0;
    int crushed = 0;  ///< The most that were in any one place that the hull has closed up.
};

class Displacement {
public:
    Displacement(Workspace& space, Swath& swath) : space_(space), swath_(swath) {}

    /// Moves all that was in the swath's covered cells, be it in the grid, in flight or waiting.
    /// The hull has its new stamps.
    Spill resolve(const Hull& hull, Passage passage);

private:
    /// The loose cells along one stretch of hull, between which matter can flow.
    struct Skin {
        recycled::Vector<Point> cells;
        recycled::Vector<int> supply;   ///< What must move, as indices into Swath::covered.
        recycled::Vector<Point> holes;  ///< Vacated cells that it would flow into.
        recycled::Vector<Point> exits;  ///< The air that it touches.
        /// Vacated cells over it, which are holes too if the body is under the surface.
        recycled::Vector<Point> lids;
    };

    void pushParticles();
    void exchangeMomentum(const Hull& hull) const;
    std::uint8_t& seen(Point cell) { return seen_[indexIn(swath_.window(), cell)]; }
    void flood(const Hull& hull, Point seed);
    void reach(const Hull& hull, Point from, Point cell);

    void share(const Hull& hull);
    /// Returns the highest or lowest exit on each side of the hull, with that side as -1 or 1.
    recycled::Vector<std::pair<Point, int>> outermostExits(const Hull& hull, bool highest) const;
    void splash(const Hull& hull);
    std::optional<Point> findSurfaceAbove();
    bool liftColumn(const Swath::Covered& lowest);
    bool pushColumn(const Swath::Covered& pushed, Point outlet);
    void drawIn(recycled::Vector<Shore>& shores);
    void bury(int index);

    Workspace& space_;
    Swath& swath_;
    Passage passage_ = Passage::Gentle;
    Spill spill_;
    /// A flag for each cell of the swath's window. All are 0 between calls.
    recycled::Vector<std::uint8_t> seen_;
    recycled::Vector<Point> allSeen_;
    Skin skin_;
    recycled::Map<Point, int, TopDown> crushed_;  ///< How many cells were crushed, by outlet.
};

}  // namespace scree
