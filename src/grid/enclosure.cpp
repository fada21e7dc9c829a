#include "grid/enclosure.hpp"

#include <cstdlib>
#include <utility>

#include "grid/tuning.hpp"

namespace scree {
namespace {

/// The stretches of `open` that hold a bit of `seeds`, by Kogge-Stone fills both ways.
Bits stretchesWith(Bits seeds, Bits open) {
    Bits found = seeds & open;
    if (found == 0 || open == kAllBits) return found == 0 ? 0 : open;
    Bits rightwards = open;
    Bits leftwards = open;
    for (int step = 1; step < kChunkSide; step *= 2) {
        found |= (found << step & rightwards) | (found >> step & leftwards);
        rightwards &= rightwards << step;
        leftwards &= leftwards >> step;
    }
    return found;
}

/// The columns of a chunk's row, which begins at `first`, that lie in a rectangle.
Bits columnsIn(Rect rect, Point first) {
    const Rect part = intersect({first.x, first.y, kChunkSide, 1}, rect);
    return area(part) > 0 ? bitRange(part.x - first.x, part.x - first.x + part.width) : 0;
}

/// The cells of a medium, and the empty ones.
Bits openBits(const CellRow& row, Enclosure::Medium medium) {
    if (medium == Enclosure::Medium::Gas) return airyBits(row);
    return medium == Enclosure::Medium::OpenOrBody ? ~terrainBits(row).terrain : ~solidBits(row);
}

}  // namespace

Enclosure::Enclosure(Point seed, Medium medium, Rect within)
    : origin_(chunkOf(seed)), medium_(medium), within_(within) {
    enter(seed);
}

void Enclosure::enter(Point cell) {
    Patch& patch = patches_[chunkOf(cell)];
    const Bits column = bit(cell.x & kChunkLast);
    patch.touched[cell.y & kChunkLast] &= ~column;
    touch(chunkOf(cell), patch, cell.y & kChunkLast, column);
}

void Enclosure::touch(Point chunk, Patch& patch, int y, Bits columns) {
    const Bits fresh = columns & ~patch.touched[y];
    if (fresh == 0) return;
    patch.touched[y] |= fresh;
    patch.pending[y] |= fresh;
    patch.pendingRows |= bit(y);
    if (std::exchange(patch.queued, true)) return;
    const int below = chunk.y - origin_.y;
    const int distance =
        grid_tuning::kDetourCost * (std::abs(chunk.x - origin_.x) + std::max(below, 0));
    leads_.push({distance + std::max(-below, 0), chunk.y, chunk.x});
    bounds_ = unite(bounds_, cellsOf(chunk));
}

std::optional<Point> Enclosure::grow(CellReader& cells) {
    if (leads_.empty()) return std::nullopt;
    const Point chunk{leads_.top()[2], leads_.top()[1]};
    leads_.pop();
    Patch& patch = patches_[chunk];
    if (floodWhole(chunk, patch, cells)) patch.pendingRows = 0;
    while (patch.pendingRows != 0) floodRow(chunk, patch, popLowest(patch.pendingRows), cells);
    patch.queued = false;

    for (const int side : {-1, 1}) {
        const int edge = side < 0 ? 0 : kChunkLast;
        if (patch.reached[edge] != 0)
            touch({chunk.x, chunk.y + side}, kChunkLast - edge, patch.reached[edge]);
        Bits rows = 0;
        for (int y = 0; y < kChunkSide; ++y) rows |= bitIf(hasBit(patch.reached[y], edge), y);
        if (rows == 0) continue;
        const Point beside{chunk.x + side, chunk.y};
        for (Patch& next = patches_[beside]; rows != 0;)
            touch(beside, next, popLowest(rows), bit(kChunkLast - edge));
    }
    return chunk;
}

bool Enclosure::floodWhole(Point chunk, Patch& patch, CellReader& cells) {
    const Rect whole = cellsOf(chunk);
    if (!cells.isUniform(chunk) || intersect(whole, within_) != whole) return false;
    const CellRow& row = cells.row({whole.x, whole.y});
    if (openBits(row, medium_) == 0 || emptyBits(row) != 0) return false;
    patch.reached.fill(kAllBits);
    patch.touched.fill(kAllBits);
    patch.pending.fill(0);
    return true;
}

void Enclosure::floodRow(Point chunk, Patch& patch, int y, CellReader& cells) {
    const Point first{chunk.x * kChunkSide, chunk.y * kChunkSide + y};
    const Bits seeds = std::exchange(patch.pending[y], 0);
    const Bits inside = columnsIn(within_, first);
    if ((seeds & inside) == 0) return;
    const CellRow& row = cells.row(first);
    const Bits empty = emptyBits(row) & inside;
    const Bits stops = medium_ == Medium::Matter || medium_ == Medium::Gas ? empty : 0;
    const Bits passable = openBits(row, medium_) & ~stops;
    const Bits found = stretchesWith(seeds, passable & inside & ~patch.reached[y]);

    const Bits beside = widen(found) & ~patch.touched[y];
    for (Bits met = (seeds | beside) & stops; met != 0;)
        gaps.push_back({first.x + popLowest(met), first.y});
    patch.reached[y] |= found;
    patch.touched[y] |= beside;
    emptyCount_ += std::popcount(found & empty);
    if (y > 0) touch(chunk, patch, y - 1, found);
    if (y < kChunkLast) touch(chunk, patch, y + 1, found);
}

bool Enclosure::contains(Point cell) const {
    const auto patch = patches_.find(chunkOf(cell));
    return patch != patches_.end() &&
           hasBit(patch->second.reached[cell.y & kChunkLast], cell.x & kChunkLast);
}

bool Enclosure::isStillFull(Point chunk, Bits rows, CellReader& cells) const {
    const auto found = patches_.find(chunk);
    while (found != patches_.end() && rows != 0) {
        const int y = popLowest(rows);
        const Point first{chunk.x * kChunkSide, chunk.y * kChunkSide + y};
        const Bits touched = found->second.touched[y] & columnsIn(within_, first);
        if (touched == 0) continue;
        const CellRow& row = cells.row(first);
        if ((touched & ~solidBits(row)) != found->second.reached[y] ||
            (touched & emptyBits(row)) != 0)
            return false;
    }
    return true;
}

}  // namespace scree
