// A bit per cell for what stress and levelling ask of each chunk. It is only a cache: dropping any
// entry changes no result.
#pragma once

#include <span>

#include "base/recycled.hpp"
#include "base/workers.hpp"
#include "grid/grid.hpp"
#include "masks/kernels.hpp"

namespace scree {

/// A bit per cell of a chunk's column, with the top cell lowest.
struct LiquidColumns {
    std::array<Bits, kChunkSide> liquid{};
    std::array<Bits, kChunkSide> seam{};
};

struct ChunkMasks {
    RowMaskArray rows;
    RowMasks any;  ///< All rows together.
    /// Without the rows that churn, whose liquid is only drops among sinking grains.
    LiquidColumns columns;
    bool levels = false;  ///< Whether `columns` may hold any liquid.
};

class MaskCache {
public:
    MaskCache(const Grid& grid, Workers& workers, FindMasks findMasks)
        : grid_(grid), workers_(workers), findMasks_(findMasks) {}

    /// Returns a chunk's masks, rebuilt if it has changed. The reference is valid until trim().
    const ChunkMasks& get(Point chunk);
    /// Does the work of get() for many chunks in parallel.
    void prepare(std::span<const Point> chunks);
    /// Drops what has not been asked for since the last call.
    void trim();

private:
    struct Entry {
        /// Out of line, so that the entries lie close together.
        std::shared_ptr<ChunkMasks> masks = recycled::makeShared<ChunkMasks>();
        // What the masks were built from.
        const CellBlock* cells = nullptr;
        std::uint64_t revision = 0;
        Rect inside;
        bool uniformCells = false;  ///< A uniform block may take the address of a freed one.
        bool stale = true;
        bool used = true;
    };

    Entry& locate(Point chunk);
    void build(const Entry& entry) const;

    const Grid& grid_;
    Workers& workers_;
    FindMasks findMasks_;
    recycled::HashMap<Point, Entry, PointHash> own_;
    recycled::HashMap<const CellBlock*, Entry> uniform_;
    recycled::Vector<const Entry*> unbuilt_;
};

}  // namespace scree
