// The vector form of rules/gases.cpp.
#if defined(SCREE_GASES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef SCREE_GASES_INL
#undef SCREE_GASES_INL
#else
#define SCREE_GASES_INL
#endif

#include "cells/rules/rules.hpp"
#include "grid/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace scree::HWY_NAMESPACE {

HWY_INLINE Mask rising(Bytes traits, Bytes motion) {
    return hn::AndNot(noneOf(motion, kSpeedMask), isKind(traits, kGas));
}

HWY_INLINE bool holdsGas(const CellRow& row) {
    Mask gas = isKind(load(row.traits, 0), kGas);
    for (int x = kLanes; x < kChunkSide; x += kLanes)
        gas = hn::Or(gas, isKind(load(row.traits, x), kGas));
    return any(gas);
}

HWY_INLINE void riseLanes(RowSite site, RowSite over, int x, std::uint32_t seed) {
    const Mask gas = isKind(load(site.row().traits, x), kGas);
    const Bytes rankAbove = load(over.row().rank, x);
    const Bytes motionAbove = load(over.row().motion, x);
    const Bytes traitsAbove = load(over.row().traits, x);
    const Mask fluid = hn::Or(isKind(traitsAbove, kGas), isKind(traitsAbove, kLiquid));
    const Mask heavier = hn::AndNot(atMost(rankAbove, load(site.row().rank, x)), fluid);
    const Mask free =
        hn::And(gas, hn::Or(isZero(rankAbove), hn::And(heavier, noneOf(motionAbove, kMoved))));
    const Mask going = hn::Or(free, hn::And(gas, rising(traitsAbove, motionAbove)));

    const Bytes motion = load(site.row().motion, x);
    const Bytes stopped = hn::IfThenElse(gas, hn::AndNot(bytes(kSpeedMask), motion), motion);
    setMotion(site, x, motion, hn::Or(stopped, hn::IfThenElseZero(going, bytes(1))));
    if (!any(going)) return;

    site.chunk.next.motion |= bit(site.y);
    exchangeRows(site, over, x, hn::And(free, rollsUnder(seed, x, kRiseOdds)), kMoved);
}

inline void rise(Chunk& chunk, Bits rows, const Tick& tick) {
    while (rows != 0) {
        const int y = popLowest(rows);
        if (!holdsGas(chunk.row(y))) continue;
        const RowSite over = RowSite::near(chunk, y - 1);
        const std::uint32_t seed = tick.rise.rowSeed(chunk.cellAt(0, y));
        for (int x = 0; x < kChunkSide; x += kLanes) riseLanes({chunk, y}, over, x, seed);
        if (hasBit(chunk.changed.rows, y)) rows |= bit(y) << 1;
    }
}

/// Swaps the masked pairs of neighbours, the first of which begins at column `x`.
HWY_INLINE void swapPairs(RowSite site, int x, Mask mask) {
    const Bytes partners = hn::Xor(hn::And(hn::Iota(kBytes, 0), bytes(15)), bytes(1));
    CellRow& row = site.chunk.editRow(site.y);
    const std::array planes = {&row.motion, &row.rank, &row.traits, &row.idLow, &row.idHigh};
    for (CellRow::Plane* plane : planes) {
        const Bytes cells = load(*plane, x);
        store(hn::IfThenElse(mask, hn::TableLookupBytes(cells, partners), cells), *plane, x);
    }
    if (site.chunk.heat() == nullptr) return;
    for (int half = 0; half < 2; ++half) {
        Heat* at = site.chunk.editHeatRow(site.y).data() + x + half * kWordLanes;
        const Words heat = hn::LoadU(kWords, at);
        hn::StoreU(hn::IfThenElse(widenMask(mask, half), hn::Reverse2(kWords, heat), heat), kWords,
                   at);
    }
}

HWY_INLINE void driftRow(RowSite site, const Tick& tick, Plan& plan) {
    const CellRow& row = site.row();
    Bits willing = 0;
    for (int x = 0; x < kChunkSide; x += kLanes) {
        willing |= toBits(rising(load(row.traits, x), load(row.motion, x)), x);
    }
    if (willing == 0) return;

    const Point first = site.chunk.cellAt(0, site.y);
    const std::uint32_t seed = tick.drift.rowSeed(first);
    Bits lucky = 0;
    Bits empty = 0;
    for (int x = 0; x < kChunkSide; x += kLanes) {
        lucky |= toBits(rollsUnder(seed, x, kDriftOdds), x);
        empty |= toBits(isZero(load(row.rank, x)), x);
    }
    willing &= lucky;

    const int offset = tick.driftOffset(first.y);
    if (offset == 1 && (willing & (bit(0) | bit(kChunkLast))) != 0) {
        rules::planCrossingDrifts(site.chunk, site.y, tick, plan);
    }
    constexpr Bits kEvenColumns = 0x5555555555555555;
    const Bits lefts = ((willing & empty >> 1) | (empty & willing >> 1)) & kEvenColumns << offset;
    if (lefts == 0) return;
    const Bits pairs = lefts | lefts << 1;
    for (int x = offset; x < kChunkSide; x += kLanes) swapPairs(site, x, toMask(pairs, x));
    site.chunk.changed.add(site.y, pairs);
}

inline void drift(Chunk& chunk, const Tick& tick, Plan& plan) {
    for (Bits rows = chunk.now.motion; rows != 0;) driftRow({chunk, popLowest(rows)}, tick, plan);
}

}  // namespace scree::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
