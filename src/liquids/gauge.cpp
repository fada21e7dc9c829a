// The pressure in one cell, by the Bug algorithm: go straight up, and follow the edge of whatever
// is in the way until it is higher than before. A walk that comes full circle is in sealed liquid.
#include "liquids/runs.hpp"

namespace scree {
namespace {

constexpr Point kUpwards{0, -1};

bool isSurface(CellReader& cells, Point cell) {
    const Cell over = cells.get(cell + kUpwards);
    return over.airy() ? isRoom(cells, cell + kUpwards) : over.speed() > 0;
}

/// Keeps one hand on the edge of the liquid.
struct Walker {
    /// Returns false if it has no way to go.
    bool step(CellReader& cells, const std::array<Load, 256>& weights) {
        const auto turned = [&](int by) { return Point{-way.y * by, way.x * by}; };
        way = turned(-hand);
        for (int turns = 0; !cells.get(cell + way).stillLiquid(); way = turned(hand)) {
            if (++turns == 4) return false;
        }
        const Point upper = way.y < 0 ? cell + way : cell;
        head -= std::int64_t{way.y} * weights[cells.rank(upper)];
        cell = cell + way;
        return true;
    }

    Point cell;
    std::int64_t head;  ///< By how much the pressure is less here than where the climb began.
    int hand;
    Point way{hand, 0};
};

/// Follows the roof over `top` both ways, to a surface or to a cell that is higher. Returns false
/// if there is neither.
bool findWayUp(Walker& top, CellReader& cells, const std::array<Load, 256>& weights) {
    std::array walkers{Walker{top.cell, top.head, 1}, Walker{top.cell, top.head, -1}};
    std::optional<Walker> first;
    for (;;) {
        for (Walker& each : walkers) {
            if (!each.step(cells, weights)) return false;
            if (each.cell.y >= top.cell.y && !isSurface(cells, each.cell)) continue;
            top = each;
            return true;
        }
        if (first && first->cell == walkers[0].cell && first->way == walkers[0].way) return false;
        if (!first) first = walkers[0];
    }
}

}  // namespace

Load LiquidRuns::gauge(Point cell) const {
    CellReader cells(grid_);
    Walker top{cell, 0, 1};
    do {
        for (Cell over; (over = cells.get(top.cell + kUpwards)).stillLiquid();) {
            const Point next = top.cell + kUpwards;
            const int rise = cells.isUniform(chunkOf(next)) ? (next.y & kChunkLast) + 1 : 1;
            top.head += std::int64_t{rise} * weights_[over.rank];
            top.cell.y -= rise;
        }
    } while (!isSurface(cells, top.cell) && findWayUp(top, cells, weights_));
    return static_cast<Load>(
        std::clamp<std::int64_t>(top.head, 0, kMaxLoad - weights_[cells.rank(cell)]) +
        weights_[cells.rank(cell)]);
}

}  // namespace scree
