#include "liquids/outlets.hpp"

#include <cmath>

namespace scree {
namespace {

constexpr int kTopSpeed = 4 * kFlowUnit;
/// Real holes pass about 0.6 × √(2gh); cells get a little less, so that depth tells up to the top
/// speed.
constexpr double kDischarge = 0.65;
/// In a cell's own units, 1/16 cell a tick.
constexpr std::uint8_t kSpillSpeed = 28;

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

void launch(CellEditor& cells, Point cell) {
    if (!isFloored(cells, cell)) cells.site(cell).setMotion(kSpillSpeed);
}

}  // namespace scree
