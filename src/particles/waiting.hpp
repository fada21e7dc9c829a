// Cells for which there is no room yet. They wait in piles, each at a cell of its own enclosure,
// and cost nothing until a change in that enclosure or in its walls may have made room.
#pragma once

#include <optional>
#include <tuple>

#include "base/recycled.hpp"
#include "grid/enclosure.hpp"
#include "grid/watchers.hpp"

namespace scree {

/// Only the piles and their cells are saved. A pile keeps the enclosure that it found full, and
/// compares it with each row that changes there, but that only spares searches that would fail.
class Waiting {
public:
    /// Adds matter to the pile at a cell. The next admitNew() looks for room for it.
    void add(Point cell, Matter matter);
    /// Like add(), for matter that has waited before. It is left to the next admitStirred().
    void readmit(Point cell, Matter matter);
    /// Moves a pile, which then counts as new.
    void move(Point from, Point to);
    /// Removes a pile, and returns its cells.
    recycled::Vector<Matter> take(Point cell);
    void clear();

    /// Puts the cells of new piles into the grid, as far as their enclosures have room.
    void admitNew(CellEditor& cells);
    /// Like admitNew(), for every pile that a change may have made room for.
    void admitStirred(CellEditor& cells);
    /// Stirs the piles whose enclosure is no longer full, now that some rows of a chunk have
    /// changed.
    void notice(Point chunk, Bits rows, CellReader& cells);
    /// Makes the piles whose enclosure lies near a rectangle search for room again.
    void stir(Rect cells);
    /// Whether admitStirred() would find room for any.
    bool hasRoom(CellReader& cells) const;

    bool empty() const { return piles_.empty(); }
    std::size_t count() const { return count_; }
    std::size_t countAt(Point cell) const;
    /// The cells of a rectangle that have a pile.
    recycled::Vector<Point> pilesIn(Rect cells) const;
    /// Calls `visit(cell, matter)` for all, in a fixed order.
    template <class Visit>
    void forEach(const Visit& visit) const {
        for (const auto& [cell, pile] : piles_) {
            for (const Matter matter : pile.cells) visit(cell, matter);
        }
    }

private:
    struct Pile {
        Point cell;
        recycled::Vector<Matter> cells;
        /// Its enclosure, for as long as that is known to be full.
        std::optional<Enclosure> full;
    };
    /// Orders cells so that the piles of a chunk lie together.
    struct ByChunk {
        bool operator()(Point a, Point b) const {
            return std::tuple(chunkOf(a).y, chunkOf(a).x, a.y, a.x) <
                   std::tuple(chunkOf(b).y, chunkOf(b).x, b.y, b.x);
        }
    };

    Pile& require(Point cell);
    void forgetEnclosure(Pile& pile);
    void merge(Point from, Point to);
    void admit(Point start, CellEditor& cells);
    /// Makes one pile of several in an enclosure that is full. Flames among them are smothered.
    void leaveWaiting(std::span<Pile* const> piles, Enclosure full, const MaterialTable& materials);

    recycled::Map<Point, Pile, ByChunk> piles_;
    std::size_t count_ = 0;
    /// The piles that the next admitNew() serves. It is empty between ticks.
    recycled::Vector<Point> new_;
    /// The piles that have no `full` enclosure, and so must search for room.
    recycled::Set<Point, ByChunk> stirred_;
    Watchers<Pile> watchers_;
};

}  // namespace scree
