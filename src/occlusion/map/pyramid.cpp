#include "occlusion/map/pyramid.hpp"

#include <algorithm>

#include "occlusion/map/depth_map.hpp"

namespace scree::occlusion {
namespace {

float join(float a, float b) {
    return std::min(a, b);
}

std::uint32_t join(std::uint32_t a, std::uint32_t b) {
    return a | b;
}

template <class T>
using TilePlane = std::array<T, kTileTexels> Tile::*;

/// Level 0, for the cells from `low` to `high`.
template <class T>
void joinTexels(const DepthMap& map, TilePlane<T> plane, Point low, Point high, T* cells) {
    const int side = map.side();
    std::array<T, kMaxResolution + 4 * kTileSide> pairs;
    for (int y = low.y; y <= high.y; ++y) {
        const int next = std::min(y + 1, side - 1);
        for (int x = low.x / kTileSide * kTileSide; x <= high.x + 1 && x < side; x += kTileSide) {
            const T* first = &(map.tileAt(x, y).*plane)[DepthMap::inTile(0, y)];
            const T* second = &(map.tileAt(x, next).*plane)[DepthMap::inTile(0, next)];
            for (int i = 0; i < kTileSide; ++i) pairs[x + i] = join(first[i], second[i]);
        }
        if (high.x == side - 1) pairs[side] = pairs[side - 1];
        T* row = cells + y * side;
        for (int x = low.x; x <= high.x; ++x) row[x] = join(pairs[x], pairs[x + 1]);
    }
}

template <class T>
void summarisePlane(const DepthMap& map, TilePlane<T> plane, Rect tiles, std::vector<T>& cells) {
    const int side = map.side();
    const int lastLevel = Pyramid::lastLevel(side);
    cells.resize(static_cast<std::size_t>(Pyramid::firstRow(lastLevel + 1, side)) * side);

    Point low{std::max(tiles.x * kTileSide - 1, 0), std::max(tiles.y * kTileSide - 1, 0)};
    Point high{(tiles.x + tiles.width) * kTileSide - 1, (tiles.y + tiles.height) * kTileSide - 1};
    joinTexels(map, plane, low, high, cells.data());
    for (int level = 1; level <= lastLevel; ++level) {
        low = {std::max(low.x / 2 - 1, 0), std::max(low.y / 2 - 1, 0)};
        high = {high.x / 2, high.y / 2};
        const int last = (side - 1) >> (level - 1);
        const T* finer = &cells[Pyramid::firstRow(level - 1, side) * side];
        for (int y = low.y; y <= high.y; ++y) {
            const T* first = finer + 2 * y * side;
            const T* second = finer + std::min(2 * y + 2, last) * side;
            T* row = &cells[(Pyramid::firstRow(level, side) + y) * side];
            for (int x = low.x; x <= high.x; ++x) {
                const int right = std::min(2 * x + 2, last);
                row[x] = join(join(first[2 * x], first[right]), join(second[2 * x], second[right]));
            }
        }
    }
}

}  // namespace

void summarise(DepthMap& map, Rect tiles) {
    summarisePlane(map, &Tile::nearest, tiles, map.pyramid.nearest);
    if (map.mode == Mode::Collide) {
        summarisePlane(map, &Tile::slices, tiles, map.pyramid.slices);
    } else {
        map.pyramid.slices.clear();
    }
}

}  // namespace scree::occlusion
