// What a rule sees: one chunk's cells and those around it, read-only, in the chunk's coordinates.
#pragma once

#include <array>

#include "base/assert.hpp"
#include "base/compiler.hpp"
#include "grid/chunk.hpp"

namespace scree {

class Vicinity {
public:
    explicit Vicinity(const Chunk& chunk) {
        for (int index = 0; index < 9; ++index) {
            const Chunk* other = chunk.neighbour(index % 3 - 1, index / 3 - 1);
            SCREE_ASSERT(other != nullptr);
            cells_[index] = &other->cells();
            heat_[index] = other->heat();
        }
    }

    /// The row that holds (x, y).
    const CellRow& row(int x, int y) const { return cells_[indexOf(x, y)]->rows[y & kChunkLast]; }
    SCREE_ALWAYS_INLINE Cell get(int x, int y) const { return row(x, y).get(x & kChunkLast); }

    /// Null if the row holds no heat.
    const HeatRow* heatRow(int x, int y) const {
        const HeatBlock* block = heat_[indexOf(x, y)];
        return block != nullptr ? &block->rows[y & kChunkLast] : nullptr;
    }

    Heat heat(int x, int y) const {
        const HeatRow* found = heatRow(x, y);
        return found != nullptr ? (*found)[x & kChunkLast] : Heat{0};
    }

private:
    static int indexOf(int x, int y) { return (y >> kChunkShift) * 3 + (x >> kChunkShift) + 4; }

    std::array<const CellBlock*, 9> cells_{};
    std::array<const HeatBlock*, 9> heat_{};
};

}  // namespace scree
