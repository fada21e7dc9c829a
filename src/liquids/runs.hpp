// Still liquid as a graph. Its nodes are runs: vertical stretches of one liquid. Only the liquid
// that is connected to a disturbance is ever looked at.
#pragma once

#include "base/compiler.hpp"
#include "base/recycled.hpp"
#include "grid/cell_load.hpp"
#include "liquids/flood.hpp"

namespace scree {

/// What lies on a run.
enum class Cap : std::uint8_t {
    Open,    ///< Air, or something that is falling.
    Liquid,  ///< The run before it in the list.
    Roof,    ///< A solid or a resting powder.
    Unsure,  ///< A bubble, or liquid that churns.
};

struct Run {
    std::uint8_t rank;
    Cap cap;
    Load weight;  ///< Of one cell.
    /// Connected runs of one liquid share this: the index of the first of them.
    int volume;
    // After findHeads().
    std::int64_t head = 0;  ///< The pressure on its top.
    bool sealed = false;    ///< No open surface is connected to it.
};

class LiquidRuns {
public:
    /// Of one cell, by rank, so that liquids which share one also share a weight.
    using Weights = std::array<Load, 256>;

    LiquidRuns(const Grid& grid, MaskCache& masks);

    /// Forgets all runs. No cell may change from here until finish(). `chunks` are some that the
    /// floods will look at, to be made ready in parallel. See Flood::clear() for `within`.
    void begin(std::span<const Point> chunks = {}, recycled::Vector<Columns> within = {}) {
        flood_.clear(std::move(within));
        masks_.prepare(chunks);
    }
    /// Adds all the still liquid that is connected to any in a rectangle.
    void flood(Rect cells) { flood_.from(cells); }
    /// The size() that it would have if it finished now.
    int countSoFar() const { return flood_.countRuns(); }
    void finish();
    /// Whether liquid may go on from a column to one that was left out.
    bool isAtEdge(int x) const { return flood_.isAtEdge(x); }
    /// After finish(): carries pressure from the open surfaces to the runs under roofs.
    void findHeads();
    /// At the bottom of a cell of a run.
    Load pressureIn(int run, int y) const;

    /// Does all of the above, for the liquid that is connected to some cells.
    void survey(std::span<const Rect> cells);
    /// Returns nothing for a cell that the survey did not find.
    std::optional<LiquidPressure> pressureAt(Point cell) const;

    const Weights& weights() const { return weights_; }
    int size() const { return static_cast<int>(spans.size()); }

    // A span's line is its x. `runs` is in the same order.
    recycled::Vector<Span> spans;
    recycled::Vector<Run> runs;
    recycled::Vector<Link> links;

private:
    Cap capOf(int index, CellReader& cells) const;
    void findVolumes();

    const Grid& grid_;
    MaskCache& masks_;
    Flood flood_;
    Weights weights_{};
};

/// Whether a cell is room for a liquid's surface to move into. A bubble is not: it has to rise.
SCREE_ALWAYS_INLINE inline bool isRoom(CellReader& cells, Point cell) {
    const std::uint8_t rank = cells.get(cell).rank;
    return rank == kEmptyRank || (rank <= kLastGasRank && cells.coverOf(cell).kind() != kLiquid);
}

}  // namespace scree
