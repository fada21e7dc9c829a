// The vector form of rules/conduction.cpp.
#if defined(SCREE_CONDUCTION_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef SCREE_CONDUCTION_INL
#undef SCREE_CONDUCTION_INL
#else
#define SCREE_CONDUCTION_INL
#endif

#include "cells/rules/rules.hpp"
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
    PaddedWords temperature;
    PaddedWords rest;
    PaddedWords conductance;
};

/// Coarse temperatures, for the chemistry filter.
struct CoarseRow {
    alignas(64) CellRow::Plane own;
    alignas(64) CellRow::Plane hottest;  ///< Of the cell and its four neighbours.
};

HWY_INLINE Words widenBytes(const std::uint8_t* from) {
    return hn::PromoteTo(kWords, hn::LoadU(hn::Rebind<std::uint8_t, WordTag>(), from));
}

HWY_INLINE void storeCoarse(Words temperature, std::uint8_t* to) {
    const hn::Rebind<std::uint8_t, WordTag> tag;
    hn::StoreU(hn::DemoteTo(tag, hn::Add(hn::ShiftRight<8>(temperature), words(128))), tag, to);
}

class Conductor {
public:
    explicit Conductor(const rules::Survey& survey) : survey_(survey) {}

    /// Whether anything in the row, or just beside it, may differ from the ambient temperature.
    bool warm(int y) const {
        Bytes signs = hn::Zero(kBytes);
        if (const HeatRow* heat = survey_.cells.heatRow(0, y)) {
            for (int x = 0; x < kChunkSide; x += kWordLanes) {
                signs = hn::Or(signs, hn::BitCast(kBytes, hn::Load(kWords, heat->data() + x)));
            }
            if (!hn::AllTrue(kBytes, isZero(signs))) return true;
        }
        const CellRow& row = survey_.cells.row(0, y);
        for (int x = 0; x < kChunkSide; x += kLanes) signs = hn::Or(signs, load(row.traits, x));
        const int beside =
            survey_.cells.get(-1, y).traits | survey_.cells.get(kChunkSide, y).traits;
        return any(hn::TestBit(signs, bytes(kHolds))) || (beside & kHolds) != 0 ||
               (survey_.cells.heat(-1, y) | survey_.cells.heat(kChunkSide, y)) != 0;
    }

    /// Plans the row's next heat. Rows must come from the top down.
    void conduct(int y, CoarseRow& coarse) {
        const ThermalRow& above = unpacked(y - 1);
        const ThermalRow& own = unpacked(y);
        const ThermalRow& below = unpacked(y + 1);
        const CellRow& cells = survey_.chunk.row(y);
        HeatRow& next = survey_.plan.nextHeatRow(y);
        Words changed = hn::Zero(kWords);
        for (int x = 0; x < kChunkSide; x += kWordLanes) {
            const Words temperature = own.temperature.load(x);
            const Words conductance = own.conductance.load(x);
            const Words rest = own.rest.load(x);
            const Words excess = hn::SaturatedSub(temperature, rest);
            const auto holds = hn::TestBit(widenBytes(&cells.traits[x]), words(kHolds));
            const Words pull = hn::IfThenElse(holds, words(kHoldingShare), words(kCoolingShare));
            Words inflow = hn::Neg(hn::MulFixedPoint15(excess, pull));
            Words hottest = temperature;
            const auto addSide = [&](const ThermalRow& row, int at) HWY_ATTR {
                const Words other = row.temperature.load(at);
                const Words share = hn::Min(conductance, row.conductance.load(at));
                inflow = hn::Add(inflow,
                                 hn::MulFixedPoint15(hn::SaturatedSub(other, temperature), share));
                hottest = hn::Max(hottest, other);
            };
            addSide(own, x - 1);
            addSide(own, x + 1);
            addSide(above, x);
            addSide(below, x);

            const auto empty = hn::Eq(widenBytes(&cells.rank[x]), hn::Zero(kWords));
            const Words step = hn::IfThenZeroElse(empty, beyondDeadBand(inflow, excess));
            hn::Store(hn::Add(hn::Sub(temperature, rest), step), kWords, &next[x]);
            changed = hn::Or(changed, step);
            storeCoarse(temperature, &coarse.own[x]);
            storeCoarse(hottest, &coarse.hottest[x]);
        }
        if (!hn::AllTrue(kWords, hn::Eq(changed, hn::Zero(kWords)))) noteChange(y, next);
    }

private:
    static HWY_INLINE Words beyondDeadBand(Words inflow, Words excess) {
        const Words zero = hn::Zero(kWords);
        constexpr int kFar = kSteadyPull + kDeadBand;
        const Words low = hn::IfThenElse(hn::Gt(excess, zero), words(kSteadyPull), words(-kFar));
        const Words high = hn::IfThenElse(hn::Lt(excess, zero), words(-kSteadyPull), words(kFar));
        return hn::Sub(inflow, hn::Min(hn::Max(inflow, low), high));
    }

    /// Heat wakes only what touches it, so only the end columns need naming.
    void noteChange(int y, const HeatRow& next) const {
        Bits columns = 0;
        for (const int x : {0, kChunkLast}) {
            if (next[x] != survey_.chunk.heatAt(x, y)) columns |= bit(x);
        }
        survey_.plan.warmed.add(y, columns);
    }

    HWY_INLINE const ThermalRow& unpacked(int y) {
        ThermalRow& row = ring_[y & 3];
        if (row.y != y) unpack(y, row);
        return row;
    }

    void unpack(int y, ThermalRow& out) const {
        const MaterialTable& materials = survey_.tick.materials;
        const CellRow& row = survey_.cells.row(0, y);
        const Bytes levels = hn::LoadDup128(kBytes, kConductance.data());
        alignas(64) CellRow::Plane conductance;
        Bits holding = 0;
        for (int x = 0; x < kChunkSide; x += kLanes) {
            const Bytes traits = load(row.traits, x);
            store(hn::TableLookupBytes(levels, hn::And(traits, bytes(kConductivityMask))),
                  conductance, x);
            holding |= toBits(hn::TestBit(traits, bytes(kHolds)), x);
        }
        for (int x = 0; x < kChunkSide; x += kWordLanes)
            out.rest.store(words(materials.ambient()), x);
        while (holding != 0) {
            const int x = popLowest(holding);
            out.rest[x] = materials[row.id(x)].rest;
        }
        const HeatRow* heat = survey_.cells.heatRow(0, y);
        for (int x = 0; x < kChunkSide; x += kWordLanes) {
            const Words excess =
                heat != nullptr ? hn::Load(kWords, heat->data() + x) : hn::Zero(kWords);
            out.temperature.store(hn::Add(out.rest.load(x), excess), x);
            out.conductance.store(hn::ShiftLeft<kConductanceShift>(widenBytes(&conductance[x])), x);
        }
        for (const int x : {-1, kChunkSide}) {
            const int level = survey_.cells.get(x, y).traits & kConductivityMask;
            out.temperature[x] = survey_.temperature(x, y);
            out.conductance[x] =
                static_cast<std::int16_t>(kConductance[level] << kConductanceShift);
        }
        out.y = y;
    }

    const rules::Survey& survey_;
    std::array<ThermalRow, 4> ring_;
};

}  // namespace scree::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
