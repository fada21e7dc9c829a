#include "liquids/waves.hpp"

#include <cmath>
#include <utility>

#include "base/sorting.hpp"
#include "liquids/outlets.hpp"

namespace scree {
namespace {

constexpr int kCell = 65536;
/// The share of its velocity that water loses in a substep, and that the thickest liquid does.
constexpr float kLeastDamping = 0.0009F;
constexpr float kMostDamping = 0.2F;

/// A step in the surface that starts waves, in cells.
constexpr int kSteep = 3;
/// The vigour at which they end, and how much of it fades in a tick.
constexpr int kCalm = kCell * 5 / 4;
constexpr float kMostVigour = 64;
constexpr int kVigourFade = 96;
/// How far a surface may have moved since it was remembered, or since it was measured.
constexpr int kSurfaceSlack = 12;
/// How far over its planned height a column may be filled, since other cells arrive too.
constexpr int kSurplus = 3;
constexpr int kSpillReach = 24;

float dampingOf(std::span<const PoolColumn> columns, CellReader& cells) {
    const PoolColumn& deepest = *std::ranges::max_element(
        columns, {}, [](const PoolColumn& each) { return each.floor - each.top; });
    const Cell middle = cells.get({deepest.x, std::midpoint(deepest.top, deepest.floor)});
    const float slowness =
        float{kCertain} / static_cast<float>(cells.materials()[middle.id()].spreading.chance);
    return std::min(kLeastDamping * slowness * slowness, kMostDamping);
}

float toCells(std::int32_t length) {
    return static_cast<float>(length) / kCell;
}

std::int32_t toLength(float cells) {
    return static_cast<std::int32_t>(cells * kCell);
}

bool isSteep(std::span<const PoolColumn> columns) {
    return std::ranges::adjacent_find(columns, [](const PoolColumn& a, const PoolColumn& b) {
               const PoolColumn& higher = a.top < b.top ? a : b;
               return std::min(std::max(a.top, b.top), higher.floor) - higher.top >= kSteep;
           }) != columns.end();
}

/// Moves cells between the columns of one pool. Only top cells move, whatever their
/// liquid, so flow down a slope always lowers the energy.
class Surfaces {
public:
    Surfaces(CellEditor& cells, Rolls& rolls, recycled::Vector<LiquidMove>& moves)
        : cells_(cells), rolls_(rolls), moves_(moves) {}

    /// Moves one cell, if there is one and it has room. `inner` lies beside `taker`, in the pool.
    void move(const PoolColumn& giver, const PoolColumn& taker, const PoolColumn& inner, int gain) {
        const std::optional<Point> from = top(giver);
        if (!from) return;
        const std::optional<Point> to =
            taker.spills ? roomInSpill(taker, inner) : room(taker, gain);
        if (!to) return;
        cells_.exchange(*from, *to);
        moves_.push_back({*from, *to});
        if (taker.spills) launch(cells_, *to);
    }

private:
    std::optional<Point> top(const PoolColumn& column) {
        int& y = from_.x == column.x ? from_.y : (from_ = {column.x, column.top}).y;
        while (y < column.floor && cells_.get({column.x, y}).airy()) ++y;
        while (y > column.top - kSurfaceSlack && cells_.get({column.x, y - 1}).stillLiquid()) --y;
        return y < column.floor && cells_.get(from_).stillLiquid() ? std::optional(from_)
                                                                   : std::nullopt;
    }

    /// No higher than the column is meant to rise by `gain`: what is falling into it counts.
    std::optional<Point> room(const PoolColumn& column, int gain) {
        if (to_.x != column.x) {
            to_ = {column.x, column.top - 1};
            highest_ = column.top - gain - kSurplus;
            while (to_.y + 1 < column.floor && cells_.get({to_.x, to_.y + 1}).airy()) ++to_.y;
        }
        for (; to_.y >= highest_; --to_.y) {
            const Cell cell = cells_.get(to_);
            if (cell.airy()) return to_;
            if (cell.kind() != kLiquid && cell.speed() == 0) break;
        }
        return std::nullopt;
    }

    /// `wet` is the column from which the spill comes.
    std::optional<Point> roomInSpill(const PoolColumn& column, const PoolColumn& wet) {
        const int top = wet.run != kNone ? wet.top : column.floor - 2;
        for (int tries = 0; tries < 4 && top < column.floor; ++tries) {
            const Point mouth{column.x, top + static_cast<int>(rolls_.below(column.floor - top))};
            const int reach = std::min(kSpillReach, (mouth.y - top) * 2 / 3 + 1);
            if (const auto cell = findJetCell(cells_, mouth, column.x - wet.x, reach, rolls_))
                return cell;
        }
        return std::nullopt;
    }

    CellEditor& cells_;
    Rolls& rolls_;
    recycled::Vector<LiquidMove>& moves_;
    Point from_{INT_MIN, 0};
    Point to_{INT_MIN, 0};
    int highest_ = 0;
};

}  // namespace

bool Waves::inRange(const WaveMemory& wave) {
    const auto withinACell = [](std::int32_t length) {
        return length >= -kCell && length <= kCell;
    };
    return withinACell(wave.velocity) && withinACell(wave.excess) && wave.vigour >= 0;
}

void Waves::plan(Pools& pools, CellReader& cells, int favoured) {
    next_.clear();
    gains_.assign(pools.columns.size(), 0);
    for (Pool& pool : pools.all) {
        const auto columns = std::span(pools.columns).subspan(pool.first, pool.end - pool.first);
        const std::int32_t vigour = recall(columns);
        pool.wavy = vigour >= kCalm || isSteep(columns);
        if (!pool.wavy) continue;
        describe(columns);
        const float height = water_.advance(dampingOf(columns, cells),
                                            {columns.front().spills, columns.back().spills});
        const auto gains = std::span(gains_).subspan(pool.first, columns.size());
        roundToCells(columns, gains, favoured);
        remember(columns, std::max(vigour, toLength(std::min(height, kMostVigour))), gains);
    }
    const auto place = [](const WaveMemory& each) {
        return std::pair(each.surface.x, each.surface.y);
    };
    if (!std::ranges::is_sorted(next_, {}, place)) stableSort(next_, {}, place);
    memory.swap(next_);
}

std::int32_t Waves::recall(std::span<const PoolColumn> columns) {
    recalled_.clear();
    std::int32_t vigour = 0;
    auto known = std::ranges::lower_bound(memory, columns.front().x, {},
                                          [](const WaveMemory& each) { return each.surface.x; });
    for (const PoolColumn& column : columns) {
        const std::pair highest(column.x, column.top - kSurfaceSlack);
        while (known != memory.end() && std::pair(known->surface.x, known->surface.y) < highest)
            ++known;
        const bool found = known != memory.end() && known->surface.x == column.x &&
                           known->surface.y <= column.floor + 1;
        recalled_.push_back(found ? &*known : nullptr);
        if (found) vigour = std::max(vigour, known->vigour);
    }
    return vigour - vigour / kVigourFade;
}

void Waves::describe(std::span<const PoolColumn> columns) {
    water_.reset(columns.size());
    const auto heightOf = [&](int y) { return static_cast<float>(columns.front().top - y); };
    for (std::size_t index = 0; index < columns.size(); ++index) {
        const PoolColumn& column = columns[index];
        const WaveMemory* known = recalled_[index];
        water_.level[index] = heightOf(column.top);
        if (known == nullptr) continue;
        water_.level[index] =
            std::max(water_.level[index] + toCells(known->excess), heightOf(column.floor));
        if (index + 1 < columns.size()) water_.velocity[index + 1] = toCells(known->velocity);
    }
    for (std::size_t side = 1; side < columns.size(); ++side) {
        const PoolColumn& left = columns[side - 1];
        const PoolColumn& right = columns[side];
        const int sill = std::min(left.floor, right.floor);
        water_.sill[side] = heightOf(sill);
        // A film one cell thick does not push itself along, or drops would skate about for ever.
        const bool film =
            std::max(left.top, right.top) >= sill && sill - std::min(left.top, right.top) == 1;
        water_.driven[side] = film ? 0 : 1;
    }
}

/// Every level is rounded down, and the cells left over go to the columns that were nearest to the
/// next. Unlike rounding each flow, this leaves a smooth surface smooth. Leaves the excess in
/// `level`.
void Waves::roundToCells(std::span<const PoolColumn> columns, std::span<int> gains, int favoured) {
    fractions_.clear();
    int spare = 0;
    for (int index = 0; index < std::ssize(columns); ++index) {
        float& level = water_.level[index];
        const int lowest = columns.front().top - columns[index].floor;
        const int whole =
            lowest + static_cast<int>(std::max(level - static_cast<float>(lowest), 0.0F));
        gains[index] = whole - (columns.front().top - columns[index].top);
        spare -= gains[index];
        level = std::max(level - static_cast<float>(whole), 0.0F);
        if (level > 0) fractions_.emplace_back(level, index * favoured);
    }
    const auto raised =
        fractions_.begin() + std::clamp<std::ptrdiff_t>(spare, 0, std::ssize(fractions_));
    std::ranges::nth_element(fractions_, raised, std::greater());
    for (auto each = fractions_.begin(); each != raised; ++each) {
        ++gains[each->second * favoured];
        water_.level[each->second * favoured] -= 1;
    }
}

void Waves::remember(std::span<const PoolColumn> columns, std::int32_t vigour,
                     std::span<const int> gains) {
    for (std::size_t index = 0; index < columns.size(); ++index) {
        const PoolColumn& column = columns[index];
        next_.push_back({{column.x, column.spills ? column.top : column.top - gains[index]},
                         toLength(water_.velocity[index + 1]),
                         toLength(water_.level[index]),
                         vigour});
    }
}

// Only the net change of each column is carried out, by pairing losses with gains in order.
void Waves::apply(const Pools& pools, CellEditor& cells, Rolls& rolls,
                  recycled::Vector<LiquidMove>& moves) {
    for (const Pool& pool : pools.all) {
        if (!pool.wavy) continue;
        Surfaces surfaces(cells, rolls, moves);
        for (int giver = pool.first, taker = pool.first;; ++gains_[giver], --gains_[taker]) {
            while (giver < pool.end && gains_[giver] >= 0) ++giver;
            while (taker < pool.end && gains_[taker] <= 0) ++taker;
            if (giver == pool.end || taker == pool.end) break;
            const int inner = taker == pool.first ? taker + 1 : taker - 1;
            surfaces.move(pools.columns[giver], pools.columns[taker], pools.columns[inner],
                          gains_[taker]);
        }
    }
}

}  // namespace scree
