#pragma once

#include "base/recycled.hpp"
#include "grid/cursor.hpp"

namespace scree {

/// Cells anywhere in the world, at a bit each. It is quickest for cells that lie together.
class CellSet {
public:
    bool contains(Point cell) { return hasBit(rowOf(cell), cell.x & kChunkLast); }
    void insert(Point cell) { rowOf(cell) |= bit(cell.x & kChunkLast); }

private:
    using Rows = std::array<Bits, kChunkSide>;

    Bits& rowOf(Point cell) {
        const Point chunk = chunkOf(cell);
        return (*recent_.get(chunk, [&] { return &chunks_[chunk]; }))[cell.y & kChunkLast];
    }

    recycled::HashMap<Point, Rows, PointHash> chunks_;
    RecentChunks<Rows*> recent_;
};

}  // namespace scree
