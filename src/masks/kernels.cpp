#include "masks/kernels.hpp"

#include "base/isas.hpp"

// Highway includes this file again for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "masks/kernels.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

#if HWY_TARGET != HWY_SCALAR
#include "grid/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace scree::HWY_NAMESPACE {
namespace {

void findMasks(const CellBlock& cells, RowMaskArray& masks) {
    for (int y = 0; y < kChunkSide; ++y) {
        const CellRow& row = cells.rows[y];
        const CellRow& above = cells.rows[y > 0 ? y - 1 : 0];
        RowMasks found;
        for (int x = 0; x < kChunkSide; x += kLanes) {
            const Bytes traits = load(row.traits, x);
            const Bytes motion = load(row.motion, x);
            const Bytes rank = load(row.rank, x);
            found.liquid |= toBits(hn::And(isKind(traits, kLiquid), noneOf(motion, kSpeedMask)), x);
            found.powder |= toBits(hn::And(isKind(traits, kPowder), resting(motion)), x);
            found.solid |= toBits(
                hn::And(hn::Eq(rank, bytes(kSolidRank)), noneOf(load(row.idHigh, x), kStamped)), x);
            found.crushable |= toBits(hn::TestBit(motion, bytes(kCrushable)), x) & found.solid;
            found.seam |= toBits(hn::Ne(rank, load(above.rank, x)), x);
            found.moved |= toBits(hn::TestBit(motion, bytes(kMoved)), x);
        }
        masks[y] = found;
    }
}

}  // namespace

FindMasks maskKernel() {
    return findMasks;
}

}  // namespace scree::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif

#if HWY_ONCE
namespace scree {
namespace {

/// The plain statement of the kernel above.
void findMasksPlainly(const CellBlock& cells, RowMaskArray& masks) {
    for (int y = 0; y < kChunkSide; ++y) {
        RowMasks& row = masks[y] = {};
        for (int x = 0; x < kChunkSide; ++x) {
            const Cell cell = cells.rows[y].get(x);
            if (cell.stillLiquid()) row.liquid |= bit(x);
            if (cell.kind() == kPowder && cell.resting()) row.powder |= bit(x);
            if (cell.terrain()) row.solid |= bit(x);
            if (cell.solid() && (cell.motion & kCrushable) != 0) row.crushable |= bit(x);
            if (y > 0 && cell.rank != cells.rows[y - 1].rank[x]) row.seam |= bit(x);
            if (cell.moved()) row.moved |= bit(x);
        }
    }
}

}  // namespace

std::vector<FindMasks> availableMaskKernels() {
    return runnableKernels<FindMasks>(SCREE_VECTOR_BUILDS(maskKernel), findMasksPlainly);
}

}  // namespace scree
#endif
