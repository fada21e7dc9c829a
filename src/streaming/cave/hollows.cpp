#include "streaming/cave/hollows.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>

#include "streaming/cave/noise.hpp"

namespace scree::cave {
namespace {

using Samples = Lattice<kChunkSide + 2 * kSight>::Samples;

/// Cells. Depths stop here, so that far features need not be known.
constexpr int kDeepest = 56;
/// Cells of rock under a basin. The engine takes over 32 as ground, which never breaks.
constexpr int kShelf = 36;

/// The distances from one sample to the two nearest hollows.
struct Nearest {
    int first = kDeepest * kCell;
    int second = kDeepest * kCell;

    void add(int distance) {
        second = std::min(second, std::max(first, distance));
        first = std::min(first, distance);
    }

    /// Thin walls between two hollows are taken out, since erosion would leave islands of them.
    int depth() const {
        constexpr int kThinnestWall = 28 * kCell;
        const int lack = std::max(0, kThinnestWall - std::max(first, 0) - second);
        // Where the hollows overlap there is no wall, and the floor must stay where it is.
        return first - std::min(lack, 2 * std::max(second, 0));
    }
};

using Distances = std::array<Nearest, std::tuple_size_v<Samples>>;

/// Roughly the distance outside an ellipse, in parts of a cell.
int outsideEllipse(int dx, int dy, int halfWidth, int halfHeight) {
    const int across = dx * kOne / halfWidth;
    const int down = dy * kOne / halfHeight;
    const int radius = hypotenuse(across, down);
    const int slope = hypotenuse(across * 64 / halfWidth, down * 64 / halfHeight);
    if (slope == 0) return -std::min(halfWidth, halfHeight) * kCell;
    return (radius - kOne) * radius / slope * 64 * kCell / kOne;
}

void carveChamber(std::uint64_t seed, const Chamber& chamber, Point top, Distances& distances) {
    constexpr int kDip = 18;  // Half the height of the ellipse that makes the floor.
    for (int row = 0; row < std::ssize(distances); ++row) {
        const int dy = top.y + row * kStep - (chamber.floor.y - kDip);
        if (dy > kDip + kDeepest || dy < kDip - chamber.height - kDeepest) continue;
        const int leaning = top.x - chamber.floor.x + std::min(dy, 0) * chamber.tilt / kOne;
        // Each wall has ledges and overhangs of its own, which fade towards the middle and the
        // floor.
        const int wall = chamber.floor.x + (leaning < 0 ? 0 : 999);
        const int ledge = noise(seed, Topic::Bends, wall, dy + chamber.floor.y, 6) *
                          std::clamp(-dy, 0, 40) / kOne;
        const int dx = std::abs(leaning) + ledge * std::min(std::abs(leaning), 40) / 32;
        if (dx > chamber.halfWidth + kDeepest) continue;
        const int halfHeight = dy < 0 ? chamber.height - kDip : kDip;
        distances[row].add(outsideEllipse(dx, dy, chamber.halfWidth, halfHeight));
    }
}

/// The y of a tunnel's middle, in parts of a cell below the floor that it starts from.
int tunnelDrop(const Tunnel& tunnel, int x) {
    const int length = tunnel.rampEnd - tunnel.rampStart;
    const int share = std::clamp((x - tunnel.rampStart) * kOne / length, 0, kOne);
    const int ramp = blend(0, (tunnel.to.y - tunnel.from.y) * kCell, (share + ease(share)) / 2);
    const int freedom = ease(2 * std::min(share, kOne - share));
    const int bend = noise(tunnel.seed, Topic::Bends, x, 37, 6) * std::min(length, 256) / 230;
    return ramp + bend * freedom / kOne - tunnel.radius * kCell;
}

void carveTunnel(const Tunnel& tunnel, Point top, Distances& distances) {
    if (top.x < tunnel.from.x || top.x > tunnel.to.x) return;
    constexpr int kRun = 12;  // Cells to each side, over which the slope is taken.
    const int middle = tunnelDrop(tunnel, top.x);
    const int rise = tunnelDrop(tunnel, top.x + kRun) - tunnelDrop(tunnel, top.x - kRun);
    // Turns a height above the middle into a distance from it.
    const int cosine =
        std::max(kOne / 3, 2 * kRun * kCell * kOne / hypotenuse(2 * kRun * kCell, rise));
    for (int row = 0; row < std::ssize(distances); ++row) {
        const int dy = std::abs((top.y + row * kStep - tunnel.from.y) * kCell - middle);
        // The second term bounds the reach, as the layout requires.
        const int distance = std::max(dy * cosine / kOne, 2 * dy - 120 * kCell);
        distances[row].add(distance - tunnel.radius * kCell);
    }
}

/// Adds the rock that holds a basin, with banks that fall away gently enough to walk up.
void addShelf(const Chamber& chamber, Point top, Samples& depths) {
    const Basin& basin = chamber.basin;
    const int dx = std::abs(top.x - chamber.floor.x);
    if (basin.halfWidth == 0 || dx > basin.halfWidth + kShelf + kStep) return;
    const int bank = std::max(0, dx - basin.halfWidth - 12) * kCell * 2 / 3;
    for (int row = 0; row < std::ssize(depths); ++row) {
        const int dy = top.y + row * kStep - chamber.floor.y;
        if (dy < -2 * kStep || dy > basin.depth + kShelf + 2 * kStep) continue;
        const int inside =
            -outsideEllipse(dx, std::max(dy, 0), basin.halfWidth + kShelf, basin.depth + kShelf);
        depths[row] = std::max(depths[row], std::min(inside, (dy + 1) * kCell - bank));
    }
}

/// Eats into walls for the most part, so that it never closes a tunnel.
int erosion(std::uint64_t seed, int x, int y) {
    const int lobes = noise(seed, Topic::Lobes, x + (y >> 1), y, 6);
    const int bumps = noise(seed, Topic::Bumps, x, y + (x >> 1), 5);
    return std::max(-2 * kCell, (lobes > 0 ? lobes * 5 / 8 : lobes / 12) + bumps / 7 + kCell);
}

/// Where two hollows nearly meet, the rock between them would break up into specks in mid-air.
void dropSlivers(Column& column) {
    const auto isRock = [](int depth) { return depth > 0; };
    const auto end = column.depths.end();
    for (auto open = column.depths.begin(); open != end;) {
        const auto rock = std::find_if(open, end, isRock);
        open = std::find_if_not(rock, end, isRock);
        if (open - rock < kThinnestLedge) std::fill(rock, open, 0);
    }
}

}  // namespace

Hollows::Hollows(std::uint64_t seed, Point corner, const Layout& layout) : corner_(corner) {
    for (int index = 0; index < std::ssize(depths_.columns); ++index) {
        Samples& depths = depths_.columns[index];
        const Point top{corner.x + index * kStep, corner.y - kSight};
        Distances distances;
        for (const Chamber& chamber : layout.chambers) carveChamber(seed, chamber, top, distances);
        for (const Tunnel& tunnel : layout.tunnels) carveTunnel(tunnel, top, distances);
        for (int row = 0; row < std::ssize(depths); ++row)
            depths[row] = distances[row].depth() - erosion(seed, top.x, top.y + row * kStep);
        for (const Chamber& chamber : layout.chambers) addShelf(chamber, top, depths);
    }
}

void Hollows::measure(Column& column) const {
    column.depths = depths_.column(column.x - corner_.x);
    const Grit grit(column.x, corner_.y - kSight);
    for (int row = 0; row < std::ssize(column.depths); ++row)
        column.depths[row] += grit.at(row) >> 1;
    dropSlivers(column);
}

}  // namespace scree::cave
