// The cells that stop a character, as rows of bits: solids, powder that lies in a heap, the tops of
// platforms, and other characters. It remembers what it has read, so no cell may change while it is
// in use.
#pragma once

#include <array>
#include <span>

#include "bodies/bodies.hpp"
#include "characters/character.hpp"
#include "grid/cursor.hpp"

namespace scree {

class Obstacles {
public:
    Obstacles(const Grid& grid, const Bodies& bodies) : cells(grid), bodies_(bodies) {}

    /// From now on it answers for `viewer`, which `others` block. It must be called first.
    void view(const Character& viewer, std::span<const Character* const> others);
    /// Returns the one of those others that holds a cell, or zero.
    CharacterId otherAt(Point cell) const;
    /// Returns the body that the viewer meets at a cell, or null.
    const Body* bodyAt(Point cell);

    /// Prepares for questions about these columns, or as many of the middle ones as it can hold.
    /// It only saves work.
    void focus(int left, int width);

    // Each gives `width` cells of a row, from `first` in bit 0. Higher bits are unspecified.

    Bits solids(Point first, int width) { return from(first, width, &Row::solid); }
    /// Liquid that is not falling.
    Bits liquid(Point first, int width) { return from(first, width, &Row::liquid); }
    /// Their tops, whether or not the viewer stands on them.
    Bits platforms(Point first, int width) { return from(first, width, &Row::platforms); }
    Bits blocked(Point first, int width) {
        hold(first.x, width);
        Row& found = row(first.y);
        if (!found.judged) judge(found);
        const Bits floor =
            found.platforms != 0 && standsOnPlatformsIn(first.y) ? found.platforms : 0;
        return (found.blocked | floor) >> (first.x - left_);
    }

    bool fits(const Figure& figure, Point corner);
    bool clearOfSolids(const Figure& figure, Point corner);
    /// Whether a figure covers any solid that shows a stamp.
    bool overlaps(const Figure& figure, Point corner, const Stamp& stamp);
    /// Whether a move of one cell would cover a solid that the figure does not cover yet, other
    /// than those of some stamps.
    bool entersSolid(const Figure& figure, Point corner, Point step,
                     std::span<const Stamp* const> ignored);

    CellReader cells;

private:
    struct Row {
        std::uint64_t epoch = 0;
        int y = 0;
        bool judged = false;
        Bits solid = 0;
        Bits grains = 0;  ///< Powder that is not falling.
        Bits liquid = 0;
        Bits blocked = 0;
        Bits platforms = 0;  ///< Their tops.
    };
    struct Other {
        const Character* character;
        /// Where it overlaps the viewer, it does not block. So the two can part, but get no closer.
        bool overlapping;
    };

    /// A grain is judged by its neighbours, so the window holds a column more on each side.
    void hold(int left, int width) {
        if (left <= left_ || left + width >= left_ + width_) focus(left, width);
    }
    Row& row(int y) {
        Row& slot = rows_[static_cast<unsigned>(y) % rows_.size()];
        if (slot.epoch != epoch_ || slot.y != y) read(slot, y);
        return slot;
    }
    Bits from(Point first, int width, Bits Row::*plane) {
        hold(first.x, width);
        return row(first.y).*plane >> (first.x - left_);
    }
    void read(Row& slot, int y);
    void judge(Row& slot);

    /// Takes the solids that the viewer passes out of a row. `stamps` are those of bodies.
    void openPassages(Row& slot, Bits stamps);
    /// A body that blocks the viewer, and that a solid hides at a cell.
    const Body* hiddenAt(Point cell) const;
    Bits othersIn(int y) const;
    bool standsOnPlatformsIn(int y) const;

    const Bodies& bodies_;
    const Character* viewer_ = nullptr;
    Point viewedFrom_;  ///< The viewer's corner, as view() found it.
    CollisionFilter filter_;
    recycled::Vector<Other> others_;
    int left_ = 0;  ///< Both are multiples of 8.
    int width_ = 0;
    Bits outside_ = 0;  ///< The columns beyond the world's edge.
    std::uint64_t epoch_ = 1;
    std::array<Row, 128> rows_{};
};

}  // namespace scree
