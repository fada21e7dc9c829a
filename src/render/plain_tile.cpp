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

/// What gas or spray spreads over the air near it.
Pixel unlit(const Tile& tile, Cell cell, Point position) {
    return shade(tile.looks[cell.id()], cell, tile.heatAt(position), kLitDepth);
}

int depthAt(const Tile& tile, Point cell) {
    for (int depth = 0; depth < kLitDepth && cell.y - depth > tile.world.y; ++depth) {
        if (tile.get({cell.x, cell.y - depth - 1}).airy()) return depth;
    }
    return kLitDepth;
}

Pixel streakAt(const Tile& tile, Point position) {
    for (int rows = 1; rows <= kLongestStreak && position.y - rows >= tile.world.y; ++rows) {
        const Point above{position.x, position.y - rows};
        const Cell cell = tile.get(above);
        if (cell.airy()) continue;
        if (!sprays(cell)) break;
        Pixel pixel = unlit(tile, cell, above);
        const auto fade = [&](int value) {
            return static_cast<std::uint8_t>(std::max(value - rows * kStreakFading, 0));
        };
        pixel.color.a = fade(pixel.color.a);
        return pixel.color.a > 0 ? Pixel{pixel.color, fade(pixel.glow)} : Pixel{};
    }
    return {};
}

Pixel pixelAt(const Tile& tile, Cell cell, Point position) {
    if (cell.airy()) return streakAt(tile, position);
    if (cell.stamped() && tile.bodyTextures == nullptr) return {};
    const int x = position.x & kChunkLast;
    const int y = position.y & kChunkLast;
    const ArtBlock* art = tile.holder(position).art;
    BodyTexel texel{grainAt(grain(), position), art != nullptr ? (*art)[y][x] : kNoArt};
    if (cell.stamped()) texel = tile.bodyTextures->get().at(x, y);
    return shade(tile.looks[cell.id()], cell, tile.heatAt(position), depthAt(tile, position),
                 texel);
}

void copyLines(const std::uint8_t* from, std::size_t bytes, std::uint8_t* to) {
    std::copy_n(from, bytes, to);
}

RowKinds classifyPlainly(const CellBlock& cells, Bits rows) {
    RowKinds kinds{.known = rows, .empty = rows, .solid = rows};
    while (rows != 0) {
        const int y = popLowest(rows);
        for (int x = 0; x < kChunkSide; ++x) {
            const Cell cell = cells.rows[y].get(x);
            kinds.empty &= ~bitIf(!cell.empty(), y);
            kinds.solid &= ~bitIf(!cell.solid(), y);
            kinds.gassy |= bitIf(cell.kind() == kGas, y);
        }
    }
    return kinds;
}

void drawTilePlainly(const Tile& tile) {
    for (int y = tile.rect.y; y < tile.rect.y + tile.rect.height; ++y)
        tile.buffer->freeRow(y & kChunkLast, copyLines);
    forEachCell(tile, tile.rect, [&](Cell cell, Point position) {
        tile.buffer->put(position, pixelAt(tile, cell, position));
    });

    const Rect around = grow(tile.rect, Haze::kReach);
    bool any = false;
    forEachCell(tile, around,
                [&](Cell cell, Point /*position*/) { any = any || cell.kind() == kGas; });
    if (!any) return;
    Haze haze(around);
    forEachCell(tile, around, [&](Cell cell, Point position) {
        if (cell.empty()) haze.open(position, {});
        if (cell.kind() == kGas) haze.open(position, unlit(tile, cell, position));
    });
    haze.spread();
    forEachCell(tile, tile.rect, [&](Cell cell, Point position) {
        if (!cell.airy()) return;
        const Pixel hazed = haze.at(position);
        if (hazed.color.a > streakAt(tile, position).color.a) tile.buffer->put(position, hazed);
    });
}

}  // namespace

TileKernels plainTileKernels() {
    return {classifyPlainly, drawTilePlainly, copyLines};
}

}  // namespace scree
