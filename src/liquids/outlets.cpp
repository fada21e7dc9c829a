#include "liquids/outlets.hpp"

#include <cmath>
#include <utility>

namespace scree {
namespace {

constexpr int kTopSpeed = 4 * kFlowUnit;
/// Real holes pass about 0.6 × √(2gh); cells get a little less, so that depth tells up to the top
/// speed.
constexpr double kDischarge = 0.65;
/// In a cell's own units, 1/16 cell a tick.
constexpr std::uint8_t kJetFallSpeed = 28;
/// A wider hole is a breach, through which liquid falls freely.
constexpr int kWidestShaft = 48;

/// How many falling cells lie in a row from `first` towards `side`, if no air lies beyond them.
int shaftWidth(CellReader& cells, Point first, int side) {
    int width = 0;
    while (width <= kWidestShaft && isFallingLiquid(cells.get({first.x + side * width, first.y})))
        ++width;
    return width <= kWidestShaft && !cells.get({first.x + side * width, first.y}).airy() ? width
                                                                                         : 0;
}

}  // namespace

Outflow::Outflow(double gravity) : gravity_(gravity / (kTicksPerSecond * kTicksPerSecond)) {}

int Outflow::speed(std::int64_t pressure, Load weight, Chance fluidity) const {
    // IEEE 754 rounds a square root exactly, so this is the same on every machine.
    const double free =
        kDischarge * kFlowUnit * std::sqrt(gravity_ * static_cast<double>(pressure) / weight);
    return std::max(1, static_cast<int>(std::min<double>(free, kTopSpeed) * fluidity / kCertain));
}

void findBanks(const LiquidRuns& liquid, recycled::Vector<Bank>& banks) {
    banks.clear();
    recycled::Vector<int> bareFrom(liquid.size());
    for (const int side : {-1, 1}) {
        for (int run = 0; run < liquid.size(); ++run) bareFrom[run] = liquid.spans[run].first;
        // Each run's links on one side come from the top down.
        for (const Link& link : liquid.links) {
            if (liquid.runs[link.a].rank != liquid.runs[link.b].rank) continue;
            const int run = side > 0 ? link.a : link.b;
            if (bareFrom[run] < link.first) banks.push_back({run, side, bareFrom[run], link.first});
            bareFrom[run] = link.end;
        }
        for (int run = 0; run < liquid.size(); ++run) {
            const int end = liquid.spans[run].end;
            if (bareFrom[run] < end) banks.push_back({run, side, bareFrom[run], end});
        }
    }
}

std::optional<Point> findJetCell(CellReader& cells, Point mouth, int side, int reach,
                                 Rolls& rolls) {
    std::optional<Point> found;
    const auto wanted = static_cast<int>(rolls.below(reach + 1));
    for (int distance = 0; distance <= reach && !(found && distance > wanted); ++distance) {
        const Point cell{mouth.x + side * distance, mouth.y};
        if (isFallingLiquid(cells.get(cell))) continue;
        if (!isRoom(cells, cell)) break;
        found = cell;
        if (isFloored(cells, cell)) break;
    }
    return found;
}

void launch(CellEditor& cells, Point cell) {
    if (!isFloored(cells, cell)) cells.site(cell).setMotion(kJetFallSpeed);
}

void throttleShafts(CellEditor& cells, LiquidRuns& liquid, const recycled::Vector<Bank>& banks,
                    const Outflow& outflow, recycled::Vector<Point>& found) {
    bool headsKnown = false;
    for (const Bank& bank : banks) {
        const Span& span = liquid.spans[bank.run];
        const Point foot{span.line + bank.side, bank.end - 1};
        if (bank.end != span.end || !cells.get({span.line, span.end}).solid()) continue;
        const int width = shaftWidth(cells, foot, bank.side);
        if (width == 0 || width > 2 * span.length()) continue;
        if (!std::exchange(headsKnown, true)) liquid.findHeads();
        found.push_back({span.line, foot.y});
        const Chance fluidity = cells.materials()[cells.get(foot).id()].spreading.chance;
        const int flow = outflow.speed(liquid.pressureIn(bank.run, foot.y),
                                       liquid.runs[bank.run].weight, fluidity);
        const auto speed = static_cast<std::uint8_t>(std::clamp<int>(flow / 16, 1, kSpeedMask));
        for (int column = 0; column < width; ++column) {
            for (Point cell{foot.x + bank.side * column, foot.y};
                 cell.y >= bank.first && isFallingLiquid(cells.get(cell)); --cell.y) {
                cells.site(cell).setMotion(speed);
            }
        }
    }
}

}  // namespace scree
