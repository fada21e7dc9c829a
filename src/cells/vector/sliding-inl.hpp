// Finds the faces that rules/sliding.cpp could move. It may find more, but never fewer.
#if defined(SCREE_SLIDING_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef SCREE_SLIDING_INL
#undef SCREE_SLIDING_INL
#else
#define SCREE_SLIDING_INL
#endif

#include "cells/rules/rules.hpp"
#include "cells/tuning.hpp"
#include "grid/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace scree::HWY_NAMESPACE {

/// Which of the cells from column `x` on can enter those of `other` from column `otherX` on.
HWY_INLINE Mask canEnter(const CellRow& row, int x, const CellRow& other, int otherX) {
    const Bytes traits = load(row.traits, x);
    const Bytes targetRank = load(other.rank, otherX);
    const Bytes targetTraits = load(other.traits, otherX);
    const Mask closed =
        hn::Or(atMost(load(row.rank, x), targetRank), isKind(targetTraits, kPowder));
    const Mask lifts = hn::Or(isZero(targetRank), isKind(targetTraits, kLiquid));
    return hn::Or(hn::AndNot(closed, falls(traits)), hn::And(isKind(traits, kGas), lifts));
}

/// Extends `seeds` by up to kMaxReach - 1 columns towards `side`. `joined` has the cells that are
/// of one mass with the cell to their left.
HWY_INLINE Bits flood(Bits seeds, Bits joined, int side) {
    if (side < 0) joined >>= 1;
    for (int step = 1; step < kMaxReach; step *= 2) {
        seeds |= joined & (side > 0 ? seeds << step : seeds >> step);
        joined &= side > 0 ? joined << step : joined >> step;
    }
    return seeds;
}

/// The cells whose neighbour towards `side` is in `cells`. The next chunk counts as holding none.
HWY_INLINE Bits seenOn(Bits cells, int side) {
    return side > 0 ? cells >> 1 : cells << 1;
}

/// What both sides of a row's faces have in common.
struct RowBits {
    Bits still = 0;
    Bits gas = 0;
    Bits moved = 0;
    Bits joined = 0;
    Bits covered = 0;
    Bits underFalling = 0;
    Bits goesStraight = 0;
};

HWY_INLINE RowBits classify(const CellRow& row, const CellRow& above, const CellRow& below,
                            Bits still) {
    RowBits bits{.still = still};
    for (int x = 0; x < kChunkSide; x += kLanes) {
        const Bytes traits = load(row.traits, x);
        const Bytes traitsAbove = load(above.traits, x);
        const Mask powders = isKind(hn::And(traits, load(row.traits, x - 1)), kPowder);
        bits.gas |= toBits(isKind(traits, kGas), x);
        bits.moved |= toBits(hn::TestBit(load(row.motion, x), bytes(kMoved)), x);
        bits.joined |= toBits(hn::Or(powders, hn::Eq(load(row.rank, x), load(row.rank, x - 1))), x);
        bits.covered |= toBits(noneOf(hn::Xor(traits, traitsAbove), kKindMask), x);
        bits.underFalling |=
            toBits(hn::AndNot(noneOf(load(above.motion, x), kSpeedMask), falls(traitsAbove)), x);
        bits.goesStraight |= toBits(canEnter(row, x, below, x), x);
    }
    bits.goesStraight &= still & ~bits.gas;
    return bits;
}

/// The end lanes of a vector see another plane's bytes instead of the next chunk, so the ends of
/// a row are judged apart, and loosely.
template <int kSide>
HWY_INLINE Bits findOpen(const CellRow& row, Cell beyond) {
    constexpr int kEnd = kSide > 0 ? kChunkLast : 0;
    Bits open = 0;
    for (int x = 0; x < kChunkSide; x += kLanes)
        open |= toBits(canEnter(row, x, row, x + kSide), x);
    const bool endOpen = beyond.rank != row.rank[kEnd] && !beyond.solid();
    return (open & ~bit(kEnd)) | (endOpen ? bit(kEnd) : 0);
}

/// Narrows the cells that are open on one side to those that may topple or squeeze there.
/// `backed` is the end cell, if its mass goes on into the chunk behind it.
template <int kSide>
HWY_INLINE Bits findActive(const CellRow& row, const CellRow& below, const RowBits& bits,
                           Bits backed) {
    Bits overDrop = bit(kSide > 0 ? kChunkLast : 0) | bits.gas;
    for (int x = 0; x < kChunkSide; x += kLanes) {
        const Mask onLedge = hn::AndNot(isKind(load(below.traits, x), kLiquid),
                                        isKind(load(row.traits, x), kLiquid));
        const Mask joins = hn::And(onLedge, hn::Eq(load(row.rank, x), load(below.rank, x + kSide)));
        overDrop |= toBits(hn::Or(joins, canEnter(row, x, below, x + kSide)), x);
    }
    const Bits sources = (bits.still & (bits.covered | bits.gas)) | backed;
    const Bits closing = seenOn(bits.underFalling, kSide) & ~bits.gas;
    const Bits squeezes = flood(sources, bits.joined, kSide) & ~closing;
    return ((bits.still & overDrop) | squeezes) & ~seenOn(bits.moved, kSide) & ~bits.goesStraight;
}

/// The faces against air that have a displaced cell just behind them, in this chunk or the next.
template <int kSide>
HWY_INLINE Bits findSlurry(const rules::Survey& survey, int y, Bits moved, Bits loose) {
    Bits stirred = moved & loose;
    for (int depth = 1; depth < cell_tuning::kSlurryDepth; ++depth)
        stirred |= seenOn(stirred, -kSide) & loose;
    const Bits nearBorder = kSide > 0
                                ? bitRange(0, cell_tuning::kSlurryDepth)
                                : bitRange(kChunkSide - cell_tuning::kSlurryDepth, kChunkSide);
    if (hasBit(loose, kSide > 0 ? 0 : kChunkLast) &&
        survey.cells.get(kSide > 0 ? -1 : kChunkSide, y).falls())
        stirred |= nearBorder & loose;
    if (stirred == 0) return 0;
    Bits air = 0;
    for (int x = 0; x < kChunkSide; x += kLanes)
        air |= toBits(airy(load(survey.chunk.row(y).rank, x)), x);
    const bool airBeyond = survey.cells.get(kSide > 0 ? kChunkSide : -1, y).airy();
    return stirred & (seenOn(air, kSide) | (airBeyond ? bit(kSide > 0 ? kChunkLast : 0) : 0));
}

/// The cells of a row that are not fixed, and those of them that are at rest.
struct LooseCells {
    Bits loose;
    Bits still;
};

HWY_INLINE LooseCells findLoose(const CellRow& row) {
    Bits fixed = 0;
    Bits still = 0;
    for (int x = 0; x < kChunkSide; x += kLanes) {
        fixed |= toBits(noneOf(load(row.traits, x), kKindMask), x);
        still |= toBits(resting(load(row.motion, x)), x);
    }
    return {~fixed, still & ~fixed};
}

HWY_INLINE rules::Faces findFaces(const rules::Survey& survey, int y, LooseCells cells) {
    const CellRow& row = survey.chunk.row(y);
    const auto [loose, still] = cells;
    const Cell left = survey.cells.get(-1, y);
    const Cell right = survey.cells.get(kChunkSide, y);
    const auto joins = [](Cell own, Cell other) {
        return own.kind() == other.kind() || other.falls();
    };
    const Bits backedLeft = joins(row.get(0), left) ? loose & bit(0) : 0;
    const Bits backedRight = joins(row.get(kChunkLast), right) ? loose & bit(kChunkLast) : 0;
    if ((still | backedLeft | backedRight) == 0) return {};

    const Bits openLeft = findOpen<-1>(row, left) & loose;
    const Bits openRight = findOpen<1>(row, right) & loose;
    if ((openLeft | openRight) == 0) return {};

    const CellRow& below = survey.cells.row(0, y + 1);
    const RowBits bits = classify(row, survey.cells.row(0, y - 1), below, still);
    return {openLeft & (findActive<-1>(row, below, bits, backedRight) |
                        findSlurry<-1>(survey, y, bits.moved, loose)),
            openRight & (findActive<1>(row, below, bits, backedLeft) |
                         findSlurry<1>(survey, y, bits.moved, loose))};
}

inline void planSlides(Chunk& chunk, const Tick& tick, Plan& plan) {
    if (chunk.knownAllFixed()) return;
    std::array<LooseCells, kChunkSide> cells;
    Bits rows = rowsWhere(chunk.now.motion, [&](int y) HWY_ATTR {
        cells[y] = findLoose(chunk.row(y));
        return (cells[y].still | (cells[y].loose & (bit(0) | bit(kChunkLast)))) != 0;
    });
    const rules::Survey survey(chunk, tick, plan);
    const Bits nextRows = chunk.neighbour(0, 1)->now.motion;
    while (rows != 0) {
        const int y = popLowest(rows);
        // The chunk below comes next, and the one on its right has not been seen in this pass.
        if (hasBit(nextRows, y)) survey.cells.row(kChunkSide, y + kChunkSide).fetch();
        const rules::Faces faces = findFaces(survey, y, cells[y]);
        if ((faces.left | faces.right) != 0) rules::planSlidesInRow(survey, y, faces);
    }
}

}  // namespace scree::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
