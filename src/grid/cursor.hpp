// Reads and writes cells anywhere in the world, for serial passes that follow a shape across
// chunks. It remembers the chunks that it has seen, so it must not outlive a tidy or a fill.
#pragma once

#include <array>
#include <climits>

#include "base/compiler.hpp"
#include "grid/grid.hpp"
#include "grid/row_bits.hpp"
#include "grid/tuning.hpp"
#include "grid/wake.hpp"

namespace scree {

inline constexpr std::array<Point, 4> kSidesUpFirst = {{{0, -1}, {-1, 0}, {1, 0}, {0, 1}}};
inline constexpr std::array<Point, 8> kAround = {
    {{-1, -1}, {0, -1}, {1, -1}, {-1, 0}, {1, 0}, {-1, 1}, {0, 1}, {1, 1}}};

/// A value for each of the chunks last asked about: faster than a hash map, and as good for a
/// pass that stays near where it was.
template <class Value>
class RecentChunks {
public:
    template <class Find>
    SCREE_ALWAYS_INLINE Value& get(Point chunk, const Find& find) {
        Slot& slot = slots_[(chunk.x & 7) | (chunk.y & 7) << 3];
        if (slot.chunk != packPoint(chunk)) [[unlikely]]
            slot = {packPoint(chunk), find()};
        return slot.value;
    }

private:
    struct Slot {
        std::uint64_t chunk = packPoint({INT_MIN, INT_MIN});
        Value value{};
    };
    std::array<Slot, 64> slots_{};
};

class CellReader {
public:
    explicit CellReader(const Grid& grid) : grid_(grid) {}

    const Grid& grid() const { return grid_; }
    Rect limits() const { return grid_.limits(); }
    const MaterialTable& materials() const { return grid_.materials(); }
    const Limits& limitsOf(Cell cell) const { return materials()[cell.id()].limits; }

    SCREE_ALWAYS_INLINE Cell get(Point cell) {
        const Found& found = at(chunkOf(cell));
        const CellBlock* block = found.fill;
        if (found.chunk != nullptr) [[likely]] {
            block = &found.chunk->cells();
        } else if (!contains(grid_.limits(), cell)) {
            block = &grid_.barriers();
        }
        return block->rows[cell.y & kChunkLast].get(cell.x & kChunkLast);
    }

    /// Returns the first cell at or above `cell` that is not gas: liquid, if the gas is a bubble.
    /// Returns gas if the pocket is too tall to be a bubble.
    Cell coverOf(Point cell) {
        Cell found = get(cell);
        for (int height = 1; height <= grid_tuning::kLargestBubble && found.kind() == kGas;
             ++height) {
            found = get({cell.x, cell.y - height});
        }
        return found;
    }

    /// Quicker than get(), since it reads one plane.
    std::uint8_t rank(Point cell) {
        return contains(limits(), cell) ? row(cell).rank[cell.x & kChunkLast] : kSolidRank;
    }

    /// True only if a rectangle inside the world is all air or gas. It may return false even so.
    bool surelyAiry(Rect cells) {
        Bits ranks = 0;
        forEachChunkIn(cells, [&](Point position, Rect part) {
            const Found& found = at(position);
            const CellBlock& block = found.chunk != nullptr ? found.chunk->cells() : *found.fill;
            const bool uniform = found.chunk == nullptr || found.chunk->shared();
            ranks |= uniform ? block.rows[0].rank[0] : mergedRanks(block, part);
        });
        return (ranks & ~(kLastGasRank * detail::kEachByte)) == 0;
    }

    /// The row that holds a cell. What it says of cells beyond the world's edge is unspecified.
    const CellRow& row(Point cell) {
        const Found& found = at(chunkOf(cell));
        return (found.chunk != nullptr ? found.chunk->cells() : *found.fill)
            .rows[cell.y & kChunkLast];
    }

    /// True only if all of a chunk's cells are of one material.
    bool isUniform(Point chunk) {
        const Chunk* found = at(chunk).chunk;
        return found == nullptr || found->shared();
    }

    /// Null if the row that holds a cell has no heat.
    const HeatRow* heatRow(Point cell) {
        const Chunk* chunk = at(chunkOf(cell)).chunk;
        const HeatBlock* heat = chunk != nullptr ? chunk->heat() : nullptr;
        return heat != nullptr ? &heat->rows[cell.y & kChunkLast] : nullptr;
    }

    /// The terrain in the chunk's row that holds `cell`. Beyond the world's edge, all is immovable.
    TerrainBits terrainRow(Point cell);
    /// Whether any liquid or powder lies in a rectangle.
    bool holdsLoose(Rect cells) { return holdsLoose(cells, false); }
    /// Whether any liquid, powder or gas lies in a rectangle.
    bool holdsMatter(Rect cells) { return holdsLoose(cells, true); }
    /// The world's edge counts as terrain.
    bool holdsTerrain(Rect cells);
    /// False only if no cell of a rectangle holds heat.
    bool mayHoldHeat(Rect cells);

protected:
    struct Found {
        Chunk* chunk;
        const CellBlock* fill;
    };

    SCREE_ALWAYS_INLINE Found& at(Point chunk) {
        return recent_.get(chunk, [&] { return find(chunk); });
    }

private:
    SCREE_NEVER_INLINE Found find(Point chunk) const;
    bool holdsLoose(Rect cells, bool orGas);

    const Grid& grid_;
    RecentChunks<Found> recent_;
};

/// A cell that has been taken out of the grid.
struct Matter {
    Cell cell;
    Heat heat = 0;
};

/// The caller must call AwakeList::spread() afterwards. Only one editor may be in use at a time,
/// since it does not see the chunks that another makes.
class CellEditor : public CellReader {
public:
    CellEditor(Grid& grid, AwakeList& awake) : CellReader(grid), editable_(grid), awake_(awake) {}

    /// A cell inside the world, to be changed.
    Site site(Point cell) {
        Found& found = at(chunkOf(cell));
        if (found.chunk == nullptr) found.chunk = &editable_.require(chunkOf(cell));
        awake_.add(*found.chunk);
        return {found.chunk, cell.x & kChunkLast, cell.y & kChunkLast};
    }
    void exchange(Point a, Point b) { scree::exchange(site(a), site(b), 0); }
    void put(Point cell, Matter matter);
    /// Leaves the cell empty.
    Matter take(Point cell);
    /// Changes a cell's material, and keeps its temperature.
    void turn(Point cell, MaterialId into);
    /// Marks cells to be drawn again, even if they have not changed.
    void redraw(Rect cells) { awake_.dirty.add(cells); }

private:
    Grid& editable_;
    AwakeList& awake_;
};

}  // namespace scree
