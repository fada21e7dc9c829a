#include "materials/ranks.hpp"

#include <algorithm>

#include "materials/cell.hpp"

namespace scree {
namespace {

/// The lowest density of each group, when no group spans more than `ratio`.
std::vector<double> groupWithin(const std::vector<double>& sorted, double ratio) {
    std::vector<double> floors;
    for (const double density : sorted) {
        if (floors.empty() || density > floors.back() * ratio) floors.push_back(density);
    }
    return floors;
}

std::vector<double> groupInto(std::vector<double> densities, std::size_t groups) {
    std::ranges::sort(densities);
    std::vector<double> floors = groupWithin(densities, 1);
    for (double slack = 1e-4; floors.size() > groups; slack *= 1.1)
        floors = groupWithin(densities, 1 + slack);
    return floors;
}

template <class Predicate>
void assignRanks(const MaterialSet& set, Predicate chosen, int first, int last,
                 std::vector<std::uint8_t>& ranks) {
    std::vector<double> densities;
    for (const MaterialDef& def : set.materials) {
        if (chosen(def.state)) densities.push_back(def.density);
    }
    const std::vector<double> floors = groupInto(std::move(densities), last - first + 1);
    for (std::size_t index = 0; index < set.materials.size(); ++index) {
        const MaterialDef& def = set.materials[index];
        if (!chosen(def.state)) continue;
        const auto group = std::ranges::upper_bound(floors, def.density) - floors.begin() - 1;
        ranks[index + 1] = static_cast<std::uint8_t>(first + group);
    }
}

}  // namespace

std::vector<std::uint8_t> rankByDensity(const MaterialSet& set) {
    std::vector<std::uint8_t> ranks(set.materials.size() + 1, kEmptyRank);
    const auto rises = [](State state) { return state == State::Gas; };
    const auto falls = [](State state) { return state != State::Gas; };
    assignRanks(set, rises, kEmptyRank + 1, kLastGasRank, ranks);
    assignRanks(set, falls, kLastGasRank + 1, kSolidRank - 1, ranks);
    return ranks;
}

}  // namespace scree
