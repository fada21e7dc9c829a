// The vector form of rules/gases.cpp.
#if defined(SCREE_GASES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef SCREE_GASES_INL
#undef SCREE_GASES_INL
#else
#define SCREE_GASES_INL
#endif

#include "base/assert.hpp"
#include "cells/rules/rules.hpp"
#include "cells/tuning.hpp"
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

/// What the gas in a vector of cells does.
struct Ascent {
    HWY_INLINE Ascent(const CellRow& row, const CellRow& above, int x, std::uint32_t seed) {
        const Mask gas = isKind(load(row.traits, x), kGas);
        const Bytes rankAbove = load(above.rank, x);
        const Bytes motionAbove = load(above.motion, x);
        const Bytes traitsAbove = load(above.traits, x);
        const Mask fluid = hn::Or(isKind(traitsAbove, kGas), isKind(traitsAbove, kLiquid));
        const Mask heavier = hn::AndNot(atMost(rankAbove, load(row.rank, x)), fluid);
        const Mask free =
            hn::And(gas, hn::Or(isZero(rankAbove), hn::And(heavier, noneOf(motionAbove, kMoved))));
        going = hn::Or(free, hn::And(gas, rising(traitsAbove, motionAbove)));
        trading = hn::And(free, rollsUnder(seed, x, cell_tuning::kRiseOdds));
        before = load(row.motion, x);
        motion = hn::Or(hn::AndNot(hn::IfThenElseZero(gas, bytes(kSpeedMask)), before),
                        hn::IfThenElseZero(going, bytes(1)));
    }

    Mask going;
    Mask trading;
    Bytes before;  ///< The motion that it had.
    Bytes motion;
};

/// Writes only what changes, so a plane that is shared stays so for as long as it can.
HWY_INLINE void riseWarily(Chunk& chunk, int y, std::uint32_t seed) {
    const RowSite site{chunk, y};
    const RowSite over = RowSite::near(chunk, y - 1);
    for (int x = 0; x < kChunkSide; x += kLanes) {
        const Ascent ascent(site.row(), over.row(), x, seed);
        setMotion(site, x, ascent.before, ascent.motion);
        chunk.next.motion |= bitIf(any(ascent.going), y);
        exchangeRows(site, over, x, ascent.trading, kMoved);
    }
}

/// Like riseWarily(), but it writes without a branch, for a chunk that has changed already.
HWY_INLINE void riseBoldly(Chunk& chunk, int y, std::uint32_t seed) {
    SCREE_ASSERT(y > 0 && chunk.changed.rows != 0);
    CellRow& row = chunk.editRow(y);
    CellRow& above = (&row)[-1];
    HeatRow* heat = chunk.heat() != nullptr ? &chunk.editHeatRow(y) : nullptr;
    Bits going = 0;
    Bits traded = 0;
    Bits changed = 0;
    for (int x = 0; x < kChunkSide; x += kLanes) {
        const Ascent ascent(row, above, x, seed);
        const Bytes flag = hn::IfThenZeroElse(isZero(load(above.rank, x)), bytes(kMoved));
        const Bytes motionAbove = load(above.motion, x);
        store(hn::IfThenElse(ascent.trading, hn::Or(motionAbove, flag), ascent.motion), row.motion,
              x);
        store(hn::IfThenElse(ascent.trading, hn::Or(ascent.motion, flag), motionAbove),
              above.motion, x);
        exchangeMatter(row, above, x, ascent.trading);
        if (heat != nullptr) exchangeHeat(heat[0], heat[-1], x, ascent.trading);
        going |= toBits(ascent.going, 0);
        traded |= toBits(ascent.trading, x);
        changed |= toBits(hn::Ne(ascent.before, ascent.motion), x);
    }
    chunk.next.motion |= bitIf(going != 0, y);
    chunk.changed.rows |= bitIf(traded != 0, y - 1) | bitIf((traded | changed) != 0, y);
    chunk.changed.columns |= traded | changed;
}

inline void rise(Chunk& chunk, Bits rows, const Tick& tick) {
    if (chunk.knownAllFixed()) return;
    const auto hasGas = [&](int y) HWY_ATTR { return holdsGas(chunk.row(y)); };
    for (Bits left = rowsWhere(rows, hasGas); left != 0;) {
        const int y = popLowest(left);
        const std::uint32_t seed = tick.rise.rowSeed(chunk.cellAt(0, y));
        if (y > 0 && chunk.changed.rows != 0) {
            riseBoldly(chunk, y, seed);
        } else {
            riseWarily(chunk, y, seed);
        }
        if (const Bits asleep = bit(y) << 1 & ~rows; asleep != 0)
            left |= rowsWhere(asleep & chunk.changed.rows << 1, hasGas);
    }
}

/// Swaps the masked pairs of neighbours, the first of which begins at column `x`.
HWY_INLINE void swapPairs(CellRow& row, HeatRow* heat, int x, Mask mask) {
    const Bytes partners = hn::Xor(hn::And(hn::Iota(kBytes, 0), bytes(15)), bytes(1));
    const std::array planes = {&row.motion, &row.rank, &row.traits, &row.idLow, &row.idHigh};
    for (CellRow::Plane* plane : planes) {
        const Bytes cells = load(*plane, x);
        store(hn::IfThenElse(mask, hn::TableLookupBytes(cells, partners), cells), *plane, x);
    }
    if (heat == nullptr) return;
    for (int half = 0; half < 2; ++half) {
        Heat* at = heat->data() + x + half * kWordLanes;
        const Words values = hn::LoadU(kWords, at);
        hn::StoreU(hn::IfThenElse(widenMask(mask, half), hn::Reverse2(kWords, values), values),
                   kWords, at);
    }
}

HWY_INLINE Bits findRising(const CellRow& row) {
    Bits found = 0;
    for (int x = 0; x < kChunkSide; x += kLanes)
        found |= toBits(rising(load(row.traits, x), load(row.motion, x)), x);
    return found;
}

inline constexpr Bits kEvenColumns = 0x5555555555555555;

inline void drift(Chunk& chunk, const Tick& tick, Plan& plan) {
    if (chunk.knownAllFixed()) return;
    std::array<Bits, kChunkSide> cells;  // Those that rise, and then the left one of each pair.
    Bits rows = rowsWhere(chunk.now.motion, [&](int y) HWY_ATTR {
        cells[y] = holdsGas(chunk.row(y)) ? findRising(chunk.row(y)) : 0;
        return cells[y] != 0;
    });
    Bits crossing = 0;
    rows = rowsWhere(rows, [&](int y) HWY_ATTR {
        const Point first = chunk.cellAt(0, y);
        const std::uint32_t seed = tick.drift.rowSeed(first);
        Bits lucky = 0;
        Bits empty = 0;
        for (int x = 0; x < kChunkSide; x += kLanes) {
            lucky |= toBits(rollsUnder(seed, x, cell_tuning::kDriftOdds), x);
            empty |= toBits(isZero(load(chunk.row(y).rank, x)), x);
        }
        const Bits willing = cells[y] & lucky;
        const int offset = tick.driftOffset(first.y);
        crossing |= ((willing | willing >> kChunkLast) & offset) << y;
        cells[y] = ((willing & empty >> 1) | (empty & willing >> 1)) & kEvenColumns << offset;
        return cells[y] != 0;
    });
    while (crossing != 0) rules::planCrossingDrifts(chunk, popLowest(crossing), tick, plan);

    chunk.changed.rows |= rows;
    while (rows != 0) {
        const int y = popLowest(rows);
        const int offset = (cells[y] & kEvenColumns) == 0 ? 1 : 0;
        const Bits pairs = cells[y] | cells[y] << 1;
        CellRow& row = chunk.editRow(y);
        HeatRow* heat = chunk.heat() != nullptr ? &chunk.editHeatRow(y) : nullptr;
        for (int x = 0; x < kChunkSide; x += kLanes)
            swapPairs(row, heat, x + offset, toMask(pairs, x + offset));
        chunk.changed.columns |= pairs;
    }
}

}  // namespace scree::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
