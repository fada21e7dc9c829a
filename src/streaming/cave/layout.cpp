#include "streaming/cave/layout.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>

#include "streaming/cave/climate.hpp"
#include "streaming/cave/noise.hpp"

namespace scree::cave {
namespace {

constexpr int kPitchX = 448;
constexpr int kPitchY = 224;
constexpr int kDeepestBasin = 64;
/// cells. Under deeper snow and its dune, the load would turn the snow to ice.
constexpr int kDeepestSnow = 38;
constexpr int kHomeFloor = 24;
/// Between a basin and its chamber's wall.
constexpr int kShore = 36;
/// A bound on how far anything acts beyond its plain outline, by bends, lobes and fading.
constexpr int kReach = 192;

/// A point of the lattice.
struct Site {
    Point floor;
    int halfWidth = 0;
    int basinDepth = 0;
    bool home = false;
};

/// Every other column of sites lies half a pitch lower, and all stray, so that no rows show.
int columnShift(std::uint64_t seed, int column) {
    if (column == 0) return 0;
    return (column & 1) * kPitchY / 2 + Draws(seed, Topic::Column, column, 0).between(-45, 45);
}

Site siteAt(std::uint64_t seed, int column, int row) {
    if (column == 0 && row == 0) return {{0, kHomeFloor}, 120, 14, true};
    Draws draws(seed, Topic::Place, column, row);
    Site site;
    site.halfWidth = draws.between(64, 168);
    // Small chambers stray farther, and all leave room for a ramp.
    const int stray = 172 - site.halfWidth;
    site.floor.x = column * kPitchX + draws.between(-stray, stray);
    site.floor.y = row * kPitchY + kHomeFloor + columnShift(seed, column) + draws.between(-40, 40);
    if (site.halfWidth > 84 && draws.percent(75)) {
        site.basinDepth =
            std::min(kDeepestBasin, (site.halfWidth - kShore) * draws.between(40, 70) / 100);
    }
    return site;
}

Basin basinOf(const Site& site, Biome biome, Draws& draws) {
    using enum Material;
    // In the order of Biome.
    static constexpr std::array<std::array<Material, 6>, 5> kFillings = {{
        {Water, Water, Water, Oil, Gravel, Sand},
        {Water, Water, Water, Water, Water, Sand},
        {Sand, Sand, Sand, Oil, Brine, Brine},
        {Ice, Ice, Snow, Snow, Snow, Water},
        // Lava keeps its chunks awake for about 25 s, while it warms its liner.
        {Lava, Lava, Oil, Gravel, Gravel, Gravel},
    }};
    Basin basin{site.halfWidth - kShore, site.basinDepth, Sand};
    if (biome == Biome::Desert) basin.liner = Sandstone;
    if (site.home) return basin;
    basin.filling = kFillings[static_cast<int>(biome)][draws.between(0, 5)];
    if (basin.filling == Snow) basin.depth = std::min(basin.depth, kDeepestSnow);
    if (basin.filling == Lava) {
        basin.liner = Stone;
        if (draws.percent(60)) basin.bridge = Brick;
    } else if (basin.filling == Water && draws.percent(35)) {
        basin.bridge = Wood;
    }
    return basin;
}

Chamber chamberAt(std::uint64_t seed, int column, int row, const Site& site) {
    Draws draws(seed, Topic::Chamber, column, row);
    const Site above = siteAt(seed, column, row - 1);
    const int room = site.floor.y - above.floor.y;
    Chamber chamber{site.floor, site.halfWidth};
    chamber.tilt = draws.between(-400, 400);
    if (above.basinDepth == 0 && site.halfWidth > 100 && draws.percent(60)) {
        chamber.height = room + 36;  // Two chambers make one great cavern.
    } else {
        const int most = std::min(room - above.basinDepth - 64, site.halfWidth);
        chamber.height = std::max(44, most * draws.between(75, 100) / 100);
    }
    if (site.basinDepth > 0)
        chamber.basin = basinOf(site, climateAt(seed, site.floor).biome(), draws);
    return chamber;
}

Tunnel tunnelBetween(std::uint64_t seed, const Site& left, const Site& right) {
    const auto level = [](const Site& site) {
        return site.basinDepth > 0 ? site.halfWidth - 8 : 24;
    };
    const std::uint64_t own = hash(seed, Topic::Bends, left.floor.x, left.floor.y + right.floor.y);
    return {.from = left.floor,
            .to = right.floor,
            .rampStart = left.floor.x + level(left),
            .rampEnd = right.floor.x - level(right),
            .radius = 15 + static_cast<int>(own % 8),
            .seed = own};
}

bool isNear(Point corner, int left, int top, int right, int bottom) {
    return corner.x + kChunkSide >= left && corner.x <= right &&
           corner.y + kChunkSide + kSight >= top - kReach && corner.y - kSight <= bottom + kReach;
}

void addTunnels(Layout& layout, std::uint64_t seed, Point corner, int column, int row,
                const Site& site) {
    const auto add = [&](int toRow) {
        const Site end = siteAt(seed, column + 1, toRow);
        const auto [top, bottom] = std::minmax(site.floor.y, end.floor.y);
        if (isNear(corner, site.floor.x, top, end.floor.x, bottom))
            layout.tunnels.push_back(tunnelBetween(seed, site, end));
    };
    // At least one way leads on, so no chamber is cut off.
    const int upperRow = row - 1 + (column & 1);
    const int ways = Draws(seed, Topic::Links, column, row).between(0, 9);
    if (ways >= 2) add(upperRow);
    if (ways < 7) add(upperRow + 1);
}

}  // namespace

Layout layoutNear(std::uint64_t seed, Point corner) {
    Layout layout;
    const int nearColumn = floorDiv(corner.x + kChunkSide / 2 + kPitchX / 2, kPitchX);
    const int nearRow = floorDiv(corner.y, kPitchY);
    for (int column = nearColumn - 1; column <= nearColumn + 1; ++column) {
        for (int row = nearRow - 2; row <= nearRow + 3; ++row) {
            const Site site = siteAt(seed, column, row);
            addTunnels(layout, seed, corner, column, row, site);
            const Chamber chamber = chamberAt(seed, column, row, site);
            const int side =
                chamber.halfWidth + std::abs(chamber.tilt) * chamber.height / kOne + kReach;
            const auto [x, y] = site.floor;
            if (isNear(corner, x - side, y - chamber.height, x + side, y))
                layout.chambers.push_back(chamber);
        }
    }
    return layout;
}

}  // namespace scree::cave
