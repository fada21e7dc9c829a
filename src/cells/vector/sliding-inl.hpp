// Finds the faces that rules/sliding.cpp could move. It may find more, but never fewer.
#if defined(SCREE_SLIDING_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef SCREE_SLIDING_INL
#undef SCREE_SLIDING_INL
#else
#define SCREE_SLIDING_INL
#endif

#include "cells/rules/rules.hpp"
#include "cells/vector/lanes-inl.hpp"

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

/// Extends `seeds` through `bulk` by up to kMaxReach - 1 columns, to the right or the left.
HWY_INLINE Bits flood(Bits seeds, Bits bulk, bool rightwards) {
    for (int step = 1; step < kMaxReach; step *= 2) {
        seeds |= bulk & (rightwards ? seeds << step : seeds >> step);
        bulk &= rightwards ? bulk << step : bulk >> step;
    }
    return seeds;
}

HWY_INLINE Bits findFaces(const rules::Survey& survey, int y) {
    const CellRow& row = survey.chunk.row(y);
    Bits loose = 0;
    Bits still = 0;
    for (int x = 0; x < kChunkSide; x += kLanes) {
        loose |= toBits(hn::Not(noneOf(load(row.traits, x), kKindMask)), x);
        still |= toBits(resting(load(row.motion, x)), x);
    }
    if (loose == 0) return 0;

    const Cell left = survey.cells.get(-1, y);
    const Cell right = survey.cells.get(kChunkSide, y);
    const Cell first = row.get(0);
    const Cell last = row.get(kChunkLast);
    // A face needs a resting cell at it or behind it, which may lie in the next chunk.
    const Bits fromLeft = (still | (left.kind() == first.kind() ? bit(0) : 0)) & loose;
    const Bits fromRight = (still | (right.kind() == last.kind() ? bit(kChunkLast) : 0)) & loose;
    if ((fromLeft | fromRight) == 0) return 0;

    Bits openLeft = 0;
    Bits openRight = 0;
    for (int x = 0; x < kChunkSide; x += kLanes) {
        openLeft |= toBits(canEnter(row, x, row, x - 1), x);
        openRight |= toBits(canEnter(row, x, row, x + 1), x);
    }
    // The end lanes saw another plane's byte instead of the next chunk.
    const auto differs = [](Cell own, Cell other) {
        return other.rank != own.rank && !other.solid();
    };
    openLeft = (openLeft & ~bit(0)) | (differs(first, left) ? bit(0) : 0);
    openRight = (openRight & ~bit(kChunkLast)) | (differs(last, right) ? bit(kChunkLast) : 0);
    if ((openLeft | openRight) == 0) return 0;
    return (openRight & flood(fromLeft, loose, true)) | (openLeft & flood(fromRight, loose, false));
}

inline void planSlides(Chunk& chunk, const Tick& tick, Plan& plan) {
    const rules::Survey survey(chunk, tick, plan);
    for (Bits rows = chunk.now.motion; rows != 0;) {
        const int y = popLowest(rows);
        if (const Bits faces = findFaces(survey, y)) rules::planSlidesInRow(survey, y, faces);
    }
}

}  // namespace scree::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
