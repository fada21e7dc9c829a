// The vector form of rules/falling.cpp.
#if defined(SCREE_FALLING_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef SCREE_FALLING_INL
#undef SCREE_FALLING_INL
#else
#define SCREE_FALLING_INL
#endif

#include "cells/tick.hpp"
#include "cells/tuning.hpp"
#include "grid/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace scree::HWY_NAMESPACE {

/// Moves each of `going` down by its speed, or to the last airy cell on the way.
HWY_INLINE void drop(RowSite site, int x, Mask going, Bytes speed, const Tick& tick) {
    const Bytes travel = hn::Add(speed, bytes(tick.dither));
    going = hn::And(going, atMost(bytes(1U << kSpeedShift), travel));
    for (int step = 1; step < kMaxFallSteps; ++step) {
        if (!any(going)) return;
        const Bytes ahead = load(RowSite::near(site.chunk, site.y + step + 1).row().rank, x);
        const Mask fast = atMost(bytes((step + 1U) << kSpeedShift), travel);
        const Mask further = hn::And(going, hn::And(fast, airy(ahead)));
        exchangeRows(site, RowSite::near(site.chunk, site.y + step), x, hn::AndNot(further, going),
                     0);
        going = further;
    }
    exchangeRows(site, RowSite::near(site.chunk, site.y + kMaxFallSteps), x, going, 0);
}

HWY_INLINE void fallLanes(RowSite site, RowSite under, int x, const Tick& tick) {
    const Bytes motion = load(site.row().motion, x);
    const Bytes traits = load(site.row().traits, x);
    const Bytes kept = hn::AndNot(bytes(kMoved), motion);
    const Mask loose = falls(traits);
    if (!any(loose)) return setMotion(site, x, motion, kept);

    const Bytes rank = load(site.row().rank, x);
    const Bytes rankBelow = load(under.row().rank, x);
    const Bytes motionBelow = load(under.row().motion, x);
    const Bytes traitsBelow = load(under.row().traits, x);
    const Mask looseBelow = falls(traitsBelow);
    const Bytes speed = hn::And(motion, bytes(kSpeedMask));

    const Mask liquid = isKind(traits, kLiquid);
    const Mask carried = hn::And(hn::TestBit(motion, bytes(kFlowing)),
                                 hn::Or(liquid, falls(hn::And(motion, traits))));
    const Mask stillLiquid = hn::And(liquid, isZero(speed));
    const Mask drops = hn::And(hn::AndNot(carried, loose),
                               hn::Or(isZero(rankBelow), hn::AndNot(stillLiquid, airy(rankBelow))));
    const Bytes free =
        hn::Min(hn::Max(hn::Add(speed, bytes(tick.gain)), bytes(tick.launch)), bytes(kSpeedMask));
    const Bytes speedBelow =
        hn::IfThenElseZero(looseBelow, hn::And(motionBelow, bytes(kSpeedMask)));
    const Bytes nextSpeed =
        hn::IfThenElse(carried, speed, hn::IfThenElse(drops, free, hn::Min(free, speedBelow)));

    const Mask locked = isKind(hn::And(traits, traitsBelow), kPowder);
    const Mask yields = hn::AndNot(hn::Or(locked, atMost(rank, rankBelow)), resting(motionBelow));
    const Mask sinks = hn::And(hn::And(loose, looseBelow), yields);
    const Mask going = hn::Or(sinks, hn::AndNot(isZero(nextSpeed), loose));
    setMotion(site, x, motion,
              hn::IfThenElse(hn::Or(going, carried), nextSpeed,
                             hn::IfThenElse(loose, hn::And(kept, bytes(kPacked)), kept)));
    if (!any(going)) return;

    site.chunk.next.motion |= bit(site.y);
    drop(site, x, drops, nextSpeed, tick);
    if (any(sinks)) {
        const std::uint32_t seed = tick.sink.rowSeed(site.chunk.cellAt(0, site.y));
        exchangeRows(site, under, x, hn::And(sinks, rollsUnder(seed, x, cell_tuning::kSinkOdds)),
                     kMoved);
    }
}

/// Whether a cell of the row falls, or has a flag to clear.
HWY_INLINE bool concernsFalling(const CellRow& row) {
    static_assert(kMoved == kFalls);
    Bytes signs = hn::Zero(kBytes);
    for (int x = 0; x < kChunkSide; x += kLanes)
        signs = hn::Or(signs, hn::Or(load(row.traits, x), load(row.motion, x)));
    return any(falls(signs));
}

inline void fall(Chunk& chunk, Bits rows, const Tick& tick) {
    if (chunk.knownAllFixed()) return;
    const auto concerned = [&](int y) HWY_ATTR { return concernsFalling(chunk.row(y)); };
    const Chunk* next = chunk.neighbour(0, -1);
    const Bits wanted = next != nullptr ? next->now.motion : 0;
    for (Bits left = rowsWhere(rows, concerned); left != 0;) {
        const int y = popHighest(left);
        if (hasBit(wanted, y)) next->row(y).fetch();
        const RowSite under = RowSite::near(chunk, y + 1);
        for (int x = 0; x < kChunkSide; x += kLanes) fallLanes({chunk, y}, under, x, tick);
        if (const Bits asleep = bit(y) >> 1 & ~rows; asleep != 0)
            left |= rowsWhere(asleep & chunk.changed.rows >> 1, concerned);
    }
}

}  // namespace scree::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
