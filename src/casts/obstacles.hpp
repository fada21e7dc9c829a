// Which cells stop a cast.
#pragma once

#include <climits>

#include <scree/casts.hpp>

#include "bodies/bodies.hpp"
#include "grid/chunk_cache.hpp"
#include "grid/grid.hpp"
#include "grid/row_bits.hpp"

namespace scree {

/// Holds each chunk's filledBlocks().
using BlockCache = ChunkCache<Bits>;

class CastObstacles {
public:
    /// The filter must be valid, and outlive this.
    CastObstacles(const Grid& grid, const Bodies& bodies, const CastFilter& filter,
                  BlockCache& cache);

    const Grid& grid() const { return grid_; }
    bool edgesStop() const {
        return filter_.terrain && meetsTerrain_ && (filter_.only.empty() || air_ != 0);
    }

    /// `position` matters only for a solid, which may show a body or hide one.
    bool stops(Cell cell, Point position) const;
    /// The same, without what the cell hides.
    bool stopsAsShown(Cell cell, Point position) const;
    /// Returns a body that would stop the cast, and that a solid hides at a cell.
    const Body* hiddenAt(Point position) const;
    /// Returns false beyond the world's edge.
    bool stops(Point position) {
        return contains(grid_.limits(), position) &&
               stops(rowOf(position), position.x & kChunkLast, position);
    }
    /// The rank nearly always decides, and each other plane is another cache line.
    bool stops(const CellRow& row, int x, Point position) const {
        if (row.rank[x] == kEmptyRank) return air_ != 0;
        return (row.rank[x] == kSolidRank && anySolid_) || stops(row.get(x), position);
    }
    Cell at(Point position) {
        SCREE_ASSERT(contains(grid_.limits(), position));
        return rowOf(position).get(position.x & kChunkLast);
    }

    /// For eight cells, sets the lowest bit of each byte whose cell might stop the cast: a suspect.
    Bits suspects(Bits ranks, Bits traits) const {
        const Bits falls = traits / kFalls;
        const Bits gasOrPowder = traits / kGas;
        return air_ | (detail::solids(ranks) & solids_) | (falls & gasOrPowder & powders_) |
               (falls & ~gasOrPowder & liquids_) | (~falls & gasOrPowder & gases_);
    }
    /// Unless air stops it, every suspect has one of these bits in the byte of its rank.
    Bits suspectRanks() const {
        return gases_ != 0 ? kAllBits : ~(kLastGasRank * detail::kEachByte);
    }
    bool airStops() const { return air_ != 0; }
    bool passesAiry() const { return (air_ | gases_) == 0; }

    BlockCache& blocks;

private:
    void suspect(Cell cell);
    bool admits(MaterialId id, bool solid) const;
    const CellRow& rowOf(Point position) {
        if (chunkOf(position) != chunk_) {
            chunk_ = chunkOf(position);
            cells_ = grid_.view(chunk_).cells;
        }
        return cells_->rows[position.y & kChunkLast];
    }

    const Grid& grid_;
    const Bodies& bodies_;
    const CastFilter& filter_;
    bool meetsTerrain_;
    const Stamp* ignored_ = nullptr;
    bool anySolid_ = false;  ///< Whether every solid stops it.
    // Each is the lowest bit of every byte, or 0.
    Bits air_ = 0;
    Bits solids_ = 0;
    Bits powders_ = 0;
    Bits liquids_ = 0;
    Bits gases_ = 0;

    Point chunk_{INT_MIN, INT_MIN};
    const CellBlock* cells_ = nullptr;
};

}  // namespace scree
