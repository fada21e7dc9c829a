// A bit per cell for what pressure asks of each chunk. It is only a cache: dropping any entry
// changes no result.
#pragma once

#include <span>

#include "base/recycled.hpp"
#include "base/workers.hpp"
#include "grid/grid.hpp"
#include "pressure/kernels.hpp"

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
    MaskCache(const Grid& grid, PressureKernels kernels) : grid_(grid), kernels_(kernels) {}

    /// Valid until trim().
    const ChunkMasks& get(Point chunk);
    /// Does the work of get() for many chunks in parallel.
    void prepare(std::span<const Point> chunks, Workers& workers);
    void invalidate(Point chunk);
    /// Drops what has not been asked for since the last call.
    void trim();

private:
    struct Entry {
        /// Out of line, so that the entries which invalidate() visits lie close together.
        std::shared_ptr<ChunkMasks> masks = recycled::makeShared<ChunkMasks>();
        bool stale = true;
        bool used = true;
    };
    struct Job {
        Entry* entry;
        const CellBlock* cells;
        Rect inside;
    };

    Job locate(Point chunk);
    void build(const Job& job) const;

    const Grid& grid_;
    PressureKernels kernels_;
    recycled::HashMap<Point, Entry, PointHash> own_;
    recycled::HashMap<const CellBlock*, Entry> uniform_;
    recycled::Vector<Job> jobs_;
};

}  // namespace scree
