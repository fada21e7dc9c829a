// Liquids and powders accelerate through air, and sink through lighter liquids.
#include <algorithm>

#include "cells/rules/rules.hpp"
#include "cells/tuning.hpp"

namespace scree::rules {
namespace {

/// A still liquid does not drop into a gas: the gas bubbles up through it instead.
bool canDrop(Cell cell, Cell below) {
    return below.empty() || (below.airy() && (cell.kind() == kPowder || cell.speed() > 0));
}

/// Grains lock, so one powder never sinks through another.
bool canSink(Cell cell, Cell below) {
    return below.falls() && below.rank < cell.rank && below.resting() &&
           (cell.kind() == kLiquid || below.kind() == kLiquid);
}

/// A blocked cell keeps pace with a falling one under it, so a column falls as one piece.
int nextSpeed(Cell cell, Cell below, const Tick& tick) {
    const int free = std::clamp<int>(cell.speed() + tick.gain, tick.launch, kSpeedMask);
    if (canDrop(cell, below)) return free;
    return below.falls() ? std::min(free, below.speed()) : 0;
}

void fallCell(Chunk& chunk, int x, int y, const Tick& tick) {
    const Site site{&chunk, x, y};
    const Cell cell = site.get();
    const auto kept = static_cast<std::uint8_t>(cell.motion & ~kMoved);
    if (!cell.falls()) return site.setMotion(kept);

    const Site under = Site::near(chunk, x, y + 1);
    const Cell below = under.get();
    // What the flow has moved keeps its speed and its place, but still sinks through what is
    // lighter.
    const bool carried = cell.flowing() || cell.tumbling();
    const int speed = carried ? cell.speed() : nextSpeed(cell, below, tick);
    const bool staysPacked = speed == 0 && !canSink(cell, below) && !carried;
    site.setMotion(static_cast<std::uint8_t>(staysPacked ? kept & kPacked : speed));
    if (speed > 0) chunk.next.motion |= bit(y);

    if (!carried && canDrop(cell, below)) {
        const int steps = (speed + tick.dither) >> kSpeedShift;
        int fallen = 0;
        while (fallen < steps && Site::near(chunk, x, y + fallen + 1).get().airy()) ++fallen;
        if (fallen > 0) exchange(site, Site::near(chunk, x, y + fallen), 0);
    } else if (canSink(cell, below)) {
        chunk.next.motion |= bit(y);
        const std::uint8_t roll = Dice::byteRoll(tick.sink.rowSeed(chunk.cellAt(0, y)), x);
        if (roll < cell_tuning::kSinkOdds) exchange(site, under, kMoved);
    }
}

}  // namespace

void fall(Chunk& chunk, Bits rows, const Tick& tick) {
    while (rows != 0) {
        const int y = popHighest(rows);
        for (int x = 0; x < kChunkSide; ++x) fallCell(chunk, x, y, tick);
        rows |= (chunk.changed.rows & bit(y)) >> 1;
    }
}

}  // namespace scree::rules
