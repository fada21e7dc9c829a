#include "masks/masks.hpp"

#include <bit>
#include <utility>

namespace scree {
namespace {

/// A chunk churns if its liquid is in this many runs, with this many cells displaced in one tick.
/// Levelling the rows where that happens would cost more than the rest of the tick.
constexpr int kChurningRuns = 224;
constexpr int kChurningCells = 16;
constexpr std::size_t kMasksWorthSharing = 8;  ///< chunks. Fewer are built on one thread.

bool churns(const RowMaskArray& rows) {
    int moved = 0;
    for (const RowMasks& row : rows) moved += row.moved != 0 ? std::popcount(row.moved) : 0;
    int runs = 0;
    Bits above = 0;
    for (int y = 0; y < kChunkSide && moved > kChurningCells && runs <= kChurningRuns; ++y) {
        runs +=
            std::popcount(rows[y].liquid & (rows[y].seam | ~std::exchange(above, rows[y].liquid)));
    }
    return runs > kChurningRuns;
}

void transpose(std::array<Bits, kChunkSide>& bits) {
    Bits mask = 0x00000000ffffffff;
    for (int half = kChunkSide / 2; half > 0; half /= 2, mask ^= mask << half) {
        for (int block = 0; block < kChunkSide; block += 2 * half) {
            for (int row = block; row < block + half; ++row) {
                const Bits traded = ((bits[row] >> half) ^ bits[row + half]) & mask;
                bits[row] ^= traded << half;
                bits[row + half] ^= traded;
            }
        }
    }
}

/// The rows that do not churn.
Bits findClearRows(const RowMaskArray& rows) {
    if (!churns(rows)) return kAllBits;
    Bits stirred = 0;
    for (int y = 0; y < kChunkSide; ++y) stirred |= rows[y].moved != 0 ? bit(y) : 0;
    return ~widen(stirred);
}

void findColumns(ChunkMasks& masks, Bits clearRows) {
    Bits anySeam = 0;
    Bits above = 0;
    for (int y = 0; y < kChunkSide; ++y) {
        const RowMasks& row = masks.rows[y];
        const Bits liquid = masks.columns.liquid[y] = hasBit(clearRows, y) ? row.liquid : 0;
        anySeam |= masks.columns.seam[y] = row.seam & liquid & std::exchange(above, liquid);
    }
    transpose(masks.columns.liquid);
    if (anySeam != 0) transpose(masks.columns.seam);
}

}  // namespace

const ChunkMasks& MaskCache::get(Point chunk) {
    Entry& entry = locate(chunk);
    if (std::exchange(entry.stale, false)) build(entry);
    return *entry.masks;
}

void MaskCache::prepare(std::span<const Point> chunks) {
    unbuilt_.clear();
    for (const Point chunk : chunks) {
        Entry& entry = locate(chunk);
        if (std::exchange(entry.stale, false)) unbuilt_.push_back(&entry);
    }
    workers_.run(unbuilt_.size(), unbuilt_.size() >= kMasksWorthSharing,
                 [&](std::size_t index) { build(*unbuilt_[index]); });
}

void MaskCache::trim() {
    std::erase_if(own_, [](const auto& each) { return !each.second.used; });
    for (auto& [chunk, entry] : own_) entry.used = false;
}

MaskCache::Entry& MaskCache::locate(Point chunk) {
    const Chunk* found = grid_.find(chunk);
    const CellBlock* cells = found != nullptr ? &found->cells() : grid_.view(chunk).cells;
    const Rect inside = grid_.inside(chunk);
    const bool uniformCells = found == nullptr || found->shared();
    const bool uniform = uniformCells && area(inside) == area(cellsOf(chunk));
    Entry& entry = uniform ? uniform_[cells] : own_[chunk];
    entry.stale |=
        entry.cells != cells || entry.uniformCells != uniformCells || entry.inside != inside;
    if (found != nullptr && !uniform)
        entry.stale |=
            std::exchange(entry.revision, found->matterRevision()) != found->matterRevision();
    entry.cells = cells;
    entry.uniformCells = uniformCells;
    entry.inside = inside;
    entry.used = true;
    return entry;
}

void MaskCache::build(const Entry& entry) const {
    ChunkMasks& masks = *entry.masks;
    findMasks_(*entry.cells, masks.rows);
    const Rect inside = entry.inside;
    masks.any = {};
    for (int y = 0; y < kChunkSide; ++y) {
        RowMasks& row = masks.rows[y];
        // A uniform block of cells has no barriers written into it beyond the world's edge.
        const bool within = y >= inside.y && y < inside.y + inside.height;
        row.solid |= within ? ~bitRange(inside.x, inside.x + inside.width) : kAllBits;
        masks.any.liquid |= row.liquid;
        masks.any.powder |= row.powder;
        masks.any.crushable |= row.crushable;
        masks.any.solid |= row.solid;
    }
    const Bits clearRows = masks.any.liquid != 0 ? findClearRows(masks.rows) : 0;
    const bool hadColumns = std::exchange(masks.levels, clearRows != 0);
    if (masks.levels) {
        findColumns(masks, clearRows);
    } else if (hadColumns) {
        masks.columns = {};
    }
}

}  // namespace scree
