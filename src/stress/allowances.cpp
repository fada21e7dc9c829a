#include "stress/allowances.hpp"

#include <algorithm>

namespace scree {
namespace {

constexpr int kPlaceShift = 3;
constexpr int kPlacesPerSide = kChunkSide >> kPlaceShift;

Point placeOf(Point cell) {
    return {cell.x >> kPlaceShift, cell.y >> kPlaceShift};
}

float stored(double stress) {
    return static_cast<float>(std::min(stress, kHuge / 2));
}

}  // namespace

Allowance Allowances::at(Point cell) const {
    const auto found = places_.find(placeOf(cell));
    return found != places_.end() ? found->second : Allowance{};
}

void Allowances::allowLoad(Point cell, double stress) {
    if (stress > at(cell).load) places_[placeOf(cell)].load = stored(stress);
}

void Allowances::noteFirstStresses(std::span<const std::pair<Point, double>> stresses) {
    recycled::Map<Point, float, TopDown> fresh;
    for (const auto& [cell, stress] : stresses) {
        if (at(cell).own > 0) continue;
        float& most = fresh[placeOf(cell)];
        most = std::max(most, stored(stress));
    }
    for (const auto& [place, stress] : fresh) places_[place].own = stress;
}

void Allowances::forget(Point chunk) {
    const int left = chunk.x * kPlacesPerSide;
    for (int y = chunk.y * kPlacesPerSide; y < (chunk.y + 1) * kPlacesPerSide; ++y)
        places_.erase(places_.lower_bound({left, y}),
                      places_.lower_bound({left + kPlacesPerSide, y}));
}

void Allowances::transfer(Archive& archive) {
    std::vector<std::pair<Point, Allowance>> all(places_.begin(), places_.end());
    archive.list(all, [&](std::pair<Point, Allowance>& each) {
        archive(each.first);
        archive.fields<Allowance>(within(each.second.own, 0, kHuge),
                                  within(each.second.load, 1, kHuge));
    });
    if (archive.loads()) places_ = {all.begin(), all.end()};
}

}  // namespace scree
