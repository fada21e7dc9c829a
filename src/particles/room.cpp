#include "particles/burial.hpp"

#include <algorithm>
#include <climits>

namespace scree {
namespace {

/// For so few cells, a look straight up is worth trying before a search.
constexpr std::size_t kMostInAColumn = 3;
constexpr int kLongestRise = 512;
constexpr int kDeepestInSolid = 64;
constexpr int kLongestRoll = 48;
/// Searches give up after this many cells in a row without room.
constexpr std::size_t kLongestSearch = 1 << 17;

}  // namespace

Burial::Outcome Burial::unearth(Point from, recycled::Vector<Matter>& pending, bool searches) {
    if (pending.size() <= kMostInAColumn) riseStraight(from, pending);
    if (pending.empty()) return Outcome::Placed;
    if (!searches || hopeless_.contains(from)) return Outcome::Trapped;
    if (wasted_ >= kLongestSearch) return Outcome::PutOff;
    if (const std::optional<Point> start = leaveSolid(from)) search(*start, pending);
    if (pending.empty()) return Outcome::Placed;
    hopeless_.insert(from);
    searched = unite(searched, grow({from.x, from.y, 1, 1}, kDeepestInSolid));
    return Outcome::Trapped;
}

bool Burial::isRoom(Point cell, Cell mover) {
    const Cell found = cells_.get(cell);
    if (found.empty() || !found.airy() || mover.airy()) return found.empty();
    // The gas of a bubble would have to jump to the surface.
    const Cell cover = cells_.coverOf(cell);
    return !cover.falls() || cover.speed() > 0;
}

void Burial::fill(Point cell, recycled::Vector<Matter>& pending) {
    const Matter placed = pending.back();
    pending.pop_back();
    if (!cells_.get(cell).empty()) pending.emplace_back(cells_.take(cell)).cell.motion = 0;
    cells_.put(cell, placed);
}

/// Many cells that come up in one place would otherwise stand as a tower.
Point Burial::rollDown(Point cell, Cell mover) {
    int side = (++rolled_ & 1) != 0 ? 1 : -1;
    for (int step = 0; step < kLongestRoll && mover.falls(); ++step) {
        if (!isRoom({cell.x, cell.y + 1}, mover)) {
            const auto opens = [&] {
                return isRoom({cell.x + side, cell.y}, mover) &&
                       isRoom({cell.x + side, cell.y + 1}, mover);
            };
            if (!opens()) side = -side;
            if (!opens()) break;
            cell.x += side;
        }
        ++cell.y;
    }
    return cell;
}

void Burial::riseStraight(Point from, recycled::Vector<Matter>& pending) {
    for (int height = 0; height < kLongestRise && !pending.empty(); ++height) {
        const Point cell{from.x, from.y - height};
        if (cells_.get(cell).solid()) return;
        if (!isRoom(cell, pending.back().cell)) continue;
        fill(height > 1 ? rollDown(cell, pending.back().cell) : cell, pending);
    }
}

std::optional<Point> Burial::leaveSolid(Point from) {
    if (!cells_.get(from).solid()) return from;
    CellSet seen;
    const Rect within = intersect(grow({from.x, from.y, 1, 1}, kDeepestInSolid), cells_.limits());
    recycled::Vector<Point> queue{from};
    for (std::size_t next = 0; next < queue.size(); ++next) {
        for (const Point side : kSidesUpFirst) {
            const Point cell = queue[next] + side;
            if (!contains(within, cell) || seen.contains(cell)) continue;
            if (!cells_.get(cell).solid()) return cell;
            if (hopeless_.contains(cell)) return std::nullopt;
            seen.insert(cell);
            queue.push_back(cell);
        }
    }
    wasted_ += queue.size();
    return std::nullopt;
}

void Burial::search(Point from, recycled::Vector<Matter>& pending) {
    if (hopeless_.contains(from)) return;
    CellSet seen;
    recycled::Vector<Point> visited;
    std::priority_queue<Lead, recycled::Vector<Lead>> leads;
    std::size_t order = 0;
    // Above the first room all leads are equal, so cells spread into a mound.
    int surface = INT_MAX;
    seen.insert(from);
    leads.push({0, order++, from});
    for (std::size_t vain = 0; !leads.empty() && vain < kLongestSearch; ++vain) {
        const Point cell = leads.top().cell;
        leads.pop();
        visited.push_back(cell);
        while (isRoom(cell, pending.back().cell)) {
            fill(rollDown(cell, pending.back().cell), pending);
            if (pending.empty()) return;
            if (surface == INT_MAX) surface = -cell.y - 1;
            vain = 0;
        }
        for (const Point side : kSidesUpFirst) {
            const Point next = cell + side;
            const Cell found = cells_.get(next);
            if (found.terrain() || seen.contains(next)) continue;
            seen.insert(next);
            leads.push({found.stamped() ? INT_MIN : std::min(-next.y, surface), order++, next});
        }
    }
    wasted_ += visited.size();
    for (const Point cell : visited) searched = unite(searched, grow({cell.x, cell.y, 1, 1}, 1));
    // A gas finds no room in other gas, where anything else would.
    if (pending.back().cell.airy()) return;
    for (const Point cell : visited) hopeless_.insert(cell);
}

}  // namespace scree
