#include "liquids/pockets.hpp"

#include <algorithm>
#include <ranges>

namespace scree {

Enclosure& GasPockets::pocketOf(Point gas, CellReader& cells) {
    // Transfers go along one surface at a time, so older pockets are seldom wanted again.
    constexpr std::size_t kMostRemembered = 8;
    for (Enclosure& pocket : std::views::reverse(pockets_)) {
        if (pocket.contains(gas)) return pocket;
    }
    if (pockets_.size() == kMostRemembered) pockets_.erase(pockets_.begin());
    return pockets_.emplace_back(gas, Enclosure::Medium::Gas, cells.limits());
}

bool GasPockets::makeWay(Point gas, Point goal, CellEditor& cells) {
    Enclosure& pocket = pocketOf(gas, cells);
    do {
        if (pocket.contains(goal)) return true;
        while (!pocket.gaps.empty()) {
            const Point gap = pocket.gaps.back();
            pocket.gaps.pop_back();
            const bool empty = cells.rank(gap) == kEmptyRank;
            if (empty) cells.exchange(gas, gap);
            if (cells.get(gap).kind() == kGas) pocket.enter(gap);
            if (empty) return true;
        }
    } while (pocket.grow(cells));
    return false;
}

}  // namespace scree
