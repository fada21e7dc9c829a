// The vector form of rules.cpp.
#include "stress/kernels.hpp"

#include "base/isas.hpp"

// Highway includes this file again for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "stress/kernels.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

#if HWY_TARGET != HWY_SCALAR
#include "grid/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace scree::HWY_NAMESPACE {
namespace {

using LoadTag = hn::Repartition<Load, ByteTag>;
using Loads = hn::Vec<LoadTag>;
constexpr LoadTag kLoads;
constexpr int kLoadLanes = kLanes / 4;

HWY_INLINE Loads widenToLoads(const CellRow::Plane& plane, int x) {
    return hn::PromoteTo(kLoads, hn::LoadU(hn::Rebind<std::uint8_t, LoadTag>(), &plane[x]));
}

HWY_INLINE hn::Mask<LoadTag> equals(Loads value, int constant) {
    return hn::Eq(value, hn::Set(kLoads, constant));
}

/// Returns the lanes with kLimitedFlag.
HWY_INLINE Bits addWeightsAt(const CellRow& row, const CellRow& above, int x, const Load* weights,
                             LoadRow& out, int lane) {
    const Loads high = hn::And(widenToLoads(row.idHigh, x), hn::Set(kLoads, kIdHighMask));
    const Loads id = hn::Or(widenToLoads(row.idLow, x), hn::ShiftLeft<8>(high));
    const Loads motion = widenToLoads(row.motion, x);
    const Loads kind = hn::And(widenToLoads(row.traits, x), hn::Set(kLoads, kKindMask));
    static_assert(2 * kCrushable == kFalls);
    const auto bears =
        hn::And(equals(hn::And(motion, hn::Set(kLoads, kSpeedMask | kMoved)), 0),
                hn::Gt(hn::Or(kind, hn::Add(motion, motion)), hn::Set(kLoads, kGas)));
    const Loads entry = hn::IfThenElseZero(bears, hn::GatherIndex(kLoads, weights, id));
    const auto gap = equals(entry, 0);
    // Of the cells that bear load, only solids are fixed.
    const auto roofed =
        hn::AndNot(equals(kind, kFixed), equals(widenToLoads(above.rank, x), kSolidRank));
    const Loads carried =
        hn::IfThenZeroElse(hn::Or(gap, roofed), hn::Load(kLoads, &out.loads[lane]));
    const Loads flag = hn::Set(kLoads, kLimitedFlag);
    const Loads sum = hn::Add(carried, hn::AndNot(flag, entry));
    hn::Store(hn::Min(sum, hn::Set(kLoads, kMaxLoad)), kLoads, &out.loads[lane]);
    hn::Store(hn::VecFromMask(kLoads, hn::AndNot(gap, equals(kind, kPowder))), kLoads,
              &out.shares[lane]);
    return toBits(kLoads, hn::TestBit(entry, flag), x);
}

Bits addWeights(const RowTriple& row, const RowTriple& above, const Load* weights, LoadRow& out) {
    for (int x = 0; x < kLoadHalo; x += kLoadLanes) {
        addWeightsAt(*row[0], *above[0], kChunkSide - kLoadHalo + x, weights, out, x);
        addWeightsAt(*row[2], *above[2], x, weights, out, kLoadHalo + kChunkSide + x);
    }
    Bits limited = 0;
    for (int x = 0; x < kChunkSide; x += kLoadLanes)
        limited |= addWeightsAt(*row[1], *above[1], x, weights, out, kLoadHalo + x);
    return limited;
}

void shareLoads(LoadRow& row) {
    // What each lane takes from the next, one place along, so that the first has a zero before it.
    alignas(64) LoadRow::Lanes traded;
    traded[0] = 0;
    for (int lane = 0; lane < kLoadWidth; lane += kLoadLanes) {
        const Loads gap =
            hn::Sub(hn::LoadU(kLoads, &row.loads[lane + 1]), hn::Load(kLoads, &row.loads[lane]));
        // Rounded towards zero, as rounding down would push load to one side.
        const Loads bias = hn::And(hn::BroadcastSignBit(gap), hn::Set(kLoads, 3));
        const Loads both =
            hn::And(hn::Load(kLoads, &row.shares[lane]), hn::LoadU(kLoads, &row.shares[lane + 1]));
        hn::StoreU(hn::And(hn::ShiftRight<2>(hn::Add(gap, bias)), both), kLoads, &traded[lane + 1]);
    }
    for (int lane = 0; lane < kLoadWidth; lane += kLoadLanes) {
        const Loads net =
            hn::Sub(hn::LoadU(kLoads, &traded[lane + 1]), hn::Load(kLoads, &traded[lane]));
        hn::Store(hn::Add(hn::Load(kLoads, &row.loads[lane]), net), kLoads, &row.loads[lane]);
    }
}

}  // namespace

LoadKernels loadKernels() {
    return {addWeights, shareLoads};
}

}  // namespace scree::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif

#if HWY_ONCE
namespace scree {

std::vector<LoadKernels> availableLoadKernels() {
    return runnableKernels<LoadKernels>(SCREE_VECTOR_BUILDS(loadKernels), scalarLoadKernels());
}

}  // namespace scree
#endif
