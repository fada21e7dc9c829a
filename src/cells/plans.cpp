#include "cells/plans.hpp"

#include <algorithm>
#include <utility>

#include "base/assert.hpp"

namespace scree {
namespace {

Site siteOf(const Chunk& chunk, Offset offset) {
    return Site::near(chunk, offset.x, offset.y);
}

void apply(Site site, const Outcome& outcome, const MaterialTable& materials) {
    if (outcome.into == kSame) {
        if (!outcome.setsTemperature) return;
        site.chunk->setHeat(site.x, site.y, materials.heatAt(outcome.was, outcome.temperature));
        return;
    }
    if (outcome.detonates) {
        site.chunk->incidents.push_back(
            {site.chunk->cellAt(site.x, site.y), Incident::Kind::Detonation, outcome.was});
    }
    site.chunk->transmute(site.x, site.y,
                          materials.successor(site.get(), outcome.into, outcome.shade),
                          materials.heatAt(outcome.into, outcome.temperature));
}

void report(Site site, const Change& change, const MaterialPairs& heard) {
    const auto turns = [](const Outcome& outcome) { return outcome.into != kSame; };
    const auto [first, second] = std::minmax(change.first.was, change.second.was);
    if ((turns(change.first) || turns(change.second)) && heard.contains({first, second})) {
        site.chunk->incidents.push_back(
            {site.chunk->cellAt(site.x, site.y), Incident::Kind::Reaction, first, second});
    }
}

}  // namespace

void applySlides(Chunk& chunk, recycled::Vector<Move>& moves, const Tick& tick) {
    if (tick.reversed) std::ranges::reverse(moves);
    for (const Move& move : moves) {
        const Site from = siteOf(chunk, move.from);
        const Site to = siteOf(chunk, move.to);
        const Cell mover = from.get();
        const Cell target = to.get();
        if (mover.rank == move.fromRank && target.rank == move.toRank && !mover.moved() &&
            !target.moved()) {
            // What is pushed aside stops: it may land in a row that is not awake to carry it on.
            to.setMotion(target.motion & ~kSpeedMask);
            exchange(from, to, kMoved);
        }
    }
    moves.clear();
}

void applyDrifts(Chunk& chunk, recycled::Vector<Move>& moves) {
    for (const Move& move : moves) {
        const Site from = siteOf(chunk, move.from);
        const Site to = siteOf(chunk, move.to);
        if (from.get().rank == move.fromRank && to.get().empty()) exchange(from, to, 0);
    }
    moves.clear();
}

void applyHeat(Chunk& chunk, Plan& plan) {
    const Extent warmed = std::exchange(plan.warmed, {});
    SCREE_ASSERT(warmed.rows == 0 || plan.nextHeat != nullptr);
    for (Bits rows = warmed.rows; rows != 0;) {
        const int y = popLowest(rows);
        chunk.editHeatRow(y) = plan.nextHeat->rows[y];
    }
    chunk.warmed.rows |= warmed.rows;
    chunk.warmed.columns |= warmed.columns;
}

void applyChanges(Chunk& chunk, recycled::Vector<Change>& changes, const Tick& tick) {
    if (tick.reversed) std::ranges::reverse(changes);
    for (const Change& change : changes) {
        const Site first = siteOf(chunk, change.first.at);
        const Site second = siteOf(chunk, change.second.at);
        if (first.get().id() != change.first.was || second.get().id() != change.second.was)
            continue;
        if (tick.heard != nullptr) report(first, change, *tick.heard);
        apply(first, change.first, tick.materials);
        apply(second, change.second, tick.materials);
    }
    changes.clear();
}

}  // namespace scree
