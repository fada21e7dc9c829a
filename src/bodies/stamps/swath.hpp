// The cells that one step of a hull covers and uncovers, and the ways out for what was in them.
//
// A step is shorter than a cell, so no wall jumps a cell that is open both before and after it. A
// way may therefore lead through covered cells to such a cell, and from there on through uncovered
// ones. Straight from a covered cell to an uncovered one, it could cross the hull.
#pragma once

#include <optional>

#include "base/recycled.hpp"
#include "bodies/stamps/compartments.hpp"

namespace scree {

class Swath {
public:
    struct Covered {
        Point cell;
        Matter matter;     ///< What it held, which may be nothing.
        const Body* body;  ///< The body that covers it.
        /// The cavity of that body that it was in, if any.
        Compartment compartment;
    };
    /// The cell from which a covered cell's matter goes on to look for room.
    struct Outlet {
        Point cell;
        /// No way leads out of the place that it was in: the hull has closed that up.
        bool crushed = false;
    };

    explicit Swath(CellReader& cells) : cells_(cells) {}

    /// Indexes `covered` and `vacated`, once both are complete. Their cells lie in `changed`.
    void map(Rect changed);
    void clear();

    /// Holds the changed cells, with a margin round them.
    Rect window() const { return window_; }
    /// The index into `covered`, or -1.
    int coveredAt(Point cell) const { return contains(window_, cell) ? tag(cell).covered : -1; }
    bool isVacated(Point cell) const { return contains(window_, cell) && tag(cell).vacated; }
    /// Whether a way leads from a cell that was open to one of the eight round it that is.
    bool leads(Point from, Point to);
    /// Whether one cell is covered, and the other is open but in another cavity of the same body,
    /// as happens where a closed body has just been made.
    bool crossesNewWall(Point from, Point to) const;
    /// Returns the outlet of `covered[index]`.
    Outlet outletOf(int index, const Bodies& bodies);

    recycled::Vector<Covered> covered;
    recycled::Vector<Point> vacated;

private:
    struct Tag {
        std::int32_t covered = -1;
        bool vacated = false;
    };

    const Tag& tag(Point cell) const { return tags_[indexIn(window_, cell)]; }
    Tag& tag(Point cell) { return tags_[indexIn(window_, cell)]; }
    void findOutlets(const Bodies& bodies);
    /// Passes the outlets of the `reached` cells on to the rest, by a breadth-first search.
    void spreadOutlets(recycled::Vector<int>& reached);

    CellReader& cells_;
    Rect window_;
    /// A tag for each cell of the window. All are blank between steps.
    recycled::Vector<Tag> tags_;
    /// The outlet of each cell in `covered`. It is empty until outletOf() is called.
    recycled::Vector<std::optional<Outlet>> outlets_;
};

}  // namespace scree
