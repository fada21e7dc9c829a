// While a tile is drawn, this prefetches the rows of the chunk to its right, which is most often
// next.
#pragma once

#include "base/compiler.hpp"
#include "base/prefetch.hpp"
#include "render/tile.hpp"

namespace scree {

class NextChunk {
public:
    NextChunk(const SeenChunk& next, Bits rows) : cells_(next.cells), heat_(next.heat) {
        if (cells_ == nullptr || next.uniform) return;
        wanted_ = rows & ~next.rows.empty;
        if (heat_ == nullptr) wanted_ &= ~(next.rows.alike & next.rows.alike << 1);
        loose_ = ~next.rows.solid;
    }

    SCREE_ALWAYS_INLINE void fetch(int y) const {
        if (!hasBit(wanted_, y)) return;
        const CellRow& row = cells_->rows[y];
        if (hasBit(loose_, y)) {
            for (const auto* plane : {&row.motion, &row.rank, &row.traits}) fetchAhead(plane);
        }
        fetchAhead(&row.idLow);
        fetchAhead(&row.idHigh);
        if (heat_ == nullptr) return;
        fetchAhead(&heat_->rows[y].front());
        fetchAhead(&heat_->rows[y].back());
    }

private:
    const CellBlock* cells_;
    const HeatBlock* heat_;
    Bits wanted_ = 0;
    Bits loose_ = 0;  ///< The rows that may hold more than solids.
};

}  // namespace scree
