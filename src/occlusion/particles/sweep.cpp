#include "occlusion/particles/sweep.hpp"

#include <bit>
#include <numeric>

#include "base/isas.hpp"

// Highway includes this file again for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "occlusion/particles/sweep.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

#if HWY_TARGET != HWY_SCALAR
HWY_BEFORE_NAMESPACE();
namespace scree::occlusion::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

using RealTag = hn::CappedTag<float, 16>;
using IntTag = hn::RebindToSigned<RealTag>;
using BitsTag = hn::RebindToUnsigned<RealTag>;
using Reals = hn::Vec<RealTag>;
using Ints = hn::Vec<IntTag>;
using Lanes = hn::Mask<RealTag>;

constexpr RealTag kReals;
constexpr IntTag kInts;
constexpr BitsTag kBits;
constexpr std::size_t kLanes = hn::MaxLanes(kReals);

/// Eight times the error of a float, to cover that of a whole transform.
constexpr float kRounding = 0x1p-20F;

HWY_INLINE Reals all(float value) {
    return hn::Set(kReals, value);
}

HWY_INLINE Ints all(int value) {
    return hn::Set(kInts, value);
}

struct Points {
    Reals x;
    Reals y;
    Reals z;
};

/// Tests steps against the pyramid, in floats, with slack for their rounding.
class Lookout {
public:
    explicit Lookout(const Sweep& sweep)
        : pyramid_(sweep.map.pyramid),
          toMap_{narrow(sweep.toMap.x), narrow(sweep.toMap.y), narrow(sweep.toMap.z),
                 narrow(sweep.toMap.origin)},
          side_(sweep.map.side()),
          low_(narrow({sweep.map.corner.x, sweep.map.corner.y, 0})),
          resolution_(static_cast<float>(sweep.map.resolution)),
          margin_(static_cast<float>(sweep.margin)),
          slack_(static_cast<float>(kRounding *
                                    (4 * largestPart(sweep.toMap.origin) + side_ + sweep.margin))),
          slicesPerTexel_(static_cast<float>(sweep.map.slicesPerTexel())),
          cullOutside_(sweep.cullOutside) {}

    HWY_INLINE Lanes mayMeet(const Points& start, const Points& end) const {
        const Points from = toMap(start);
        const Points to = toMap(end);
        const Reals size = hn::Max(hn::Abs(from.x), hn::Abs(to.x)) +
                           hn::Max(hn::Abs(from.y), hn::Abs(to.y)) +
                           hn::Max(hn::Abs(from.z), hn::Abs(to.z));
        const Reals slack = hn::MulAdd(size, all(kRounding), all(slack_));
        const Reals swell = slack + all(margin_);
        const Points low{hn::Min(from.x, to.x) - slack, hn::Min(from.y, to.y) - slack,
                         hn::Min(from.z, to.z) - swell};
        const Points high{hn::Max(from.x, to.x) + slack, hn::Max(from.y, to.y) + slack,
                          hn::Max(from.z, to.z) + swell};

        const Ints cell = cellAround(low, high);
        Lanes near = hn::Ge(high.z, hn::GatherIndex(kReals, pyramid_.nearest.data(), cell));
        if (!hn::AllFalse(kReals, near)) {
            near = hn::AndNot(passesBorder(high, low), near);
            if (slicesPerTexel_ > 0) near = hn::And(near, sharesSlices(cell, low.z, high.z));
        }
        return cullOutside_ ? hn::Or(near, passesBorder(low, high)) : near;
    }

private:
    HWY_INLINE Points toMap(const Points& point) const {
        const auto along = [&](int axis) HWY_ATTR {
            const Reals sum = hn::MulAdd(point.x, all(toMap_[0][axis]), all(toMap_[3][axis]));
            return hn::MulAdd(point.z, all(toMap_[2][axis]),
                              hn::MulAdd(point.y, all(toMap_[1][axis]), sum));
        };
        return {along(0), along(1), along(2)};
    }

    /// Where `first` lies before the map's square, or `last` beyond it.
    HWY_INLINE Lanes passesBorder(const Points& first, const Points& last) const {
        return hn::Or(hn::Or(hn::Lt(first.x, all(low_[0])), hn::Lt(first.y, all(low_[1]))),
                      hn::Or(hn::Gt(last.x, all(low_[0] + resolution_)),
                             hn::Gt(last.y, all(low_[1] + resolution_))));
    }

    HWY_INLINE Ints texelUnder(Reals coordinate) const {
        const Reals last = all(static_cast<float>(side_ - 1));
        // Clamped again as integers, so that not even a NaN can reach outside the pyramid.
        return hn::Max(hn::ConvertTo(kInts, hn::Min(coordinate, last)), all(0));
    }

    /// The smallest cell of the pyramid that holds the box.
    HWY_INLINE Ints cellAround(const Points& low, const Points& high) const {
        const Ints x = texelUnder(low.x);
        const Ints y = texelUnder(low.y);
        const Ints reach = hn::Max(texelUnder(high.x) - x, texelUnder(high.y) - y);
        // ⌈log₂ reach⌉ is the exponent of 2 · reach - 1 as a float.
        const Reals odd = hn::ConvertTo(kReals, hn::Max(reach + reach - all(1), all(1)));
        const Ints level = hn::ShiftRight<23>(hn::BitCast(kInts, odd)) - all(127);
        const Ints firstRow = all(2 * side_) - (all(2 * side_) >> level) + level;
        return (firstRow + (y >> level)) * all(side_) + (x >> level);
    }

    HWY_INLINE Lanes sharesSlices(Ints cell, Reals top, Reals back) const {
        const auto slice = [&](Reals depth) HWY_ATTR {
            const Reals most = all(static_cast<float>(kMaxSlice));
            const Reals exact = hn::Clamp(depth * all(slicesPerTexel_), hn::Neg(most), most);
            return hn::ConvertTo(kInts, hn::Floor(exact));
        };
        const Ints first = slice(top);
        const auto last = hn::Set(kBits, kSliceBits - 1);
        const auto more = hn::Min(hn::BitCast(kBits, slice(back) - first), last);
        const auto run = hn::Set(kBits, ~0U) >> (last - more);
        const auto turn = hn::BitCast(kBits, first) & last;
        const auto crossed = (run << turn) | (hn::ShiftRight<1>(run) >> (last - turn));
        const auto held = hn::GatherIndex(kBits, pyramid_.slices.data(), cell);
        return hn::Not(hn::RebindMask(kReals, hn::Eq(crossed & held, hn::Zero(kBits))));
    }

    const Pyramid& pyramid_;
    std::array<Floats, 4> toMap_;
    int side_;
    Floats low_;
    float resolution_;
    float margin_;
    float slack_;
    float slicesPerTexel_;
    bool cullOutside_;
};

HWY_INLINE unsigned toBits(Lanes lanes) {
    std::array<std::uint8_t, 8> bytes{};
    hn::StoreMaskBits(kReals, lanes, bytes.data());
    return bytes[0] | unsigned{bytes[1]} << 8;
}

std::size_t sweepBlock(const Sweep& sweep, Block& block, std::size_t count, std::uint16_t* left) {
    const Lookout lookout(sweep);
    const Flight flight = sweep.flight;
    const auto end = hn::Set(kBits, sweep.end);
    std::size_t leftCount = 0;
    for (std::size_t slot = 0; slot < count; slot += kLanes) {
        const Lanes used = hn::FirstN(kReals, count - slot);
        const Ints life = hn::BitCast(kInts, hn::Load(kBits, &block.death[slot]) - end);
        const Ints flags =
            hn::PromoteTo(kInts, hn::LoadU(hn::Rebind<std::uint8_t, IntTag>(), &block.flags[slot]));
        Lanes needsCare = hn::And(used, hn::RebindMask(kReals, hn::Lt(life, all(1))));
        const Lanes moving =
            hn::AndNot(hn::RebindMask(kReals, hn::TestBit(flags, all(int{kResting}))), used);

        if (!hn::AllFalse(kReals, moving)) {
            const auto position = [&](int axis) HWY_ATTR {
                return hn::Load(kReals, &block.position[axis][slot]);
            };
            const auto velocity = [&](int axis) HWY_ATTR {
                return hn::Load(kReals, &block.velocity[axis][slot]);
            };
            const auto flown = [&](int axis) HWY_ATTR {
                return position(axis) +
                       (velocity(axis) * all(flight.reach) + all(flight.drop[axis]));
            };
            const Points to{flown(0), flown(1), flown(2)};
            const Lanes near = lookout.mayMeet({position(0), position(1), position(2)}, to);
            needsCare = hn::Or(needsCare, hn::And(moving, near));

            const Lanes free = hn::AndNot(needsCare, moving);
            const auto fly = [&](int axis, Reals place) HWY_ATTR {
                const Reals speed = velocity(axis) * all(flight.kept) + all(flight.gain[axis]);
                hn::Store(hn::IfThenElse(free, place, position(axis)), kReals,
                          &block.position[axis][slot]);
                hn::Store(hn::IfThenElse(free, speed, velocity(axis)), kReals,
                          &block.velocity[axis][slot]);
            };
            fly(0, to.x);
            fly(1, to.y);
            fly(2, to.z);
        }
        for (unsigned bits = toBits(needsCare); bits != 0; bits &= bits - 1) {
            left[leftCount++] = static_cast<std::uint16_t>(slot + std::countr_zero(bits));
        }
    }
    return leftCount;
}

}  // namespace

SweepKernel kernel() {
    return sweepBlock;
}

}  // namespace scree::occlusion::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif

#if HWY_ONCE
namespace scree::occlusion {

SweepKernel sweepKernel(std::size_t isa) {
    const SweepKernel leaveAll = [](const Sweep&, Block&, std::size_t count, std::uint16_t* left) {
        std::iota(left, left + count, std::uint16_t{0});
        return count;
    };
    return runnableKernels<SweepKernel>(SCREE_VECTOR_BUILDS(kernel), leaveAll).at(isa);
}

}  // namespace scree::occlusion
#endif
