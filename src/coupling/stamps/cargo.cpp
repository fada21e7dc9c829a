#include "coupling/stamps/cargo.hpp"

#include <algorithm>
#include <cstdlib>

#include "base/sorting.hpp"

namespace scree {
namespace {

/// A deeper cover is ground that the body lies buried in.
constexpr int kTallestHeap = 96;

/// The cell at which the body's first pixel would show if it were not turned.
Point placeOf(const Body& body, const Frame& frame) {
    // Ties go the way that they do in a stamp.
    constexpr double kHalf = 0.5 - 0x1p-24;
    return cellUnder(frame.toWorld(body.bulk.centre) - body.bulk.centre + Vec2{kHalf, kHalf});
}

}  // namespace

void Cargo::pickUp(const Body& body, const Frame& next) {
    const Stamp& stamp = body.stamp;
    const Point from = placeOf(body, stamp.frame());
    const Point to = placeOf(body, next);
    // Downwards it is left to fall.
    shift_ = {to.x - from.x, std::min(to.y - from.y, 0)};
    if (shift_ == Point{} || std::abs(shift_.x) > 1 || shift_.y < -1) return;
    CellEditor& cells = space_.cells;
    stamp.forEachTop([&](Point top) {
        int height = 0;
        while (height <= kTallestHeap && cells.get({top.x, top.y - height - 1}).kind() == kPowder)
            ++height;
        for (int y = top.y - 1; y >= top.y - height && height <= kTallestHeap; --y) {
            if (cells.get({top.x, y}).speed() > 0) break;
            grains_.push_back({{top.x, y}, cells.take({top.x, y})});
        }
    });
}

void Cargo::putDown() {
    // The leading grains first, so that those behind a blocked one stay too.
    stableSort(grains_, {}, [&](const auto& grain) {
        return std::pair(-shift_.x * grain.cell.x, grain.cell.y);
    });
    CellEditor& cells = space_.cells;
    for (const auto& [cell, matter] : grains_) {
        const std::array places = {cell + shift_, cell + Point{0, shift_.y}, cell,
                                   cell + Point{0, -1}, cell + Point{shift_.x, -1}};
        const auto* free =
            std::ranges::find_if(places, [&](Point place) { return cells.get(place).empty(); });
        const auto* open =
            std::ranges::find_if(places, [&](Point place) { return !cells.get(place).solid(); });
        if (free != places.end()) {
            cells.put(*free, matter);
        } else {
            space_.particles.bury(matter, open != places.end() ? *open : cell);
        }
    }
    grains_.clear();
}

}  // namespace scree
