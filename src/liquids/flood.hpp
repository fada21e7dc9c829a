// Finds connected still liquid, a whole column of a chunk at a time.
#pragma once

#include "grid/cursor.hpp"
#include "liquids/spans.hpp"
#include "masks/masks.hpp"

namespace scree {

/// The columns of the world from `first` up to `end`.
struct Columns {
    int first = 0;
    int end = 0;
};

class Flood {
public:
    Flood(const Grid& grid, MaskCache& masks) : grid_(grid), masks_(masks) {}

    /// Forgets what it has reached. No cell may change while it is in use. From now on it keeps to
    /// the chunks that hold any of some columns, or goes anywhere if none are given.
    void clear(recycled::Vector<Columns> within);
    /// Whether it has had to stop beside a column.
    bool isAtEdge(int x) const {
        const int side = (x & kChunkLast) == 0 ? -1 : (x & kChunkLast) == kChunkLast ? 1 : 0;
        return side != 0 &&
               std::ranges::find(refused_, (x >> kChunkShift) + side) != refused_.end();
    }
    /// Reaches all the liquid that is connected to any in a rectangle.
    void from(Rect cells);
    /// How many vertical stretches of one liquid it has reached.
    int countRuns() const;
    /// Calls `visit(span, rank, continued)` for each piece of those that lies in one chunk, by x
    /// and then by y. A piece is `continued` from the last if they are one stretch.
    template <class Visit>
    void forEachPiece(const Visit& visit);

private:
    /// A chunk with liquid that levels.
    struct Patch {
        Bits starts(int x) const { return taken[x] & (~(taken[x] << 1) | columns->seam[x]); }
        Bits ends(int x) const { return taken[x] & (~(taken[x] >> 1) | columns->seam[x] >> 1); }

        Point chunk;
        const CellBlock* cells = nullptr;
        const LiquidColumns* columns = nullptr;
        std::array<Bits, kChunkSide> taken{};
        std::array<Bits, kChunkSide> seeds{};
        // A bit per column.
        Bits seeded = 0;
        Bits continued = 0;  ///< Its top cell is of one stretch with the cell above.
    };

    /// Null if there is none.
    Patch* patch(Point chunk);
    void sow(Patch* into, int x, Bits cells);
    void spread(Patch& own);

    const Grid& grid_;
    MaskCache& masks_;
    recycled::Vector<Columns> within_;  ///< In chunks, sorted and disjoint.
    recycled::Vector<int> refused_;     ///< The columns of chunks whose liquid it has kept out of.
    RecentChunks<Patch*> recent_;
    recycled::HashMap<Point, Patch, PointHash> patches_;
    recycled::Vector<Patch*> open_;
};

template <class Visit>
void Flood::forEachPiece(const Visit& visit) {
    recycled::Vector<const Patch*> sorted;
    for (const auto& [chunk, each] : patches_) sorted.push_back(&each);
    std::ranges::sort(sorted, {},
                      [](const Patch* each) { return std::pair(each->chunk.x, each->chunk.y); });
    for (auto first = sorted.begin(), end = first; first != sorted.end(); first = end) {
        while (end != sorted.end() && (*end)->chunk.x == (*first)->chunk.x) ++end;
        for (int x = 0; x < kChunkSide; ++x) {
            for (const Patch* each : std::span(first, end)) {
                const Point top{each->chunk.x * kChunkSide + x, each->chunk.y * kChunkSide};
                for (Bits starts = each->starts(x), ends = each->ends(x); starts != 0;) {
                    const int y = popLowest(starts);
                    visit(Span{top.x, top.y + y, top.y + popLowest(ends) + 1},
                          each->cells->rows[y].rank[x], y == 0 && hasBit(each->continued, x));
                }
            }
        }
    }
}

}  // namespace scree
