// Gases rise through air, heavier gases and liquids, and wander sideways while they do.
#include "cells/rules/rules.hpp"
#include "cells/tuning.hpp"

namespace scree::rules {
namespace {

bool rising(Cell cell) {
    return cell.kind() == kGas && cell.speed() > 0;
}

bool canRise(Cell gas, Cell above) {
    const bool fluid = above.kind() == kGas || above.kind() == kLiquid;
    return above.empty() || (fluid && above.rank > gas.rank && !above.moved());
}

void riseCell(Chunk& chunk, int x, int y, const Tick& tick) {
    const Site site{&chunk, x, y};
    const Cell cell = site.get();
    if (cell.kind() != kGas) return;

    const Site over = Site::near(chunk, x, y - 1);
    const bool free = canRise(cell, over.get());
    const bool going = free || rising(over.get());
    site.setMotion(static_cast<std::uint8_t>((cell.motion & ~kSpeedMask) | (going ? 1 : 0)));
    if (going) chunk.next.motion |= bit(y);
    if (free && Dice::byteRoll(tick.rise.rowSeed(chunk.cellAt(0, y)), x) < cell_tuning::kRiseOdds)
        exchange(site, over, over.get().empty() ? 0 : kMoved);
}

bool wantsToDrift(const Chunk& chunk, int x, int y, const Tick& tick) {
    return rising(chunk.get(x, y)) &&
           Dice::byteRoll(tick.drift.rowSeed(chunk.cellAt(0, y)), x) < cell_tuning::kDriftOdds;
}

}  // namespace

void rise(Chunk& chunk, Bits rows, const Tick& tick) {
    while (rows != 0) {
        const int y = popLowest(rows);
        for (int x = 0; x < kChunkSide; ++x) riseCell(chunk, x, y, tick);
        rows |= (chunk.changed.rows & bit(y)) << 1;
    }
}

// Each row is cut into pairs, and a gas may trade only with its partner: no two compete.
void drift(Chunk& chunk, const Tick& tick, Plan& plan) {
    for (Bits rows = chunk.now.motion; rows != 0;) {
        const int y = popLowest(rows);
        const int offset = tick.driftOffset(chunk.cellAt(0, y).y);
        if (offset == 1) planCrossingDrifts(chunk, y, tick, plan);
        for (int x = offset; x < kChunkLast; x += 2) {
            if ((wantsToDrift(chunk, x, y, tick) && chunk.get(x + 1, y).empty()) ||
                (wantsToDrift(chunk, x + 1, y, tick) && chunk.get(x, y).empty())) {
                exchange({&chunk, x, y}, {&chunk, x + 1, y}, 0);
            }
        }
    }
}

void planCrossingDrifts(const Chunk& chunk, int y, const Tick& tick, Plan& plan) {
    for (const auto& [x, partner] : {std::pair(0, -1), std::pair(kChunkLast, kChunkSide)}) {
        if (!wantsToDrift(chunk, x, y, tick)) continue;
        plan.crossingDrifts.push_back(
            {Offset::of(x, y), Offset::of(partner, y), chunk.get(x, y).rank, kEmptyRank});
    }
}

}  // namespace scree::rules
