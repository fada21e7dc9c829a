// The Bug algorithm: go straight up, and follow the edge of whatever is in the way until it is
// higher than before. A walk that comes full circle is in sealed liquid.
//
// Walks from different cells soon join, so their stretches are kept as shortcuts, and a reading
// costs the chunks on its way instead of the cells. A leg follows an edge through one chunk, which
// serves a flat roof. An ascent gains height through one chunk, which serves a sloping one.
#include "liquids/gauge.hpp"

#include <algorithm>
#include <optional>
#include <vector>

#include "grid/fingerprint.hpp"
#include "liquids/tuning.hpp"

namespace scree {
namespace {

constexpr Point kUpwards{0, -1};

/// All that decides how a walk goes on. An ascent has no hand and no way.
struct Stance {
    Point cell;
    Point way;
    int hand = 0;  ///< 1 or -1: the side on which it keeps the edge of the liquid.

    bool operator==(const Stance&) const = default;
};

struct Stretch {
    explicit Stretch(const Stance& start = {})
        : end(start), trod{start.cell.x, start.cell.y, 1, 1} {}

    void append(const Stretch& next) {
        end = next.end;
        trod = unite(trod, next.trod);
        head += next.head;
        steps += next.steps;
        last = next.last;
    }

    Stance end;
    Rect trod;              ///< Bounds its cells.
    std::int64_t head = 0;  ///< By how much the pressure is less at its end than at its start.
    std::int64_t steps = 0;
    bool last = false;  ///< It ends at a surface, or at the top of sealed liquid.
};

/// The chunks that hold all that a stretch has looked at.
Rect chunksSeenBy(const Stretch& stretch) {
    const Rect near = grow(stretch.trod, 1);
    constexpr int kAbove = grid_tuning::kLargestBubble;
    return chunksUnder({near.x, near.y - kAbove, near.width, near.height + kAbove});
}

}  // namespace

/// It is direct-mapped: a stretch may take another's place.
struct Gauge::Shortcuts {
    struct Slot {
        std::optional<Stance> start;
        std::uint64_t fingerprint = 0;
        Stretch stretch;
    };

    const Stretch* find(const Grid& grid, const Stance& start) {
        const Slot& slot = slotOf(start);
        const bool holds = slot.start == start &&
                           slot.fingerprint == fingerprintOf(grid, chunksSeenBy(slot.stretch));
        return holds ? &slot.stretch : nullptr;
    }

    void keep(const Grid& grid, const Stance& start, const Stretch& stretch) {
        const Rect chunks = chunksSeenBy(stretch);
        if (area(chunks) <= liquid_tuning::kWidestShortcut)
            slotOf(start) = {start, fingerprintOf(grid, chunks), stretch};
    }

    Slot& slotOf(const Stance& start) {
        const int facing = 9 * start.hand + 3 * start.way.y + start.way.x;
        return slots[mix64(packPoint(start.cell) + kGolden64 * facing) % liquid_tuning::kShortcuts];
    }

    std::vector<Slot> slots = std::vector<Slot>(liquid_tuning::kShortcuts);
};

class Gauge::Search {
public:
    explicit Search(Gauge& gauge) : gauge_(gauge), cells_(gauge.grid_) {}

    /// The whole way from a cell to where its pressure is nothing.
    Stretch from(Point cell) {
        Stretch way = climb(cell);
        if (way.last) return way;
        if (!gauge_.shortcuts_) gauge_.shortcuts_ = std::make_unique<Shortcuts>();
        // The first rise already leads to one of the few cells at which walks join.
        for (int rises = 1; !way.last; rises = kChunkSide) way.append(ascend(way.end.cell, rises));
        return way;
    }

private:
    bool isSurface(Point cell) {
        const Cell over = cells_.get(cell + kUpwards);
        return over.airy() ? isRoom(cells_, cell + kUpwards) : over.speed() > 0;
    }

    /// Straight up, to a surface or a roof.
    Stretch climb(Point start) {
        Point cell = start;
        std::int64_t head = 0;
        for (Cell over; (over = cells_.get(cell + kUpwards)).stillLiquid();) {
            const Point next = cell + kUpwards;
            const int rise = cells_.isUniform(chunkOf(next)) ? (next.y & kChunkLast) + 1 : 1;
            head += std::int64_t{rise} * gauge_.weights_[over.rank];
            cell.y -= rise;
        }
        Stretch made({cell});
        made.trod.height += start.y - cell.y;
        made.head = head;
        made.last = isSurface(cell);
        return made;
    }

    /// From a cell under a roof to a surface, to a roof in another chunk, or past `rises` roofs.
    Stretch ascend(Point start, int rises) {
        if (const Stretch* known = gauge_.shortcuts_->find(gauge_.grid_, {start})) return *known;
        Stretch made({start});
        while (!made.last && chunkOf(made.end.cell) == chunkOf(start) && rises-- > 0) {
            made.append(findWayUp(made.end.cell));
            if (!made.last) made.append(climb(made.end.cell));
        }
        gauge_.shortcuts_->keep(gauge_.grid_, {start}, made);
        return made;
    }

    /// Follows the roof over `top` both ways, to the nearer surface or cell that is higher. If
    /// there is neither, it ends where it began.
    Stretch findWayUp(Point top) {
        std::array walks{Stretch({top, {1, 0}, 1}), Stretch({top, {-1, 0}, -1})};
        std::array<std::optional<Stance>, 2> laps;
        for (bool open = true;;) {
            const int behind = walks[0].steps <= walks[1].steps ? 0 : 1;
            Stretch& walk = walks[behind];
            if (!open || walk.last || walk.end.cell.y < top.y) {
                Stretch found = open ? walk : Stretch({top});
                found.trod = unite(walks[0].trod, walks[1].trod);
                found.last |= !open;
                return found;
            }
            if (walk.steps < liquid_tuning::kStepsBeforeShortcuts) {
                open = step(walk);
                continue;
            }
            walk.append(followLeg(walk.end, top.y));
            open = laps[behind] != walk.end;
            if (!laps[behind]) laps[behind] = walk.end;
        }
    }

    /// Along an edge to a surface, to another chunk, to above the row `ceiling`, or full circle.
    Stretch followLeg(const Stance& start, int ceiling) {
        const Stretch* known = gauge_.shortcuts_->find(gauge_.grid_, start);
        if (known != nullptr && known->trod.y >= ceiling) return *known;
        Stretch leg(start);
        do {
            step(leg);
            if (leg.end.cell.y < ceiling) return leg;
        } while (!leg.last && chunkOf(leg.end.cell) == chunkOf(start.cell) && leg.end != start);
        gauge_.shortcuts_->keep(gauge_.grid_, start, leg);
        return leg;
    }

    /// Returns false if there is no way to go.
    bool step(Stretch& walk) {
        const Point cell = walk.end.cell;
        const auto turned = [](Point way, int by) { return Point{-way.y * by, way.x * by}; };
        Point way = turned(walk.end.way, -walk.end.hand);
        for (int turns = 0; !cells_.get(cell + way).stillLiquid();) {
            if (++turns == 4) return false;
            way = turned(way, walk.end.hand);
        }
        const Point next = cell + way;
        if (way.y != 0)
            walk.head -=
                std::int64_t{way.y} * gauge_.weights_[cells_.rank(way.y < 0 ? next : cell)];
        walk.end.cell = next;
        walk.end.way = way;
        walk.trod = unite(walk.trod, {next.x, next.y, 1, 1});
        ++walk.steps;
        walk.last = isSurface(next);
        return true;
    }

    Gauge& gauge_;
    CellReader cells_;
};

Gauge::Gauge(const Grid& grid, const LiquidRuns::Weights& weights)
    : grid_(grid), weights_(weights) {}

Gauge::~Gauge() = default;

Load Gauge::read(Point cell) {
    const Load own = weights_[grid_.get(cell).rank];
    const std::int64_t head = Search(*this).from(cell).head;
    return static_cast<Load>(std::clamp<std::int64_t>(head, 0, kMaxLoad - own) + own);
}

}  // namespace scree
