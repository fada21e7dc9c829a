#include "streaming/cave/dressing.hpp"

#include <algorithm>
#include <cstdlib>

#include "streaming/cave/basins.hpp"
#include "streaming/cave/climate.hpp"
#include "streaming/cave/noise.hpp"

namespace scree::cave {
namespace {

using enum Material;

/// Cells that stay free between what hangs and what stands, for a character to pass.
constexpr int kHeadroom = 22;
constexpr int kLongestStalactite = 26;
constexpr int kTallestStalagmite = 8;
constexpr int kDeepestSoil = 14;
constexpr int kFullGrowth = kLongestStalactite + kTallestStalagmite;
static_assert(kHeadroom + kFullGrowth <= kSight - kThinnestLedge);

/// A run of open cells in a column.
struct Gap {
    int ceiling = 0;  ///< Its first cell.
    int floor = 0;    ///< The rock under it.

    /// Shortens what grows into it, if it is low.
    int fit(int length) const {
        return length * std::clamp(floor - ceiling - kHeadroom, 0, kFullGrowth) / kFullGrowth;
    }
};

/// One column of a row of spikes, of which each has a slot of 16 columns.
int spikeLength(std::uint64_t seed, Topic topic, Point root, int longest, int chance) {
    Draws draws(seed, topic, root.x >> 4, root.y >> 8);
    if (!draws.percent(chance)) return 0;
    const int length = draws.between(longest / 3, longest);
    // Stalagmites are blunt enough to walk over.
    const int halfWidth = topic == Topic::Stalagmites ? 7 : std::min(7, 3 + length / 5);
    const int tip = draws.between(halfWidth, 15 - halfWidth);
    const int inside = std::max(0, halfWidth - std::abs((root.x & 15) - tip));
    // Hollow flanks, as dripstone has.
    return length * inside * (inside + halfWidth) / (2 * halfWidth * halfWidth);
}

Material dripstoneOf(Biome biome) {
    if (biome == Biome::Frost) return Ice;
    return biome == Biome::Desert ? Sandstone : Stone;
}

Biome biomeAt(std::uint64_t seed, Point cell) {
    return climateAt(seed, cell).biome();
}

void dressCeiling(std::uint64_t seed, Gap gap, Column& column) {
    const Point root{column.x, gap.ceiling};
    const Biome biome = biomeAt(seed, root);
    const int chance = biome == Biome::Lush ? 20 : 42;
    const int spike =
        gap.fit(spikeLength(seed, Topic::Stalactites, root, kLongestStalactite, chance));
    column.paint(root.y, root.y + spike, dripstoneOf(biome));
    if (biome != Biome::Lush || spike > 0) return;
    const int moss = noise(seed, Topic::Growth, root.x, root.y, 6);
    if (moss < 0) return;
    Draws draws(seed, Topic::Growth, root.x, root.y);
    const int vine = draws.percent(30) ? draws.between(4, kLongestStalactite) : 2;
    column.paint(root.y - 2, root.y + gap.fit(vine), Plant);
}

void layTurf(std::uint64_t seed, int floor, Column& column) {
    Draws draws(seed, Topic::Growth, column.x, floor);
    const int blade = draws.between(0, 2);
    const int roots = draws.between(3, 5);
    int rock = 0;
    while (rock < 2 * kDeepestSoil && column.depth(floor + rock) > 0) ++rock;
    // Soil is a powder: it keeps away from every face, and out of thin ledges.
    const int soil = std::min(rock - kDeepestSoil, kDeepestSoil - draws.between(0, 2));
    for (int y = floor; y < floor + soil; ++y)
        column.paint(y, y + 1, column.depth(y) > 4 * kCell ? Soil : Plant);
    column.paint(floor - blade, floor + std::min(roots, rock), Plant);
}

void dressFloor(std::uint64_t seed, Gap gap, Column& column) {
    const Point root{column.x, gap.floor};
    const Biome biome = biomeAt(seed, root);
    if (biome == Biome::Lush) {
        layTurf(seed, gap.floor, column);
        return;
    }
    const int spike = gap.fit(spikeLength(seed, Topic::Stalagmites, root, kTallestStalagmite, 22));
    column.paint(root.y - spike, root.y, dripstoneOf(biome));
}

}  // namespace

void dress(std::uint64_t seed, const Layout& layout, Column& column) {
    const int end = column.bottom() + kSight;
    for (int y = column.top - kSight; y < end;) {
        while (y < end && column.depth(y) > 0) ++y;
        Gap gap{y, y};
        while (y < end && column.depth(y) <= 0) ++y;
        gap.floor = y;
        if (gap.ceiling > column.top - kLongestStalactite && gap.ceiling < column.bottom() + 2)
            dressCeiling(seed, gap, column);
        if (gap.floor > column.top - kDeepestSoil &&
            gap.floor < column.bottom() + kTallestStalagmite &&
            !isAtBasin(layout, {column.x, gap.floor})) {
            dressFloor(seed, gap, column);
        }
    }
}

}  // namespace scree::cave
