#include "pressure/liquids/waves.hpp"

#include <cmath>
#include <cstdlib>

#include "pressure/liquids/outlets.hpp"

namespace scree {
namespace {

constexpr std::int64_t kCell = 65536;
constexpr int kSubsteps = 4;
/// Per substep. Any faster and a column could lose more than it holds.
constexpr std::int64_t kTopVelocity = kCell / 2;
/// Waves feel this share of gravity, which keeps deep water stable at four substeps.
constexpr double kGravityShare = 0.5;
/// The share of its velocity, in 1/kCell, that water loses in a substep; and the thickest liquid.
constexpr int kLeastDamping = 150;
constexpr int kMostDamping = 40000;

/// A step in the surface that starts waves, in cells.
constexpr int kSteep = 3;
/// The vigour at which they end, and how much of it fades in a tick.
constexpr std::int64_t kCalm = kCell / 96;
constexpr int kVigourFade = 96;
/// How far a surface may have moved since it was remembered, or since it was measured.
constexpr int kSurfaceSlack = 12;
constexpr int kSpillReach = 7;

int dampingOf(const Material& liquid) {
    const std::int64_t slowness = std::int64_t{kLeastDamping} * kCertain / liquid.spreading.chance;
    return static_cast<int>(
        std::min<std::int64_t>(slowness * kCertain / liquid.spreading.chance, kMostDamping));
}

bool isSteep(std::span<const PoolColumn> columns) {
    return std::ranges::adjacent_find(columns, [](const PoolColumn& a, const PoolColumn& b) {
               const PoolColumn& higher = a.top < b.top ? a : b;
               return std::min(std::max(a.top, b.top), higher.floor) - higher.top >= kSteep;
           }) != columns.end();
}

bool isStill(Cell cell) {
    return cell.kind() == kLiquid && cell.speed() == 0;
}

/// Takes cells from, and adds them to, the columns of one pool.
class Mover {
public:
    Mover(const LiquidRuns& liquid, CellEditor& cells, Rolls& rolls)
        : liquid_(liquid), cells_(cells), rolls_(rolls) {}

    std::optional<Point> top(const PoolColumn& column) {
        int& y = from_.x == column.x ? from_.y : (from_ = {column.x, column.top}).y;
        while (y < column.floor && cells_.get({column.x, y}).airy()) ++y;
        while (y > column.top - kSurfaceSlack && isStill(cells_.get({column.x, y - 1}))) --y;
        return y < column.floor && isStill(cells_.get(from_)) ? std::optional(from_) : std::nullopt;
    }

    /// `wet` is the column from which a spill comes.
    std::optional<Point> room(const PoolColumn& column, const PoolColumn& wet) {
        if (column.spills) {
            const int depth = column.floor - wet.top;
            for (int tries = 0; tries < 4 && depth > 0; ++tries) {
                const Point mouth{column.x, wet.top + static_cast<int>(rolls_.below(depth))};
                const int reach = std::min(kSpillReach, (mouth.y - wet.top) / 2 + 1);
                if (const auto cell = findJetCell(cells_, mouth, column.x - wet.x, reach, rolls_))
                    return cell;
            }
            return std::nullopt;
        }
        int& y = to_.x == column.x ? to_.y : (to_ = {column.x, column.top - 1}).y;
        while (isStill(cells_.get({column.x, y}))) --y;
        while (y + 1 < column.floor && cells_.get({column.x, y + 1}).airy()) ++y;
        return cells_.get(to_).airy() ? std::optional(to_) : std::nullopt;
    }

    void move(const PoolColumn& giver, Point from, const PoolColumn& taker, Point to) {
        // The deepest layer flows, and a film of another liquid rides on it.
        const Point deep{from.x, std::max(from.y, liquid_.spans[thickestRun(giver.run)].first +
                                                      from.y - giver.top)};
        if (deep.y > from.y && deep.y < giver.floor && isStill(cells_.get(deep)))
            cells_.exchange(from, deep);
        cells_.exchange(from, to);
        if (taker.spills) return launch(cells_, to);
        const std::uint8_t rank = cells_.get(to).rank;
        Point under = to;
        const auto lighter = [&](Cell cell) { return isStill(cell) && cell.rank < rank; };
        while (lighter(cells_.get({to.x, under.y + 1}))) ++under.y;
        if (under != to) cells_.exchange(to, under);
    }

private:
    int thickestRun(int run) const {
        int thickest = run;
        while (++run < liquid_.size() && liquid_.runs[run].cap == Cap::Liquid) {
            if (liquid_.spans[run].length() > liquid_.spans[thickest].length()) thickest = run;
        }
        return thickest;
    }

    const LiquidRuns& liquid_;
    CellEditor& cells_;
    Rolls& rolls_;
    Point from_{INT_MIN, 0};
    Point to_{INT_MIN, 0};
};

}  // namespace

Waves::Waves(double gravity) {
    constexpr double kSubstepsPerSecond = kTicksPerSecond * kSubsteps;
    pull_ = std::max(1L, std::lround(gravity * kGravityShare * kCell /
                                     (kSubstepsPerSecond * kSubstepsPerSecond)));
    // Deeper water would carry a wave more than 0.7 cells in a substep.
    deepest_ = kCell / 2 * kCell / pull_;
}

bool Waves::inRange(const WaveMemory& wave) {
    const auto within = [](std::int64_t value, std::int64_t limit) {
        return std::abs(value) <= limit;
    };
    return within(wave.velocity, kTopVelocity) && within(wave.vigour, kTopVelocity) &&
           within(wave.carried, kCell);
}

void Waves::plan(Pools& pools, CellReader& cells) {
    next_.clear();
    gains_.assign(pools.columns.size(), 0);
    for (Pool& pool : pools.all) {
        const auto columns = std::span(pools.columns).subspan(pool.first, pool.end - pool.first);
        const PoolColumn& deepest = *std::ranges::max_element(
            columns, {}, [](const PoolColumn& each) { return each.floor - each.top; });
        const Cell middle = cells.get({deepest.x, std::midpoint(deepest.top, deepest.floor)});
        pool.wavy = planPool(columns, dampingOf(cells.materials()[middle.id()]),
                             std::span(gains_).subspan(pool.first, columns.size()));
    }
    const auto place = [](const WaveMemory& each) {
        return std::pair(each.surface.x, each.surface.y);
    };
    if (!std::ranges::is_sorted(next_, {}, place)) std::ranges::stable_sort(next_, {}, place);
    memory.swap(next_);
}

/// `hint` is where to begin looking, and only moves on.
const WaveMemory* Waves::recall(const PoolColumn& column, std::size_t& hint) const {
    const std::pair highest(column.x, column.top - kSurfaceSlack);
    while (hint < memory.size() &&
           std::pair(memory[hint].surface.x, memory[hint].surface.y) < highest)
        ++hint;
    const bool found =
        hint < memory.size() && memory[hint].surface.x == column.x &&
        memory[hint].surface.y <= std::min(column.floor + 1, column.top + kSurfaceSlack);
    return found ? &memory[hint] : nullptr;
}

bool Waves::planPool(std::span<const PoolColumn> columns, int damping, std::span<int> gains) {
    std::size_t hint =
        std::ranges::lower_bound(memory, columns.front().x, {},
                                 [](const WaveMemory& each) { return each.surface.x; }) -
        memory.begin();
    std::int64_t vigour = 0;
    lanes_.assign(columns.size(), {});
    for (std::size_t index = 0; index < columns.size(); ++index) {
        Lane& lane = lanes_[index];
        lane.level -= columns[index].top * kCell;
        const WaveMemory* known = recall(columns[index], hint);
        if (known != nullptr) vigour = std::max<std::int64_t>(vigour, known->vigour);
        if (index + 1 == columns.size()) break;
        const PoolColumn& left = columns[index];
        const PoolColumn& right = columns[index + 1];
        const int sill = std::min(left.floor, right.floor);
        lane.sill = -sill * kCell;
        // A film one cell thick stays where it is, or drops would skate about for ever.
        lane.stuck =
            std::max(left.top, right.top) >= sill && sill - std::min(left.top, right.top) == 1;
        if (known == nullptr || lane.stuck) continue;
        lane.velocity = known->velocity;
        lane.carried = known->carried;
        lane.level -= lane.carried;
        lanes_[index + 1].level += lane.carried;
    }
    vigour -= vigour / kVigourFade;
    if (vigour < kCalm && !isSteep(columns)) return false;

    for (int step = 0; step < kSubsteps; ++step)
        vigour = std::max(vigour, substep(columns, damping));
    for (std::size_t index = 0; index < columns.size(); ++index) {
        Lane& lane = lanes_[index];
        const auto whole =
            static_cast<int>((lane.carried + (lane.carried < 0 ? -kCell : kCell) / 2) / kCell);
        lane.carried -= whole * kCell;
        gains[index] -= whole;
        if (whole != 0) gains[index + 1] += whole;
        const PoolColumn& column = columns[index];
        next_.push_back({{column.x, column.spills ? column.top : column.top - gains[index]},
                         static_cast<std::int32_t>(lane.velocity),
                         static_cast<std::int32_t>(lane.carried),
                         static_cast<std::int32_t>(vigour)});
    }
    return true;
}

/// Returns the top speed.
std::int64_t Waves::substep(std::span<const PoolColumn> columns, int damping) {
    const std::size_t last = lanes_.size() - 1;
    for (const std::size_t end : {std::size_t{0}, last}) {
        if (columns[end].spills) lanes_[end].level = -columns[end].top * kCell;
    }
    std::int64_t fastest = 0;
    std::int64_t behind = 0;
    std::int64_t arriving = 0;
    for (std::size_t index = 0; index < last; ++index) {
        Lane& lane = lanes_[index];
        const Lane& ahead = lanes_[index + 1];
        const std::int64_t old = lane.velocity;
        const std::int64_t carriedAlong = old * (old > 0 ? old - behind : ahead.velocity - old);
        const std::int64_t change =
            (pull_ * (lane.level - ahead.level) - carriedAlong - old * damping) / kCell;
        const std::int64_t evening = (behind + ahead.velocity - 2 * old) / 8;
        const std::int64_t velocity =
            std::clamp(old + change + evening, -kTopVelocity, kTopVelocity);
        const std::int64_t depth =
            std::min((velocity > 0 ? lane.level : ahead.level) - lane.sill, deepest_);
        lane.velocity = depth > 0 && !lane.stuck ? velocity : 0;
        const std::int64_t flow = lane.velocity * depth / kCell;
        lane.carried += flow;
        lane.level += arriving - flow;
        arriving = flow;
        behind = old;
        fastest = std::max(fastest, std::abs(lane.velocity));
    }
    lanes_[last].level += arriving;
    return fastest;
}

// Only the net change of each column is carried out, by pairing losses with gains in order.
void Waves::apply(const Pools& pools, const LiquidRuns& liquid, CellEditor& cells, Rolls& rolls) {
    for (const Pool& pool : pools.all) {
        if (!pool.wavy) continue;
        Mover mover(liquid, cells, rolls);
        for (int giver = pool.first, taker = pool.first;;) {
            while (giver < pool.end && gains_[giver] >= 0) ++giver;
            while (taker < pool.end && gains_[taker] <= 0) ++taker;
            if (giver == pool.end || taker == pool.end) break;
            const PoolColumn& wet = pools.columns[taker == pool.first ? taker + 1 : taker - 1];
            const std::optional<Point> from = mover.top(pools.columns[giver]);
            const std::optional<Point> to =
                from ? mover.room(pools.columns[taker], wet) : std::nullopt;
            if (to) mover.move(pools.columns[giver], *from, pools.columns[taker], *to);
            if (!from || to) ++gains_[giver];
            if (from) --gains_[taker];
        }
    }
}

}  // namespace scree
