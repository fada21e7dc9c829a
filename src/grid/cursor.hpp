// Reads and writes cells anywhere in the world, for serial passes that follow a shape across
// chunks. It remembers the chunks that it has seen, so it must not outlive a tidy or a fill.
#pragma once

#include <array>
#include <climits>

#include "grid/grid.hpp"
#include "grid/wake.hpp"

namespace scree {

/// A value for each of the chunks last asked about: faster than a hash map, and as good for a
/// pass that stays near where it was.
template <class Value>
class RecentChunks {
public:
    template <class Find>
    Value& get(Point chunk, const Find& find) {
        Slot& slot = slots_[(chunk.x & 3) | (chunk.y & 15) << 2];
        if (slot.chunk != chunk) slot = {chunk, find()};
        return slot.value;
    }

private:
    struct Slot {
        Point chunk{INT_MIN, INT_MIN};
        Value value{};
    };
    std::array<Slot, 64> slots_{};
};

class CellReader {
public:
    explicit CellReader(const Grid& grid) : grid_(grid) {}

    const MaterialTable& materials() const { return grid_.materials(); }
    const Limits& limitsOf(Cell cell) const { return materials()[cell.id()].limits; }

    Cell get(Point cell) {
        const Found& found = at(chunkOf(cell));
        const int x = cell.x & kChunkLast;
        const int y = cell.y & kChunkLast;
        if (found.chunk != nullptr) return found.chunk->get(x, y);
        return contains(grid_.limits(), cell) ? found.fill->rows[y].get(x) : kBarrier;
    }

protected:
    struct Found {
        Chunk* chunk;
        const CellBlock* fill;
    };

    Found& at(Point chunk) {
        return recent_.get(chunk, [&] { return find(chunk); });
    }

private:
    Found find(Point chunk) const;

    const Grid& grid_;
    RecentChunks<Found> recent_;
};

/// The caller spreads the wake.
class CellEditor : public CellReader {
public:
    CellEditor(Grid& grid, AwakeList& awake) : CellReader(grid), editable_(grid), awake_(awake) {}

    /// A cell inside the world, to be changed.
    Site site(Point cell);
    void exchange(Point a, Point b) { scree::exchange(site(a), site(b), 0); }
    /// Changes a cell's material, and keeps its temperature.
    void turn(Point cell, MaterialId into);

private:
    Grid& editable_;
    AwakeList& awake_;
};

}  // namespace scree
