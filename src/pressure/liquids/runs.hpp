// Still liquid as a graph. Its nodes are runs: vertical stretches of one liquid. Only the liquid
// that is connected to a disturbance is ever looked at.
#pragma once

#include <optional>
#include <unordered_map>
#include <vector>

#include "grid/cursor.hpp"
#include "pressure/liquids/spans.hpp"
#include "pressure/masks.hpp"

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
    int body;
    // After findHeads().
    std::int64_t head = 0;  ///< The pressure on its top.
    bool sealed = false;    ///< No open surface is connected to it.
};

class LiquidRuns {
public:
    LiquidRuns(const Grid& grid, MaskCache& masks);

    /// Forgets all runs. No cell may change from here until finish().
    void begin();
    /// Adds all the still liquid that is connected to any in a rectangle.
    void flood(Rect cells);
    void finish();
    /// After finish(): carries pressure from the open surfaces to the runs under roofs.
    void findHeads();
    /// At the bottom of a cell of a run.
    Load pressureIn(int run, int y) const;

    int size() const { return static_cast<int>(spans.size()); }

    // A span's line is its x. `runs` is in the same order.
    std::vector<Span> spans;
    std::vector<Run> runs;
    std::vector<Link> links;

private:
    struct Patch {
        const LiquidColumns* columns;
        std::array<Bits, kChunkSide> taken;
    };

    /// Null if the chunk has no liquid that levels.
    Patch* patch(Point chunk);
    void takeRunsIn(int x, int top, int bottom);
    Span take(int x, int y);
    bool continues(int x, int upperY);
    Cap capOf(int index);
    void findBodies();

    const Grid& grid_;
    MaskCache& masks_;
    /// By rank, so that liquids which share one also share a weight.
    std::array<Load, 256> weights_{};
    std::optional<CellReader> cells_;
    RecentChunks<Patch*> recent_;
    std::unordered_map<Point, Patch, PointHash> patches_;
    std::size_t flooded_ = 0;
};

/// Whether a cell is room for a liquid's surface to move into. A bubble is not: it has to rise.
bool isRoom(CellReader& cells, Point cell);

}  // namespace scree
