// The weight that each cell bears. Only each chunk's bottom row is kept; the rest is worked out
// again when it is needed. A change is followed down for as long as those rows differ noticeably.
#pragma once

#include <memory>
#include <vector>

#include "base/archive.hpp"
#include "base/history.hpp"
#include "base/recycled.hpp"
#include "stress/silos.hpp"

namespace scree {

struct LoadPlane {
    std::array<std::array<Load, kChunkSide>, kChunkSide> rows{};
    /// The resting cells whose materials load can change.
    std::array<Bits, kChunkSide> limited{};
};

class Loads {
public:
    using Row = std::array<Load, kChunkSide>;
    using Version = History<Row>::Version;

    struct Revised {
        Point chunk;
        bool limited;  ///< Whether load can change any of its resting cells.
    };

    Loads(const Grid& grid, MaskCache& masks, Workers& workers, LoadKernels kernels);
    /// Returns an overlay on these loads, for reading the cells as they are now. It works out only
    /// what bears on the chunks that are read, and never affects these.
    std::unique_ptr<Loads> draft() const;
    /// For a draft, after any change to a cell or to its base. `changed` are the chunks that the
    /// base has yet to follow, row by row from the top.
    void restart(recycled::Vector<Point> changed);

    /// Follows changes to the cells of some chunks. Returns every chunk that it worked out.
    recycled::Vector<Revised> revise(const ChunkSet& changed);
    /// Drops the row of a chunk that has frozen.
    void forget(Point chunk) {
        bottoms_.erase(chunk);
        history_.forget();
    }
    bool passesLoadDown(Point chunk) const { return bottomOf(chunk) != nullptr; }

    /// Valid until dropPlanes(). That, or a draft's restart(), must follow any change to a cell.
    const LoadPlane& plane(Point chunk);
    Load at(Point cell) {
        return plane(chunkOf(cell)).rows[cell.y & kChunkLast][cell.x & kChunkLast];
    }
    void dropPlanes() { planes_.clear(); }
    std::size_t planeCount() const { return planes_.size(); }

    /// The bottom row of each chunk that passes load down.
    const auto& bottoms() const { return bottoms_; }
    /// Transfers the bottom row of `chunk`. Loading ignores `chunk`, and adds the row that it
    /// reads.
    void transferRow(Archive& archive, Point chunk = {});

    Version capture();
    void restore(const Version& version);

private:
    /// All that one chunk's loads depend on, and what comes of it.
    struct Job {
        Point chunk;
        std::array<const CellBlock*, 3> cells{};
        std::array<const CellBlock*, 3> cellsAbove{};
        std::array<const Row*, 3> loadsAbove{};
        MasksAcross masks{};  ///< Only the middle one is set if the chunk has no powder.
        bool bears = false;
        Row bottom{};
        bool limited = false;
    };

    struct KeptPlane {
        LoadPlane plane;
        // A draft keeps its planes across restarts, while what they were made from stays the same.
        std::uint64_t checkedAt = 0;  ///< The number of restarts.
        std::uint64_t fingerprint = 0;
        std::array<Row, 3> loadsAbove{};
    };

    void startHistory();
    void setBottom(Point chunk, std::shared_ptr<const Row> row);
    /// Returns null if the row is all zeros.
    const Row* bottomOf(Point chunk) const;
    Job gather(Point chunk);
    void compute(Job& job, LoadPlane* plane) const;
    /// Returns whether the row changed enough to tell the chunks below.
    bool publish(const Job& job);
    void addIfItHoldsPowder(Point chunk, ChunkSet& stale);

    // For a draft.
    /// Brings the rows over a chunk up to date.
    void catchUp(Point chunk);
    /// Whether the loads on a chunk's top can reach its bottom.
    bool carriesThrough(Point chunk);
    bool isStale(Point chunk);
    /// Notes what a chunk's plane is made from. Returns whether that differs from the last time.
    bool noteInputs(Point chunk, KeptPlane& kept) const;

    const Grid& grid_;
    MaskCache& masks_;
    Workers& workers_;
    LoadKernels kernels_;
    std::vector<Load> weights_;

    recycled::Map<Point, std::shared_ptr<const Row>, TopDown> bottoms_;
    History<Row> history_;
    recycled::HashMap<Point, KeptPlane, PointHash> planes_;

    // For a draft.
    const Loads* base_ = nullptr;
    recycled::Vector<Point> changed_;
    ChunkSet caughtUp_;  ///< The chunks whose bottom rows are up to date.
    std::uint64_t restarts_ = 0;
};

}  // namespace scree
