#include "liquids/looks.hpp"

#include <scree/world.hpp>

#include "liquids/tuning.hpp"

namespace scree {
namespace {

struct Spread {
    Columns columns;
    int runs = 0;
    bool cutOff = false;  ///< It may go on beyond the look.
};

/// By volume.
recycled::Vector<Spread> findSpreads(const LiquidRuns& liquid) {
    recycled::Vector<Spread> spreads(liquid.size());
    for (int run = 0; run < liquid.size(); ++run) {
        Spread& spread = spreads[liquid.runs[run].volume];
        const int x = liquid.spans[run].line;
        spread.columns = {spread.runs++ == 0 ? x : spread.columns.first, x + 1};
        spread.cutOff |= liquid.isAtEdge(x);
    }
    return spreads;
}

/// The one that is nearest to the middle of its columns, from the right.
int middleRun(const LiquidRuns& liquid, int volume, Columns columns) {
    const int middle = std::midpoint(columns.first, columns.end - 1);
    auto run = static_cast<int>(std::ranges::lower_bound(liquid.spans, middle, {}, &Span::line) -
                                liquid.spans.begin());
    while (liquid.runs[run].volume != volume) ++run;
    return run;
}

}  // namespace

Columns Looks::round(Rect cells) {
    return {cells.x - kFirstReach, cells.x + cells.width + kFirstReach};
}

bool Looks::anyDue(std::uint64_t tick) const {
    return std::ranges::any_of(all_, [&](const Look& each) { return each.due <= tick; });
}

recycled::Vector<Looks::Look> Looks::takeDue(std::uint64_t tick) {
    recycled::Vector<Look> due;
    std::erase_if(all_, [&](const Look& each) {
        if (each.due <= tick) due.push_back(each);
        return each.due <= tick;
    });
    return due;
}

void Looks::followUp(const LiquidRuns& liquid, std::span<const Unsettled> unsettled,
                     std::uint64_t tick) {
    const recycled::Vector<Spread> spreads = findSpreads(liquid);
    for (int volume = 0; volume < liquid.size(); ++volume) {
        const auto [columns, runs, cutOff] = spreads[volume];
        if (!cutOff) continue;
        const std::uint64_t due =
            tick + 1 + std::min(runs / kRunsPerTickOfFarWait, kLongestFarWait);
        const auto serves = [&, own = columns](const Look& other) {
            if (other.due > due || other.columns.first >= own.first || other.columns.end <= own.end)
                return false;
            const int run = findSpan(liquid.spans, other.cell.x, other.cell.y);
            return run != kNone && liquid.runs[run].volume == volume;
        };
        if (std::ranges::any_of(all_, serves)) continue;
        const Span span = liquid.spans[middleRun(liquid, volume, columns)];
        const int more = std::clamp(columns.end - columns.first, kFirstReach, kMaxSide);
        all_.push_back(
            {{span.line, span.end - 1}, {columns.first - more, columns.end + more}, due});
    }
    for (const auto& [volume, cell, along] : unsettled) {
        const Columns near = round({cell.x, cell.y, 1, 1});
        const Columns used = along.value_or(spreads[volume].columns);
        all_.push_back({cell, {std::min(near.first, used.first), std::max(near.end, used.end)}});
    }
}

void Looks::transfer(Archive& archive, const Grid& grid, std::uint64_t tick) {
    constexpr double kFarthest = kMaxCoordinate + 2.0 * kMaxSide;
    // Format 1 has only a list of cells here, and one of waves, whose liquid opens at rest.
    std::vector<Point> cells;
    std::vector<std::array<std::int32_t, 5>> waves;
    archive.list(cells, [&](Point& cell) { archive(upTo(cell, kFarthest)); });
    archive(waves);
    archive(added("levelling.looks", [&](Archive& own) {
        own.list(all_, [&](Look& each) {
            own.fields<Look>(
                upTo(each.cell, kFarthest),
                [&] {
                    own(upTo(each.columns.first, kFarthest), upTo(each.columns.end, kFarthest));
                    own.require(each.columns.first < each.columns.end, kOutOfRange);
                },
                within(each.due, 0, static_cast<double>(tick + kLongestFarWait + 1)));
        });
    }));
    for (const auto& [x, y, velocity, excess, vigour] : waves) cells.push_back({x, y});
    for (const Point cell : cells) {
        if (contains(grid.limits(), cell)) all_.push_back({cell, round({cell.x, cell.y, 1, 1})});
    }
}

}  // namespace scree
