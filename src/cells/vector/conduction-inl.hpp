// The vector form of rules/conduction.cpp.
#if defined(SCREE_CONDUCTION_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef SCREE_CONDUCTION_INL
#undef SCREE_CONDUCTION_INL
#else
#define SCREE_CONDUCTION_INL
#endif

#include <hwy/cache_control.h>

#include "cells/rules/rules.hpp"
#include "cells/tuning.hpp"
#include "grid/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace scree::HWY_NAMESPACE {

/// A row of words with one more column on either side.
class PaddedWords {
public:
    std::int16_t& operator[](int x) { return words_[kPadding + x]; }
    HWY_INLINE Words load(int x) const { return hn::LoadU(kWords, words_.data() + kPadding + x); }
    HWY_INLINE void store(Words value, int x) { hn::Store(value, kWords, &words_[kPadding + x]); }

private:
    static constexpr int kPadding = 32;
    alignas(64) std::array<std::int16_t, kChunkSide + 2 * kPadding> words_;
};

/// A row's heat, unpacked.
struct ThermalRow {
    int y = -2;
    /// Whether `rest` and `pull` are those of a row in which nothing holds its temperature.
    bool plain = false;
    PaddedWords temperature;
    PaddedWords conductance;
    alignas(64) HeatRow rest;
    alignas(64) HeatRow pull;  ///< The share of its excess that each cell loses.
};

/// The column of cells just beside a chunk.
struct Border {
    /// Reads it in one short loop, so that its cache misses overlap.
    void read(const rules::Survey& survey, int x, Bits rows) {
        const MaterialTable& materials = survey.tick.materials;
        const CellRow* cells = &survey.cells.row(x, 0);
        const HeatRow* heats = survey.cells.heatRow(x, 0);
        const Temperature ambient = materials.ambient();
        x &= kChunkLast;
        Bits found = 0;
        while (rows != 0) {
            const int y = popLowest(rows);
            const std::uint8_t traits = cells[y].traits[x];
            const Temperature rest =
                (traits & kHolds) != 0 ? materials[cells[y].id(x)].rest : ambient;
            temperature[y] = static_cast<Temperature>(rest + (heats != nullptr ? heats[y][x] : 0));
            conductance[y] = kConductance[traits & kConductivityMask];
            found |= bitIf(temperature[y] != ambient, y);
        }
        warm = found;
    }

    Bits warm = 0;
    std::array<Temperature, kChunkSide> temperature;
    std::array<std::uint8_t, kChunkSide> conductance;
};

/// Coarse temperatures, for the chemistry filter.
struct CoarseRow {
    alignas(64) CellRow::Plane own;
    alignas(64) CellRow::Plane hottest;  ///< Of the cell and its four neighbours.
};

HWY_INLINE Words widenBytes(const std::uint8_t* from) {
    return hn::PromoteTo(kWords, hn::LoadU(hn::Rebind<std::uint8_t, WordTag>(), from));
}

HWY_INLINE Bytes coarseOf(Words first, Words second) {
    return hn::Xor(hn::ConcatOdd(kBytes, hn::BitCast(kBytes, second), hn::BitCast(kBytes, first)),
                   bytes(0x80));
}

class Conductor {
public:
    explicit Conductor(const rules::Survey& survey)
        : survey_(survey), awake_(survey.chunk.now.thermal) {
        left_.read(survey, -1, awake_);
        right_.read(survey, kChunkSide, awake_);
    }

    /// The awake rows in or beside which anything may differ from the ambient temperature.
    Bits findWarmRows() const {
        Bits warm = widen(rowsWhere(widen(awake_), [&](int y) HWY_ATTR { return isWarm(y); }));
        if (hasBit(awake_, 0) && isWarm(-1)) warm |= bit(0);
        if (hasBit(awake_, kChunkLast) && isWarm(kChunkSide)) warm |= bit(kChunkLast);
        return (warm | left_.warm | right_.warm) & awake_;
    }

    /// Plans the next heat of some rows.
    HWY_NOINLINE void conduct(Bits rows, std::array<CoarseRow, kChunkSide>& coarse) {
        Extent warmed;
        while (rows != 0) {
            const int y = popLowest(rows);
            const Bits changed = conductRow(y, coarse[y]);
            warmed.rows |= bitIf(changed != 0, y);
            warmed.columns |= changed;
        }
        survey_.plan.warmed = warmed;
    }

private:
    struct Rows {
        const ThermalRow& above;
        const ThermalRow& own;
        const ThermalRow& below;
        const CellRow& cells;
    };

    /// Returns the columns that change. Rows must come from the top down.
    HWY_INLINE Bits conductRow(int y, CoarseRow& coarse) {
        const Rows rows{unpacked(y - 1), unpacked(y), unpacked(y + 1), survey_.chunk.row(y)};
        HeatRow& next = survey_.plan.nextHeatRow(y);
        Bits changed = 0;
        for (int x = 0; x < kChunkSide; x += kLanes) {
            const Words first = conductLanes(rows, x, next, changed);
            const Words second = conductLanes(rows, x + kWordLanes, next, changed);
            store(coarseOf(first, second), coarse.hottest, x);
            store(coarseOf(rows.own.temperature.load(x), rows.own.temperature.load(x + kWordLanes)),
                  coarse.own, x);
        }
        return changed;
    }

    HWY_INLINE bool isWarm(int y) const {
        Bytes signs = hn::Zero(kBytes);
        const CellRow& row = survey_.cells.row(0, y);
        // The passes that follow would each stall on these planes.
        hwy::Prefetch(&row.rank);
        hwy::Prefetch(&row.idLow);
        for (int x = 0; x < kChunkSide; x += kLanes) signs = hn::Or(signs, load(row.traits, x));
        signs = hn::And(signs, bytes(kHolds));
        if (const HeatRow* heat = survey_.cells.heatRow(0, y)) {
            for (int x = 0; x < kChunkSide; x += kWordLanes)
                signs = hn::Or(signs, hn::BitCast(kBytes, hn::Load(kWords, heat->data() + x)));
        }
        return !hn::AllTrue(kBytes, isZero(signs));
    }

    /// Returns the hottest of each cell and its neighbours.
    HWY_INLINE Words conductLanes(const Rows& rows, int x, HeatRow& next, Bits& changed) const {
        const Words temperature = rows.own.temperature.load(x);
        const Words conductance = rows.own.conductance.load(x);
        const Words rest = hn::Load(kWords, &rows.own.rest[x]);
        const Words excess = hn::SaturatedSub(temperature, rest);
        Words hottest = temperature;
        const auto inflowFrom = [&](const ThermalRow& row, int at) HWY_ATTR {
            const Words other = row.temperature.load(at);
            hottest = hn::Max(hottest, other);
            return hn::MulFixedPoint15(hn::SaturatedSub(other, temperature),
                                       hn::Min(conductance, row.conductance.load(at)));
        };
        Words inflow = inflowFrom(rows.above, x);
        inflow = hn::Add(inflow, inflowFrom(rows.own, x - 1));
        inflow = hn::Add(inflow, inflowFrom(rows.own, x + 1));
        inflow = hn::Add(inflow, inflowFrom(rows.below, x));
        inflow = hn::Sub(inflow, hn::MulFixedPoint15(excess, hn::Load(kWords, &rows.own.pull[x])));

        const auto empty = hn::Eq(widenBytes(&rows.cells.rank[x]), hn::Zero(kWords));
        const Words step = hn::IfThenZeroElse(empty, beyondDeadBand(inflow, excess));
        hn::Store(hn::Add(hn::Sub(temperature, rest), step), kWords, &next[x]);
        changed |= toBits(kWords, hn::Ne(step, hn::Zero(kWords)), x);
        return hottest;
    }

    HWY_INLINE Words beyondDeadBand(Words inflow, Words excess) const {
        const Words zero = hn::Zero(kWords);
        const Words low = hn::IfThenElse(hn::Gt(excess, zero), lowIfHot_, low_);
        const Words high = hn::IfThenElse(hn::Lt(excess, zero), highIfCold_, high_);
        return hn::Sub(inflow, hn::Min(hn::Max(inflow, low), high));
    }

    HWY_INLINE const ThermalRow& unpacked(int y) {
        ThermalRow& row = ring_[y & 3];
        if (row.y != y) unpack(y, row);
        return row;
    }

    HWY_INLINE void unpack(int y, ThermalRow& out) const {
        const CellRow& row = survey_.cells.row(0, y);
        const HeatRow* heat = survey_.cells.heatRow(0, y);
        const Bytes levels = hn::LoadDup128(kBytes, kConductance.data());
        alignas(64) CellRow::Plane conductance;
        Bits holding = 0;
        for (int x = 0; x < kChunkSide; x += kLanes) {
            const Bytes traits = load(row.traits, x);
            store(hn::TableLookupBytes(levels, hn::And(traits, bytes(kConductivityMask))),
                  conductance, x);
            holding |= toBits(hn::TestBit(traits, bytes(kHolds)), x);
        }
        if (holding != 0 || !out.plain) unpackRests(row, holding, out);
        for (int x = 0; x < kChunkSide; x += kWordLanes) {
            const Words excess =
                heat != nullptr ? hn::Load(kWords, heat->data() + x) : hn::Zero(kWords);
            out.temperature.store(hn::Add(hn::Load(kWords, &out.rest[x]), excess), x);
            out.conductance.store(hn::ShiftLeft<kConductanceShift>(widenBytes(&conductance[x])), x);
        }
        out.y = y;
        if ((y & ~kChunkLast) != 0 || !hasBit(awake_, y)) return;
        out.temperature[-1] = left_.temperature[y];
        out.conductance[-1] = static_cast<std::int16_t>(left_.conductance[y] << kConductanceShift);
        out.temperature[kChunkSide] = right_.temperature[y];
        out.conductance[kChunkSide] =
            static_cast<std::int16_t>(right_.conductance[y] << kConductanceShift);
    }

    HWY_NOINLINE void unpackRests(const CellRow& row, Bits holding, ThermalRow& out) const {
        const MaterialTable& materials = survey_.tick.materials;
        out.plain = holding == 0;
        out.rest.fill(materials.ambient());
        out.pull.fill(cell_tuning::kCoolingShare);
        while (holding != 0) {
            const int x = popLowest(holding);
            out.rest[x] = materials[row.id(x)].rest;
            out.pull[x] = cell_tuning::kHoldingShare;
        }
    }

    // The bounds of the dead band. As members they are memory operands: see grid/splats.hpp.
    Words low_ = words(-cell_tuning::kSteadyPull - cell_tuning::kDeadBand);
    Words lowIfHot_ = words(cell_tuning::kSteadyPull);
    Words high_ = words(cell_tuning::kSteadyPull + cell_tuning::kDeadBand);
    Words highIfCold_ = words(-cell_tuning::kSteadyPull);

    std::array<ThermalRow, 4> ring_;
    const rules::Survey& survey_;
    Bits awake_;
    Border left_;
    Border right_;
};

}  // namespace scree::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
