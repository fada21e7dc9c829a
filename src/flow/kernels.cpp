#include "flow/kernels.hpp"

#include "base/isas.hpp"
#include "flow/rules.hpp"

// Highway includes this file again for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "flow/kernels.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

#if HWY_TARGET != HWY_SCALAR
#include "grid/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace scree::HWY_NAMESPACE {
namespace {

using namespace flow;

RowKinds classifyLanes(const CellRow& row) {
    RowKinds kinds;
    for (int x = 0; x < kChunkSide; x += kLanes) {
        const Bytes rank = load(row.rank, x);
        const Bytes traits = load(row.traits, x);
        kinds.solid |= toBits(hn::Eq(rank, bytes(kSolidRank)), x);
        kinds.stamped |= toBits(hn::TestBit(load(row.idHigh, x), bytes(kStamped)), x) & kinds.solid;
        kinds.empty |= toBits(isZero(rank), x);
        kinds.liquid |= toBits(isKind(traits, kLiquid), x);
        kinds.powder |= toBits(isKind(traits, kPowder), x);
        kinds.packed |= toBits(hn::TestBit(load(row.motion, x), bytes(kPacked)), x);
        kinds.falling |=
            toBits(hn::AndNot(noneOf(load(row.motion, x), kSpeedMask), falls(traits)), x);
    }
    return kinds;
}

void advectLanes(const Handout& handout, TileMask cells, TileVelocities& velocities, Steps& steps) {
    const hn::CappedTag<float, kTileCells> reals;
    const hn::RebindToSigned<decltype(reals)> wholes;
    const hn::Rebind<std::int8_t, decltype(reals)> small;
    const auto whole = [&](std::uint32_t value)
                           HWY_ATTR { return hn::Set(wholes, static_cast<std::int32_t>(value)); };
    auto least = hn::Zero(wholes);
    auto leastDown = least;
    auto most = least;
    auto mostDown = least;
    for (int first = 0; first < kTileCells; first += static_cast<int>(hn::Lanes(reals))) {
        const auto lane = hn::Iota(wholes, first);
        const auto column = hn::And(lane, whole(3));
        const auto row = hn::ShiftRight<2>(lane);
        const auto present = hn::TestBit(whole(cells), hn::LoadU(wholes, &kLaneBits[first]));
        const auto valueOf = [&](Ramp ramp) HWY_ATTR {
            const auto along =
                hn::Mul(hn::Set(reals, ramp.perColumn), hn::ConvertTo(reals, column));
            const auto down = hn::Mul(hn::Set(reals, ramp.perRow), hn::ConvertTo(reals, row));
            return hn::Add(hn::Add(hn::Set(reals, ramp.first), along), down);
        };
        const auto limited = [&](auto speed) HWY_ATTR {
            const auto top = hn::Set(reals, kTopVelocity);
            return hn::ConvertTo(wholes, hn::Min(hn::Max(speed, hn::Neg(top)), top));
        };
        // It updates `own`, and returns the step.
        const auto along = [&](int axis, auto& own, auto line) HWY_ATTR {
            const auto grid = valueOf(handout.velocity[axis]);
            const auto flip = hn::Add(hn::ConvertTo(reals, own), valueOf(handout.gain[axis]));
            const auto blend = hn::Mul(hn::Set(reals, handout.smoothing), hn::Sub(grid, flip));
            own = limited(hn::Mul(hn::Add(flip, blend), hn::Set(reals, handout.kept)));
            const auto speed = handout.followsGrid ? limited(grid) : own;
            const auto turns = hn::Add(hn::Mul(line, whole(kPhasePerLine)),
                                       whole(handout.tick * kPhasePerTick[axis]));
            const auto phase =
                hn::And(hn::ShiftRight<kPhaseShift>(turns), whole(kVelocityUnit - 1));
            const auto moves = hn::And(present, hn::Gt(hn::Abs(speed), whole(kDeadVelocity)));
            return hn::IfThenElseZero(moves, hn::ShiftRight<kVelocityShift>(hn::Add(speed, phase)));
        };
        auto* pairs = reinterpret_cast<std::int32_t*>(&velocities[first]);
        const auto both = hn::LoadU(wholes, pairs);
        auto x = hn::ShiftRight<16>(hn::ShiftLeft<16>(both));
        auto y = hn::ShiftRight<16>(both);
        const auto across = along(0, x, hn::Add(row, whole(handout.corner.y)));
        const auto down = along(1, y, hn::Add(hn::Add(column, across), whole(handout.corner.x)));
        hn::StoreU(hn::Or(hn::And(x, whole(0xffff)), hn::ShiftLeft<16>(y)), wholes, pairs);
        hn::StoreU(hn::DemoteTo(small, across), small, &steps.x[first]);
        hn::StoreU(hn::DemoteTo(small, down), small, &steps.y[first]);
        least = hn::Min(least, across);
        most = hn::Max(most, across);
        leastDown = hn::Min(leastDown, down);
        mostDown = hn::Max(mostDown, down);
    }
    steps.least = {hn::GetLane(hn::MinOfLanes(wholes, least)),
                   hn::GetLane(hn::MinOfLanes(wholes, leastDown))};
    steps.most = {hn::GetLane(hn::MaxOfLanes(wholes, most)),
                  hn::GetLane(hn::MaxOfLanes(wholes, mostDown))};
}

/// The four bytes of a vector's worth of words, from the lowest.
struct Quarters {
    explicit Quarters(const std::uint32_t* words) {
        hn::LoadInterleaved4(kBytes, reinterpret_cast<const std::uint8_t*>(words), first, second,
                             third, fourth);
    }
    Bytes first, second, third, fourth;
};

Stored storeLanes(const ArrivalRow& arrivals, Bits landed, CellRow& row) {
    Stored stored;
    for (int x = 0; x < kChunkSide; x += kLanes) {
        if ((landed & bitRange(x, x + kLanes)) == 0) continue;
        const auto [low, high, heatLow, heatHigh] = Quarters(&arrivals.identities[x]);
        const Bytes oldLow = load(row.idLow, x);
        const Bytes oldHigh = load(row.idHigh, x);
        const Bytes differences =
            hn::Or(hn::Xor(low, oldLow), hn::And(hn::Xor(high, oldHigh), bytes(kIdHighMask)));
        stored.changed |= toBits(hn::Not(isZero(differences)), x) & landed;
        stored.warm |= toBits(hn::Not(isZero(hn::Or(heatLow, heatHigh))), x) & landed;
        const Mask taken = toMask(landed, x);
        store(hn::IfThenElse(taken, low, oldLow), row.idLow, x);
        store(hn::IfThenElse(taken, high, oldHigh), row.idHigh, x);
    }
    return stored;
}

void markLanes(const ArrivalRow& arrivals, Bits landed, const CellRow::Plane& foaming,
               CellRow& row) {
    const hn::RebindToSigned<ByteTag> signedTag;
    for (int x = 0; x < kChunkSide; x += kLanes) {
        if ((landed & bitRange(x, x + kLanes)) == 0) continue;
        const Quarters velocity(&arrivals.velocities[x]);
        const auto across = hn::BitCast(signedTag, velocity.second);
        const auto down = hn::BitCast(signedTag, velocity.fourth);
        const Mask liquid = isKind(load(row.traits, x), kLiquid);
        const Bytes eighths = hn::BitCast(
            kBytes, hn::Max(hn::Max(across, hn::Not(across)), hn::Max(down, hn::Not(down))));
        const Bytes counted = hn::IfThenElse(
            liquid, eighths, hn::BitCast(kBytes, hn::Max(down, hn::Zero(signedTag))));
        const Bytes speed =
            hn::Min(hn::Max(hn::Add(counted, counted), bytes(1)), bytes(kSpeedMask));
        const Bytes shade = hn::ShiftRight<kShadeShift>(load(row.idHigh, x));
        const Bytes least = hn::IfThenElse(liquid, bytes(kFoamingEighths), bytes(kTumblingEighths));
        const Mask shows = hn::And(atMost(least, eighths),
                                   atMost(hn::IfThenElseZero(liquid, load(foaming, x)), shade));
        const Bytes old = load(row.motion, x);
        const Bytes fast = hn::Or(hn::IfThenElse(liquid, bytes(kFlowing), bytes(kTumbling)), speed);
        const Bytes slow = hn::IfThenElse(liquid, bytes(kFlowing), old);
        store(hn::IfThenElse(toMask(landed, x), hn::IfThenElse(shows, fast, slow), old), row.motion,
              x);
    }
}

}  // namespace

flow::Kernels flowKernels() {
    return {classifyLanes, advectLanes, storeLanes, markLanes};
}

}  // namespace scree::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif

#if HWY_ONCE
namespace scree::flow {

std::vector<Kernels> availableKernels() {
    return runnableKernels<Kernels>(SCREE_VECTOR_BUILDS(flowKernels),
                                    {rules::classify, rules::advect, rules::store, rules::mark});
}

}  // namespace scree::flow
#endif
