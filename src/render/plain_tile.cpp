// A tile, one cell at a time. It runs as `--isa scalar`, and is the oracle for the vector kernel.
#include <algorithm>

#include "render/haze.hpp"
#include "render/tile.hpp"

namespace scree {
namespace {

template <class Visit>
void forEachCell(const Tile& tile, Rect rect, const Visit& visit) {
    const Rect part = intersect(rect, tile.world);
    for (int y = part.y; y < part.y + part.height; ++y) {
        for (int x = part.x; x < part.x + part.width; ++x) visit(tile.get({x, y}), Point{x, y});
    }
}

int depthAt(const Tile& tile, Point cell) {
    for (int depth = 0; depth < kLitDepth && cell.y - depth > tile.world.y; ++depth) {
        if (tile.get({cell.x, cell.y - depth - 1}).airy()) return depth;
    }
    return kLitDepth;
}

Pixel pixelAt(const Tile& tile, Cell cell, Point position) {
    if (cell.airy() || (cell.stamped() && tile.veneers == nullptr)) return {};
    const int x = position.x & kChunkLast;
    const int y = position.y & kChunkLast;
    const ArtBlock* art = tile.holder(position).art;
    Veneer veneer{position, art != nullptr ? (*art)[y][x] : kNoArt};
    if (cell.stamped()) veneer = tile.veneers->get()[y][x];
    return shade(tile.looks[cell.id()], cell, tile.heatAt(position), depthAt(tile, position),
                 veneer);
}

}  // namespace

void drawTilePlainly(const Tile& tile) {
    forEachCell(tile, tile.rect, [&](Cell cell, Point position) {
        tile.canvas.put(position, pixelAt(tile, cell, position));
    });

    const Rect around = grow(tile.rect, Haze::kReach);
    bool any = false;
    forEachCell(tile, around, [&](Cell cell, Point /*position*/) { any = any || hazy(cell); });
    if (!any) return;
    Haze haze(around);
    forEachCell(tile, around, [&](Cell cell, Point position) {
        if (cell.empty()) haze.open(position, {});
        if (hazy(cell)) haze.open(position, tile.vapour(cell, position));
    });
    haze.spread();
    forEachCell(tile, tile.rect, [&](Cell cell, Point position) {
        if (cell.airy()) tile.canvas.put(position, haze.at(position));
    });
}

}  // namespace scree
