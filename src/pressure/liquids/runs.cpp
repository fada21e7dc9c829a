#include "pressure/liquids/runs.hpp"

#include <bit>

namespace scree {

bool isRoom(CellReader& cells, Point cell) {
    const Cell found = cells.get(cell);
    return found.kind() == kGas ? cells.coverOf(cell).kind() != kLiquid : found.empty();
}

LiquidRuns::LiquidRuns(const Grid& grid, MaskCache& masks) : grid_(grid), masks_(masks) {
    for (MaterialId id = 0; id < grid.materials().size(); ++id) {
        const Material& material = grid.materials()[id];
        Load& weight = weights_[material.cell.rank];
        if (material.cell.kind() == kLiquid) weight = std::max(weight, material.limits.weight);
    }
}

void LiquidRuns::begin() {
    spans.clear();
    patches_.clear();
    recent_ = {};
    cells_.emplace(grid_);
    flooded_ = 0;
}

void LiquidRuns::flood(Rect cells) {
    forEachChunkIn(cells, [&](Point chunk, Rect part) {
        if (patch(chunk) == nullptr) return;
        const Rect origin = cellsOf(chunk);
        for (int x = part.x; x < part.x + part.width; ++x) {
            takeRunsIn(origin.x + x, origin.y + part.y, origin.y + part.y + part.height);
        }
    });
    for (; flooded_ < spans.size(); ++flooded_) {
        const Span span = spans[flooded_];
        takeRunsIn(span.line - 1, span.first, span.end);
        takeRunsIn(span.line + 1, span.first, span.end);
        takeRunsIn(span.line, span.first - 1, span.first);
        takeRunsIn(span.line, span.end, span.end + 1);
    }
}

void LiquidRuns::finish() {
    if (!std::ranges::is_sorted(spans, {}, &Span::start))
        std::ranges::sort(spans, {}, &Span::start);
    runs.clear();
    for (int index = 0; index < size(); ++index) {
        const std::uint8_t rank = cells_->get({spans[index].line, spans[index].first}).rank;
        runs.push_back({rank, capOf(index), weights_[rank], index});
    }
    findLinks(spans, links);
    findBodies();
}

LiquidRuns::Patch* LiquidRuns::patch(Point chunk) {
    return recent_.get(chunk, [&]() -> Patch* {
        if (const auto found = patches_.find(chunk); found != patches_.end()) return &found->second;
        if (grid_.find(chunk) == nullptr) return nullptr;
        const ChunkMasks& masks = masks_.get(chunk);
        return masks.levels ? &(patches_[chunk] = {&masks.columns, {}}) : nullptr;
    });
}

void LiquidRuns::takeRunsIn(int x, int top, int bottom) {
    const int column = x & kChunkLast;
    for (int y = top; y < bottom; y = (y | kChunkLast) + 1) {
        const Patch* found = patch(chunkOf({x, y}));
        if (found == nullptr) continue;
        const int origin = y & ~kChunkLast;
        const Bits wanted = found->columns->liquid[column] &
                            bitRange(y - origin, std::min(bottom - origin, kChunkSide));
        while (const Bits fresh = wanted & ~found->taken[column]) {
            spans.push_back(take(x, origin + std::countr_zero(fresh)));
        }
    }
}

Span LiquidRuns::take(int x, int y) {
    const int column = x & kChunkLast;
    Span span{x, y, y};
    do {
        const LiquidColumns& columns = *patch(chunkOf({x, y}))->columns;
        const Bits starts = ~(columns.liquid[column] << 1) | columns.seam[column];
        span.first = y - std::countl_zero(starts << (kChunkLast - (y & kChunkLast)));
        y = span.first - 1;
    } while ((span.first & kChunkLast) == 0 && continues(x, y));

    span.end = span.first;
    do {
        Patch& found = *patch(chunkOf({x, span.end}));
        const int from = span.end & kChunkLast;
        const Bits ends = ~(found.columns->liquid[column] >> 1) | found.columns->seam[column] >> 1;
        const int length = std::countr_zero(ends >> from) + 1;
        found.taken[column] |= bitRange(from, from + length);
        span.end += length;
    } while ((span.end & kChunkLast) == 0 && continues(x, span.end - 1));
    return span;
}

/// Whether a run crosses the chunk border under the cell (x, upperY).
bool LiquidRuns::continues(int x, int upperY) {
    const Patch* upper = patch(chunkOf({x, upperY}));
    const Patch* lower = patch(chunkOf({x, upperY + 1}));
    return upper != nullptr && lower != nullptr &&
           hasBit(upper->columns->liquid[x & kChunkLast], kChunkLast) &&
           hasBit(lower->columns->liquid[x & kChunkLast], 0) &&
           cells_->get({x, upperY}).rank == cells_->get({x, upperY + 1}).rank;
}

Cap LiquidRuns::capOf(int index) {
    const Span& span = spans[index];
    if (index > 0 && spans[index - 1].line == span.line && spans[index - 1].end == span.first)
        return Cap::Liquid;
    const Point over{span.line, span.first - 1};
    const Cell cell = cells_->get(over);
    if (cell.airy()) return isRoom(*cells_, over) ? Cap::Open : Cap::Unsure;
    if (cell.speed() > 0) return Cap::Open;
    return cell.kind() == kLiquid ? Cap::Unsure : Cap::Roof;
}

void LiquidRuns::findBodies() {
    const auto root = [&](int index) {
        while (runs[index].body != index) index = runs[index].body = runs[runs[index].body].body;
        return index;
    };
    for (const Link& link : links) {
        if (runs[link.a].rank != runs[link.b].rank) continue;
        const int a = root(link.a);
        const int b = root(link.b);
        runs[std::max(a, b)].body = std::min(a, b);
    }
    for (Run& run : runs) run.body = runs[run.body].body;
}

Load LiquidRuns::pressureIn(int run, int y) const {
    const std::int64_t depth = y - spans[run].first + 1;
    return static_cast<Load>(
        std::min<std::int64_t>(runs[run].head + depth * runs[run].weight, kMaxLoad));
}

}  // namespace scree
