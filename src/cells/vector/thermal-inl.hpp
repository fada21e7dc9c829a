// Conducts heat, and finds the cells that rules/chemistry.cpp could change. It may find more,
// but never fewer.
#if defined(SCREE_THERMAL_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef SCREE_THERMAL_INL
#undef SCREE_THERMAL_INL
#else
#define SCREE_THERMAL_INL
#endif

#include "cells/vector/census-inl.hpp"
#include "cells/vector/conduction-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace scree::HWY_NAMESPACE {

/// The filter groups of a vector of cells.
class Groups {
public:
    HWY_INLINE Groups(const CellRow& row, int x) : Groups(load(row.idLow, x)) {}

    /// Each cell's entry of a table.
    HWY_INLINE Bytes in(const Filters::Table& table) const {
        const auto half = [&](std::size_t first) HWY_ATTR {
            return hn::IfThenElse(
                odd_, hn::TableLookupBytes(hn::LoadDup128(kBytes, &table[first + 16]), index_),
                hn::TableLookupBytes(hn::LoadDup128(kBytes, &table[first]), index_));
        };
        return anyUpper_ ? hn::IfThenElse(upper_, half(32), half(0)) : half(0);
    }

private:
    HWY_INLINE explicit Groups(Bytes idLow)
        : index_(hn::And(idLow, bytes(15))),
          odd_(hn::TestBit(idLow, bytes(16))),
          upper_(hn::TestBit(idLow, bytes(32))),
          anyUpper_(any(upper_)) {}

    Bytes index_;
    Mask odd_;
    Mask upper_;
    bool anyUpper_;
};

HWY_INLINE Bits solidCells(const CellRow& row) {
    Bits solid = 0;
    for (int x = 0; x < kChunkSide; x += kLanes)
        solid |= toBits(hn::Eq(load(row.rank, x), bytes(kSolidRank)), x);
    return solid;
}

/// Cells that are hot or cold enough for something to happen.
struct Heated {
    Bits phases = 0;
    Bits fuels = 0;
};

HWY_INLINE Heated findHeated(const rules::Survey& survey, const Filters& filters, int y,
                             const CoarseRow& coarse) {
    const CellRow& row = survey.chunk.row(y);
    Bits phases = 0;
    Bits fuels = 0;
    for (int x = 0; x < kChunkSide; x += kLanes) {
        const Groups groups(row, x);
        const Bytes hottest = load(coarse.hottest, x);
        phases |= toBits(hn::Or(atMost(groups.in(filters.heatedFrom), hottest),
                                atMost(load(coarse.own, x), groups.in(filters.cooledFrom))),
                         x);
        fuels |= toBits(atMost(groups.in(filters.burnsFrom), hottest), x);
    }
    const Bits solid = solidCells(row);
    const Bits buried = solid << 1 & solid >> 1 & solidCells(survey.cells.row(0, y - 1)) &
                        solidCells(survey.cells.row(0, y + 1));
    return {phases, fuels & ~buried};
}

/// Cells that touch a partner in a reaction.
HWY_INLINE Bits findReacting(const rules::Survey& survey, const Filters& filters, int y) {
    const CellRow& row = survey.chunk.row(y);
    Bits found = 0;
    for (int x = 0; x < kChunkSide; x += kLanes) {
        const Bytes leads = Groups(row, x).in(filters.leads);
        if (hn::AllTrue(kBytes, isZero(leads))) continue;
        const Bytes beside = hn::Or(Groups(row, x - 1).in(filters.partners),
                                    Groups(row, x + 1).in(filters.partners));
        const Bytes stacked = hn::Or(Groups(survey.cells.row(0, y - 1), x).in(filters.partners),
                                     Groups(survey.cells.row(0, y + 1), x).in(filters.partners));
        found |= toBits(hn::Not(isZero(hn::And(leads, hn::Or(beside, stacked)))), x);
    }
    // The end lanes saw another plane's byte instead of the next chunk.
    for (const auto& [x, outside] : {std::pair(0, -1), std::pair(kChunkLast, kChunkSide)}) {
        const std::uint8_t leads = filters.leads[row.idLow[x] % kFilterGroups];
        if (leads == 0) continue;
        const std::uint8_t partner = survey.cells.get(outside, y).idLow;
        found |= bitIf((leads & filters.partners[partner % kFilterGroups]) != 0, x);
    }
    return found;
}

/// A cell that lost its roll cannot change in this tick, but may have to keep its row awake.
HWY_INLINE void keepAwake(const rules::Survey& survey, int y, Bits unlucky) {
    // A change of heat keeps the row awake anyway.
    if (hasBit(survey.plan.warmed.rows, y)) return;
    while (unlucky != 0 && !hasBit(survey.chunk.next.thermal, y)) {
        const int x = popLowest(unlucky);
        if (survey.tick.materials[survey.chunk.row(y).id(x)].decay.chance > 0) {
            survey.chunk.next.thermal |= bit(y);
        } else {
            rules::planChemistryInRow(survey, y, bit(x), 0);
        }
    }
}

HWY_INLINE Bits findVolatiles(const CellRow& row) {
    Bits volatiles = 0;
    for (int x = 0; x < kChunkSide; x += kLanes)
        volatiles |= toBits(hn::TestBit(load(row.traits, x), bytes(kVolatile)), x);
    return volatiles;
}

/// Runs the chemistry rule on the cells of the row that may change.
HWY_INLINE void planChemistry(const rules::Survey& survey, const Filters& filters, int y,
                              Heated heated, bool warm) {
    const CellRow& row = survey.chunk.row(y);
    const Filters::Table& spontaneous = warm ? filters.spontaneous : filters.spontaneousAtAmbient;
    const Bits volatiles = findVolatiles(row);
    Bits due = heated.phases;
    Bits waiting = 0;
    Bits reacting = 0;
    if ((volatiles | heated.fuels) != 0) {
        const std::uint32_t seed = survey.tick.react.rowSeed(survey.chunk.cellAt(0, y));
        Bits lucky = 0;
        for (int x = 0; x < kChunkSide; x += kLanes) {
            const Groups groups(row, x);
            const Bytes rolls = byteRolls(seed, x);
            const Bytes bound = groups.in(spontaneous);
            waiting |= toBits(hn::Not(isZero(bound)), x);
            lucky |= toBits(atMost(rolls, bound), x);
            if (heated.fuels != 0)
                due |= heated.fuels & toBits(atMost(rolls, groups.in(filters.pace)), x);
        }
        waiting &= volatiles;
        if (volatiles != 0) reacting = findReacting(survey, filters, y);
        due |= (waiting & lucky) | reacting;
    }
    if (due != 0) rules::planChemistryInRow(survey, y, due, reacting);
    keepAwake(survey, y, (waiting | heated.fuels) & ~due);
}

inline void planThermal(Chunk& chunk, const Tick& tick, Plan& plan) {
    const auto inert = [&](int dx, int dy) { return chunk.neighbour(dx, dy)->knownInert(); };
    if (inert(0, 0) && inert(-1, 0) && inert(1, 0) && inert(0, -1) && inert(0, 1)) return;
    const rules::Survey survey(chunk, tick, plan);
    Conductor conductor(survey);
    const Bits warm = conductor.findWarmRows();
    // Work a stage at a time, so that no branch waits on a long chain of vector work.
    std::array<CoarseRow, kChunkSide> coarse;
    conductor.conduct(warm, coarse);
    const Bits unstable = rowsWhere(
        chunk.now.thermal, [&](int y) HWY_ATTR { return findVolatiles(chunk.row(y)) != 0; });
    if ((warm | unstable) == 0) return;
    std::optional<Filters> own;
    if (tick.materials.size() > kFilterGroups) own = Census().filtersFor(survey, warm | unstable);
    const Filters& filters = own ? *own : tick.materials.filters();
    std::array<Heated, kChunkSide> heated{};
    const Bits hot = rowsWhere(warm, [&](int y) HWY_ATTR {
        heated[y] = findHeated(survey, filters, y, coarse[y]);
        return (heated[y].phases | heated[y].fuels) != 0;
    });
    for (Bits rows = hot | unstable; rows != 0;) {
        const int y = popLowest(rows);
        planChemistry(survey, filters, y, heated[y], hasBit(warm, y));
    }
}

}  // namespace scree::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
