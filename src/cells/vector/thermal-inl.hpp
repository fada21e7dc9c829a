// Conducts heat, and finds the cells that rules/chemistry.cpp could change. It may find more,
// but never fewer.
#if defined(SCREE_THERMAL_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef SCREE_THERMAL_INL
#undef SCREE_THERMAL_INL
#else
#define SCREE_THERMAL_INL
#endif

#include "cells/vector/conduction-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace scree::HWY_NAMESPACE {

/// Each cell's entry of a filter table.
HWY_INLINE Bytes lookUp(const Filters::Table& table, Bytes idLow) {
    const Bytes index = hn::And(idLow, bytes(15));
    const auto quarter = [&](std::size_t first) HWY_ATTR {
        return hn::TableLookupBytes(hn::LoadDup128(kBytes, &table[first]), index);
    };
    const Mask odd = hn::TestBit(idLow, bytes(16));
    return hn::IfThenElse(hn::TestBit(idLow, bytes(32)),
                          hn::IfThenElse(odd, quarter(48), quarter(32)),
                          hn::IfThenElse(odd, quarter(16), quarter(0)));
}

HWY_INLINE Bits solidCells(const CellRow& row) {
    Bits solid = 0;
    for (int x = 0; x < kChunkSide; x += kLanes) {
        solid |= toBits(hn::Eq(load(row.rank, x), bytes(kSolidRank)), x);
    }
    return solid;
}

/// Cells that are hot or cold enough for something to happen.
struct Heated {
    Bits phases = 0;
    Bits fuels = 0;
};

HWY_INLINE Heated findHeated(const rules::Survey& survey, int y, const CoarseRow& coarse) {
    const Filters& filters = survey.tick.materials.filters();
    const CellRow& row = survey.chunk.row(y);
    Bits phases = 0;
    Bits fuels = 0;
    for (int x = 0; x < kChunkSide; x += kLanes) {
        const Bytes id = load(row.idLow, x);
        const Bytes hottest = load(coarse.hottest, x);
        phases |= toBits(hn::Or(atMost(lookUp(filters.heatedFrom, id), hottest),
                                atMost(load(coarse.own, x), lookUp(filters.cooledFrom, id))),
                         x);
        fuels |= toBits(atMost(lookUp(filters.burnsFrom, id), hottest), x);
    }
    if (fuels == 0) return {phases, 0};
    const Bits solid = solidCells(row);
    const Bits buried = solid << 1 & solid >> 1 & solidCells(survey.cells.row(0, y - 1)) &
                        solidCells(survey.cells.row(0, y + 1));
    return {phases, fuels & ~buried};
}

/// Cells that touch a partner in a reaction.
HWY_INLINE Bits findReacting(const rules::Survey& survey, int y) {
    const Filters& filters = survey.tick.materials.filters();
    const CellRow& row = survey.chunk.row(y);
    Bits found = 0;
    for (int x = 0; x < kChunkSide; x += kLanes) {
        const Bytes leads = lookUp(filters.leads, load(row.idLow, x));
        if (hn::AllTrue(kBytes, isZero(leads))) continue;
        const Bytes beside = hn::Or(lookUp(filters.partners, load(row.idLow, x - 1)),
                                    lookUp(filters.partners, load(row.idLow, x + 1)));
        const Bytes stacked =
            hn::Or(lookUp(filters.partners, load(survey.cells.row(0, y - 1).idLow, x)),
                   lookUp(filters.partners, load(survey.cells.row(0, y + 1).idLow, x)));
        found |= toBits(hn::Not(isZero(hn::And(leads, hn::Or(beside, stacked)))), x);
    }
    // The end lanes saw another plane's byte instead of the next chunk.
    for (const auto& [x, outside] : {std::pair(0, -1), std::pair(kChunkLast, kChunkSide)}) {
        if ((filters.leads[row.idLow[x] % kFilterGroups] &
             filters.partners[survey.cells.get(outside, y).idLow % kFilterGroups]) != 0) {
            found |= bit(x);
        }
    }
    return found;
}

/// An unlucky cell cannot change in this tick, but it may have to keep its row awake.
HWY_INLINE void keepAwake(const rules::Survey& survey, int y, Bits unlucky) {
    while (unlucky != 0 && !hasBit(survey.chunk.next.thermal, y)) {
        const int x = popLowest(unlucky);
        if (survey.tick.materials[survey.chunk.row(y).id(x)].decay.chance > 0) {
            survey.chunk.next.thermal |= bit(y);
        } else {
            rules::planChemistryInRow(survey, y, bit(x));
        }
    }
}

/// Runs the chemistry rule on the cells of the row that may change.
HWY_INLINE void planChemistry(const rules::Survey& survey, int y, Heated heated, bool warm) {
    const Filters& filters = survey.tick.materials.filters();
    const CellRow& row = survey.chunk.row(y);
    const Filters::Table& spontaneous = warm ? filters.spontaneous : filters.spontaneousAtAmbient;
    Bits volatiles = 0;
    for (int x = 0; x < kChunkSide; x += kLanes) {
        volatiles |= toBits(hn::TestBit(load(row.traits, x), bytes(kVolatile)), x);
    }
    Bits due = heated.phases;
    Bits waiting = 0;
    if ((volatiles | heated.fuels) != 0) {
        const std::uint32_t seed = survey.tick.react.rowSeed(survey.chunk.cellAt(0, y));
        Bits lucky = 0;
        for (int x = 0; x < kChunkSide; x += kLanes) {
            const Bytes id = load(row.idLow, x);
            const Bytes rolls = byteRolls(seed, x);
            const Bytes bound = lookUp(spontaneous, id);
            waiting |= toBits(hn::Not(isZero(bound)), x);
            lucky |= toBits(atMost(rolls, bound), x);
            if (heated.fuels != 0)
                due |= heated.fuels & toBits(atMost(rolls, lookUp(filters.pace, id)), x);
        }
        waiting &= volatiles;
        due |= (waiting & lucky) | (volatiles != 0 ? findReacting(survey, y) : 0);
    }
    if (due != 0) rules::planChemistryInRow(survey, y, due);
    keepAwake(survey, y, (waiting | heated.fuels) & ~due);
}

inline void planThermal(Chunk& chunk, const Tick& tick, Plan& plan) {
    const rules::Survey survey(chunk, tick, plan);
    Conductor conductor(survey);
    const Bits warm = conductor.findWarmRows();
    for (Bits rows = chunk.now.thermal; rows != 0;) {
        const int y = popLowest(rows);
        Heated heated;
        if (hasBit(warm, y)) {
            CoarseRow coarse;
            conductor.conduct(y, coarse);
            heated = findHeated(survey, y, coarse);
        }
        planChemistry(survey, y, heated, hasBit(warm, y));
    }
}

}  // namespace scree::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
