#include "streaming/cave/basins.hpp"

#include <algorithm>
#include <cstdlib>

#include "streaming/cave/noise.hpp"

namespace scree::cave {
namespace {

using enum Material;

// In cells.
constexpr int kRim = 8;
constexpr int kLiner = 10;
constexpr int kFreeboard = 2;
/// The most by which the rock over a basin is rough, and must be cleared.
constexpr int kRoughness = 7;

/// How far the bed is below the brim.
int bedDepth(std::uint64_t seed, const Chamber& chamber, int x) {
    const Basin& basin = chamber.basin;
    const int share = (x - chamber.floor.x) * kOne / basin.halfWidth;
    const int bowl = std::max(0, kOne - share * share / kOne);
    const int uneven = kOne * 3 / 4 + noise(seed, Topic::Bumps, x, chamber.floor.y, 5) / 4;
    return basin.depth * bowl / kOne * uneven / kOne;
}

/// The height of a dune, whose slope stays well below any powder's.
int duneHeight(const Chamber& chamber, int x) {
    const int halfWidth = chamber.basin.halfWidth;
    const int share = (halfWidth - std::abs(x - chamber.floor.x)) * kOne / halfWidth;
    return ease(share) * (halfWidth / 9) / kOne;
}

void fillBowl(std::uint64_t seed, const Chamber& chamber, Column& column) {
    const Basin& basin = chamber.basin;
    const int brim = chamber.floor.y;
    const int bed = brim + bedDepth(seed, chamber, column.x);
    column.paint(brim - kRoughness, bed, Empty);
    if (basin.filling == Sand || basin.filling == Gravel || basin.filling == Snow) {
        column.paint(brim - duneHeight(chamber, column.x), bed, basin.filling);
        return;
    }
    column.paint(brim + kFreeboard, bed, basin.filling);
    if (basin.filling == Water || basin.filling == Brine)
        column.paint(brim + basin.depth * 5 / 8, bed, Sand);
}

/// A low arch, on piles where they cannot warm up.
void buildBridge(std::uint64_t seed, const Chamber& chamber, Column& column) {
    const Basin& basin = chamber.basin;
    const int dx = std::abs(column.x - chamber.floor.x);
    const int halfSpan = basin.halfWidth + kRim;
    const int arch = (halfSpan * halfSpan - dx * dx) / (halfSpan * 9);
    const int deck = chamber.floor.y - 1 - arch;
    column.paint(deck, deck + (basin.bridge == Wood ? 3 : 4), basin.bridge);
    if (basin.bridge != Wood) return;
    const int fromPile = std::abs(dx % 36 - 18);
    if (fromPile <= 1) {
        column.paint(deck - 2, chamber.floor.y + bedDepth(seed, chamber, column.x) + 3, Wood);
    } else if (fromPile <= 3) {
        column.paint(deck, deck + 7 - fromPile, Wood);
    }
}

}  // namespace

bool isAtBasin(const Layout& layout, Point cell) {
    return std::ranges::any_of(layout.chambers, [cell](const Chamber& chamber) {
        return chamber.basin.halfWidth > 0 &&
               std::abs(cell.x - chamber.floor.x) <= chamber.basin.halfWidth + kRim &&
               std::abs(cell.y - chamber.floor.y) <= 2 * kRoughness;
    });
}

void fillBasins(std::uint64_t seed, const Layout& layout, Column& column) {
    for (const Chamber& chamber : layout.chambers) {
        const Basin& basin = chamber.basin;
        const int beyond = std::abs(column.x - chamber.floor.x) - basin.halfWidth;
        const int brim = chamber.floor.y;
        if (basin.halfWidth == 0 || beyond > kRim || column.bottom() < brim - 32 ||
            column.top > brim + basin.depth + kLiner) {
            continue;
        }
        const int liner = kLiner - std::max(0, beyond);
        column.paint(brim, brim + bedDepth(seed, chamber, column.x) + liner, basin.liner);
        if (beyond < 0) fillBowl(seed, chamber, column);
        if (basin.bridge != Empty) buildBridge(seed, chamber, column);
    }
}

}  // namespace scree::cave
