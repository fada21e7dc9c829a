#include "particles/room.hpp"

#include <algorithm>
#include <cstdlib>
#include <utility>

#include "base/assert.hpp"
#include "particles/tuning.hpp"

namespace scree {
namespace {

/// Rolls a cell down a heap. Many that come up in one place would otherwise stand as a tower.
Point rollDown(Point cell, int side, CellReader& cells) {
    const auto isEmpty = [&](int dx, int dy) {
        return cells.rank({cell.x + dx, cell.y + dy}) == kEmptyRank;
    };
    for (int step = 0; step < kLongestRoll; ++step) {
        if (!isEmpty(0, 1)) {
            if (!isEmpty(side, 0) || !isEmpty(side, 1)) side = -side;
            if (!isEmpty(side, 0) || !isEmpty(side, 1)) break;
            cell.x += side;
        }
        ++cell.y;
    }
    return cell;
}

/// Powder or liquid takes the place of any gas at `cell`, and gas that of any liquid. What was
/// there then goes to the gap.
void putByWayOf(Matter matter, Point cell, Point gap, CellEditor& cells) {
    const bool swaps = cells.get(cell).kind() == (matter.cell.falls() ? kGas : kLiquid);
    if (swaps) cells.exchange(cell, gap);
    cells.put(swaps ? cell : gap, matter);
}

/// The cell at which a full pocket of gas gives way: the highest liquid near the way down from
/// `cell`, so that the pocket's floor stays level. The way goes sideways off any ledge.
Point findFloorOfPocket(Point cell, CellReader& cells) {
    const auto kindAt = [&](int x, int y) { return cells.get({x, y}).kind(); };
    const auto leadsDown = [&](int x) {
        return kindAt(x, cell.y + 1) == kGas || kindAt(x, cell.y + 1) == kLiquid;
    };
    for (; kindAt(cell.x, cell.y) == kGas; ++cell.y) {
        for (const int side : {-1, 1}) {
            int x = cell.x;
            for (int step = 0; step < kWidestLedge && kindAt(x, cell.y) == kGas;
                 ++step, x += side) {
                if (!leadsDown(cell.x) && leadsDown(x)) cell.x = x;
            }
            if (kindAt(x, cell.y) == kLiquid) return {x, cell.y};
        }
    }
    return cell;
}

/// The lower it is, the sooner a gap is filled. Gas fills a ball, and the rest a cone at about the
/// slope at which it would lie: 2 in 3 for powder, and 1 in 16 for liquid.
std::int64_t rankGap(std::uint8_t kind, std::int64_t across, std::int64_t up) {
    if (kind == kGas) return std::abs(across) + std::abs(up);
    return kind == kLiquid ? std::abs(across) + 16 * up : 2 * std::abs(across) + 3 * up;
}

}  // namespace

bool placeNearby(Matter matter, Point cell, int side, CellEditor& cells) {
    SCREE_ASSERT(side == -1 || side == 1);
    Point surface = cell;
    for (int height = 0; height < kLongestRise; ++height) {
        const Point at{cell.x, cell.y - height};
        const std::uint8_t rank = cells.rank(at);
        if (rank == kSolidRank || (rank > kLastGasRank && !matter.cell.falls())) break;
        if (rank > kLastGasRank) surface.y = at.y - 1;
        if (rank != kEmptyRank) continue;
        const bool rolls = height > 1 && surface == at && matter.cell.falls();
        putByWayOf(matter, surface, rolls ? rollDown(at, side, cells) : at, cells);
        return true;
    }
    return false;
}

std::optional<Point> findWayOut(Point cell, CellReader& cells) {
    // Once on the inside of a body, terrain is a wall like any other.
    const bool inBody = cells.get(cell).stamped();
    std::array<bool, kSidesUpFirst.size()> closed{};
    for (int depth = 1; depth <= kDeepestInSolid; ++depth) {
        for (std::size_t way = 0; way < closed.size(); ++way) {
            if (closed[way]) continue;
            const Point side = kSidesUpFirst[way];
            const Point at{cell.x + side.x * depth, cell.y + side.y * depth};
            const Cell found = cells.get(at);
            if (!found.solid()) return at;
            closed[way] = found.barrier() || (inBody && found.terrain());
        }
    }
    return std::nullopt;
}

bool isFleeting(Cell cell, const MaterialTable& materials) {
    if (cell.kind() != kGas) return false;
    MaterialId material = cell.id();
    for (int link = 0; link < kLongestDecayChain && material != kEmpty; ++link) {
        if (materials[material].decay.chance == 0) return false;
        material = materials[material].decay.into;
    }
    return material == kEmpty;
}

std::optional<Point> Filler::findGapInPocket(Point from, Point preferred) {
    if (!pocket_ || !pocket_->contains(from))
        pocket_.emplace(from, Enclosure::Medium::Gas, cells_.limits());
    recycled::Vector<Point>& gaps = pocket_->gaps;
    do {
        while (!gaps.empty() && cells_.rank(gaps.back()) != kEmptyRank) {
            pocket_->enter(gaps.back());
            gaps.pop_back();
        }
    } while (gaps.empty() && pocket_->grow(cells_));
    if (gaps.empty()) return std::nullopt;
    const bool borders = std::ranges::any_of(
        kSidesUpFirst, [&](Point side) { return pocket_->contains(preferred + side); });
    return borders ? preferred : gaps.back();
}

std::size_t Filler::fill(Point from, recycled::Vector<Matter>& pile) {
    std::size_t placed = 0;
    for (; !pile.empty(); pile.pop_back(), ++placed) {
        std::optional<Point> gap = nextGap(pile.back().cell);
        if (!gap) break;
        Point entry = from;
        bool inPocket = false;
        // Gas does not jump through liquid. If its pocket is full, it pushes the liquid down.
        if (cells_.get(from).kind() == kGas) {
            if (const std::optional<Point> own = findGapInPocket(from, *gap)) {
                offer(*std::exchange(gap, own));
                inPocket = true;
            } else {
                entry = findFloorOfPocket(from, cells_);
            }
        }
        putByWayOf(pile.back(), entry, *gap, cells_);
        if (inPocket) {
            pocket_->enter(*gap);
            pocket_->grow(cells_);
        }
        enclosure_.enter(*gap);
        for (const Point side : kSidesUpFirst) {
            if (cells_.rank(*gap + side) == kEmptyRank) offer(*gap + side);
        }
    }
    return placed;
}

std::optional<Point> Filler::nextGap(Cell mover) {
    recycled::Vector<Point>& found = enclosure_.gaps;
    if (leads_.empty() && !found.empty()) {
        focus_ = std::ranges::min(found, {}, [&](Point gap) {
            return std::abs(std::int64_t{gap.x} - source_.x) +
                   std::abs(std::int64_t{gap.y} - source_.y);
        });
        kind_ = mover.kind();
    }
    for (const Point gap : found) offer(gap);
    found.clear();
    while (!leads_.empty()) {
        const Point gap{static_cast<int>(leads_.top()[2]), static_cast<int>(-leads_.top()[1])};
        leads_.pop();
        if (cells_.rank(gap) == kEmptyRank) return gap;
    }
    return std::nullopt;
}

void Filler::offer(Point gap) {
    const std::int64_t across = std::int64_t{gap.x} - focus_.x;
    leads_.push({rankGap(kind_, across, std::int64_t{focus_.y} - gap.y), -gap.y, gap.x});
}

}  // namespace scree
