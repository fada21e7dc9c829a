// Moves the cells that were in a body's way. They flow round its hull and never through it: into
// the room that it has left, or else out to the surface, where a fast body throws them.
#pragma once

#include "base/recycled.hpp"
#include "coupling/stamps/hull.hpp"
#include "coupling/stamps/shore.hpp"

namespace scree {

enum class Passage : std::uint8_t {
    Dry,     ///< No liquid or powder is near.
    Gentle,  ///< The body has appeared, or its stamp has only been put right.
    Forced,  ///< It has moved: it splashes, and loses the momentum that it gives away.
};

class Displacement {
public:
    struct Displaced {
        Point cell;
        Matter matter;
    };

    explicit Displacement(Workspace& space) : space_(space) {}

    /// Empties the two lists, whose cells lie in `box`. The hull has its new stamps.
    void resolve(const Hull& hull, Rect box, Passage passage);

    recycled::Vector<Displaced> displaced;
    recycled::Vector<Point> vacated;

private:
    /// What is known of a cell of the window.
    struct Tag {
        std::int32_t displaced = -1;  ///< Its index.
        bool vacated = false;
        bool seen = false;
    };
    /// The loose cells along one stretch of hull, between which matter can flow.
    struct Skin {
        recycled::Vector<Point> cells;
        recycled::Vector<int> supply;   ///< Into `displaced`.
        recycled::Vector<Point> holes;  ///< Vacated cells that it would flow into.
        recycled::Vector<Point> exits;  ///< The air that it touches.
        /// Vacated cells over it, which are holes too if the body is under the surface.
        recycled::Vector<Point> lids;
    };

    void moveGases(const Hull& hull);
    void exchangeMomentum(const Hull& hull) const;
    Tag& tag(Point cell) { return tags_[indexIn(window_, cell)]; }
    void flood(const Hull& hull, Point seed);
    void reach(const Hull& hull, Tag from, Point cell, bool upwards);

    void share(const Hull& hull);
    /// On either side of the body, the highest exit or the lowest.
    recycled::Vector<std::pair<Point, int>> outermostExits(const Hull& hull, bool highest) const;
    void splash(const Hull& hull);
    std::optional<Point> findSurfaceAbove();
    bool liftColumn(const Displaced& lowest);
    void drawIn(recycled::Vector<Shore>& shores);

    Workspace& space_;
    Passage passage_ = Passage::Dry;
    Rect window_;
    /// Blank between calls.
    recycled::Vector<Tag> tags_;
    Skin skin_;
    recycled::Vector<Point> tagged_;
};

}  // namespace scree
