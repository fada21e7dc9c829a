#include "liquids/runs.hpp"

namespace scree {

LiquidRuns::LiquidRuns(const Grid& grid, MaskCache& masks)
    : grid_(grid), masks_(masks), flood_(grid, masks) {
    for (MaterialId id = 0; id < grid.materials().size(); ++id) {
        const Material& material = grid.materials()[id];
        Load& weight = weights_[material.cell.rank];
        if (material.cell.kind() == kLiquid) weight = std::max(weight, material.limits.weight);
    }
}

void LiquidRuns::finish() {
    spans.clear();
    runs.clear();
    CellReader cells(grid_);
    flood_.forEachPiece([&](Span piece, std::uint8_t rank, bool continued) {
        if (continued) {
            spans.back().end = piece.end;
            return;
        }
        const int index = size();
        spans.push_back(piece);
        runs.push_back({rank, capOf(index, cells), weights_[rank], index});
    });
    findLinks(spans, links);
    findVolumes();
}

Cap LiquidRuns::capOf(int index, CellReader& cells) const {
    const Span& span = spans[index];
    if (index > 0 && spans[index - 1].line == span.line && spans[index - 1].end == span.first)
        return Cap::Liquid;
    const Point over{span.line, span.first - 1};
    const Cell cell = cells.get(over);
    if (cell.airy()) return isRoom(cells, over) ? Cap::Open : Cap::Unsure;
    if (cell.speed() > 0) return Cap::Open;
    return cell.kind() == kLiquid ? Cap::Unsure : Cap::Roof;
}

void LiquidRuns::findVolumes() {
    const auto root = [&](int index) {
        while (runs[index].volume != index)
            index = runs[index].volume = runs[runs[index].volume].volume;
        return index;
    };
    for (const Link& link : links) {
        if (runs[link.a].rank != runs[link.b].rank) continue;
        const int a = root(link.a);
        const int b = root(link.b);
        runs[std::max(a, b)].volume = std::min(a, b);
    }
    for (Run& run : runs) run.volume = runs[run.volume].volume;
}

Load LiquidRuns::pressureIn(int run, int y) const {
    const std::int64_t depth = y - spans[run].first + 1;
    return static_cast<Load>(
        std::min<std::int64_t>(runs[run].head + depth * runs[run].weight, kMaxLoad));
}

void LiquidRuns::survey(std::span<const Rect> cells) {
    begin();
    for (const Rect rect : cells) flood(rect);
    finish();
    findHeads();
}

std::optional<LiquidPressure> LiquidRuns::pressureAt(Point cell) const {
    const int run = findSpan(spans, cell.x, cell.y);
    if (run == kNone) return std::nullopt;
    return LiquidPressure{pressureIn(run, cell.y), runs[run].weight, runs[run].sealed};
}

}  // namespace scree
