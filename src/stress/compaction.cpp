#include "stress/compaction.hpp"

#include "stress/tuning.hpp"

namespace scree {

void Compaction::judge(Point chunk, const LoadPlane& loads) {
    const Rect origin = cellsOf(chunk);
    // The columns whose cell in the row below is being crushed, and so is known to be grounded.
    Bits crushedBelow = 0;
    for (int y = kChunkLast; y >= 0; --y) {
        Bits crushed = 0;
        for (Bits columns = loads.limited[y]; columns != 0;) {
            const int x = popLowest(columns);
            const Point at{origin.x + x, origin.y + y};
            const Cell cell = cells_.get(at);
            const Limits& limits = cells_.limitsOf(cell);
            const Load load = loads.rows[y][x];
            if (crushes_ && load > limits.crushAbove && (hasBit(crushedBelow, x) || grounded(at))) {
                crushed |= bit(x);
                crushed_.push_back(at);
            }
            // A grain stays packed when its load goes, or a steep face would erode from the top.
            const bool packed =
                load <= limits.yieldsAbove && (cell.packed() || load > limits.packsAbove);
            if (packed != cell.packed()) toggled_.push_back(at);
        }
        crushedBelow = crushed;
    }
}

void Compaction::apply(EventLog& events) {
    for (const Point cell : toggled_) {
        const Site site = cells_.site(cell);
        site.setMotion(site.get().motion ^ kPacked);
    }
    for (const Point cell : crushed_) {
        const MaterialId material = cells_.get(cell).id();
        events.addCell({.kind = EventKind::Break, .material = material}, cell);
        cells_.turn(cell, cells_.materials()[material].limits.crushInto);
    }
}

bool Compaction::isCrust(Point cell) {
    for (int depth = 0; depth <= stress_tuning::kThinCover; ++depth) {
        const Cell under = cells_.get({cell.x, cell.y + depth});
        if (under.immovable() || under.kind() == kLiquid) return !under.immovable();
    }
    return false;
}

/// A heap that is sinking through a lake is not flagged as falling, but must not set into rock.
/// Nor must the columns that stand on flecks of a crust, or they would set into needles.
bool Compaction::grounded(Point cell) {
    for (int depth = 0; depth < stress_tuning::kDeepEnough; ++depth) {
        const Cell under = cells_.get({cell.x, cell.y + depth});
        if (under.solid()) return !isCrust({cell.x, cell.y + depth});
        if (under.kind() != kPowder || !under.resting()) return false;
    }
    return true;
}

}  // namespace scree
