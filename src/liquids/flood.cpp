#include "liquids/flood.hpp"

#include <bit>
#include <utility>

#include "base/compiler.hpp"

namespace scree {
namespace {

/// The stretches of `within` that hold any of `seeds`, which all lie in it.
Bits fillStretches(Bits seeds, Bits within) {
    // A carry runs to the high end of each.
    Bits filled = (((within + seeds) ^ within) | seeds) & within;
    if ((filled >> 1 & within & ~filled) == 0) return filled;
    for (int step = 1; step < kChunkSide; step *= 2) {
        filled |= filled >> step & within;
        within &= within >> step;
    }
    return filled;
}

}  // namespace

void Flood::clear(recycled::Vector<Columns> within) {
    std::ranges::sort(within, {}, &Columns::first);
    within_.clear();
    for (const Columns cells : within) {
        const Columns chunks{cells.first >> kChunkShift, (cells.end + kChunkLast) >> kChunkShift};
        if (within_.empty() || within_.back().end < chunks.first) within_.push_back(chunks);
        within_.back().end = std::max(within_.back().end, chunks.end);
    }
    refused_.clear();
    patches_.clear();
    recent_ = {};
}

void Flood::from(Rect cells) {
    forEachChunkIn(cells, [&](Point chunk, Rect part) {
        Patch* found = patch(chunk);
        for (int x = part.x; found != nullptr && x < part.x + part.width; ++x)
            sow(found, x, bitRange(part.y, part.y + part.height));
    });
    while (!open_.empty()) {
        Patch& next = *open_.back();
        open_.pop_back();
        spread(next);
    }
}

int Flood::countRuns() const {
    int count = 0;
    for (const auto& [chunk, each] : patches_) {
        for (int x = 0; x < kChunkSide; ++x) {
            for (Bits starts = each.starts(x); starts != 0; starts &= starts - 1) ++count;
        }
        count -= std::popcount(each.continued);
    }
    return count;
}

Flood::Patch* Flood::patch(Point chunk) {
    return recent_.get(chunk, [&]() -> Patch* {
        if (const auto found = patches_.find(chunk); found != patches_.end()) return &found->second;
        const Chunk* found = grid_.find(chunk);
        if (found == nullptr) return nullptr;
        const ChunkMasks& masks = masks_.get(chunk);
        if (!masks.levels) return nullptr;
        const auto next = std::ranges::upper_bound(within_, chunk.x, {}, &Columns::end);
        if (!within_.empty() && (next == within_.end() || next->first > chunk.x)) {
            if (std::ranges::find(refused_, chunk.x) == refused_.end()) refused_.push_back(chunk.x);
            return nullptr;
        }
        Patch& made = patches_[chunk];
        made.chunk = chunk;
        made.cells = &found->cells();
        made.columns = &masks.columns;
        return &made;
    });
}

SCREE_ALWAYS_INLINE inline void Flood::sow(Patch* into, int x, Bits cells) {
    if (into == nullptr) return;
    const Bits fresh = cells & into->columns->liquid[x] & ~into->taken[x];
    if (fresh == 0) return;
    if (into->seeded == 0) open_.push_back(into);
    into->seeds[x] |= fresh;
    into->seeded |= bit(x);
}

void Flood::spread(Patch& own) {
    Bits tops = 0;
    Bits bottoms = 0;
    while (own.seeded != 0) {
        const int x = std::countr_zero(own.seeded);
        const Bits filled = fillStretches(std::exchange(own.seeds[x], 0), own.columns->liquid[x]);
        own.taken[x] |= filled;
        tops |= (filled & 1) << x;
        bottoms |= filled >> kChunkLast << x;
        sow(x > 0 ? &own : patch(own.chunk + Point{-1, 0}), (x - 1) & kChunkLast, filled);
        sow(x < kChunkLast ? &own : patch(own.chunk + Point{1, 0}), (x + 1) & kChunkLast, filled);
        own.seeded ^= bit(x);
    }
    for (Patch* above = tops != 0 ? patch(own.chunk + Point{0, -1}) : nullptr;
         above != nullptr && tops != 0;) {
        const int x = popLowest(tops);
        if (!hasBit(above->columns->liquid[x], kChunkLast)) continue;
        sow(above, x, bit(kChunkLast));
        if (above->cells->rows[kChunkLast].rank[x] == own.cells->rows[0].rank[x])
            own.continued |= bit(x);
    }
    Patch* below = bottoms != 0 ? patch(own.chunk + Point{0, 1}) : nullptr;
    while (below != nullptr && bottoms != 0) sow(below, popLowest(bottoms), bit(0));
}

}  // namespace scree
