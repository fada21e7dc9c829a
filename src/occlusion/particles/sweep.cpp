#include "occlusion/particles/sweep.hpp"

#include <bit>
#include <numeric>

#include "base/isas.hpp"

// Highway includes this file again for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "occlusion/particles/sweep.cpp"
#include <hwy/foreach_target.h>

#include <hwy/cache_control.h>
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

/// Sixteen times the error of a float, to cover that of a whole transform.
constexpr float kRounding = 0x1p-20F;

constexpr float kEndless = std::numeric_limits<float>::infinity();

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

/// Where each step of a block lies in the pyramid, and what the pyramid holds there.
struct alignas(64) Probes {
    Block::Plane<std::int32_t> cell;
    Block::Plane<float> deepest;
    Block::Plane<std::uint32_t> slices;
    Block::Plane<float> nearest;
};

/// Finds where steps lie in the pyramid, in floats, with slack for their rounding.
class Lookout {
public:
    explicit Lookout(const Sweep& sweep)
        : toMap_{narrow(sweep.toMap.x), narrow(sweep.toMap.y), narrow(sweep.toMap.z),
                 narrow(sweep.toMap.origin)},
          side_(sweep.map.side()),
          low_(narrow({sweep.map.corner.x, sweep.map.corner.y, 0})),
          resolution_(static_cast<float>(sweep.map.resolution)),
          margin_(static_cast<float>(sweep.margin)),
          slack_(static_cast<float>(kRounding *
                                    (4 * largestPart(sweep.toMap.origin) + side_ + sweep.margin))),
          slackPerMetre_(static_cast<float>(2 * kRounding / sweep.map.frame.texel)),
          highest_(sweep.map.pyramid.nearestOfAll(side_)),
          slicesPerTexel_(static_cast<float>(sweep.map.slicesPerTexel())),
          cullOutside_(sweep.cullOutside) {}

    /// Returns false, and writes nothing, if none is dying and all stay in front of the whole map.
    HWY_INLINE bool locate(const Points& start, const Points& end, Lanes dying, Probes& probes,
                           std::size_t slot) const {
        const Reals size = hn::Max(largest(start), largest(end));
        const Reals slack = hn::MulAdd(size, all(slackPerMetre_), all(slack_));
        const Reals fromZ = toMap(start, 2);
        const Reals toZ = toMap(end, 2);
        Reals deepest = hn::Max(fromZ, toZ) + (slack + all(margin_));
        if (!cullOutside_ && hn::AllFalse(kReals, hn::Or(dying, hn::Ge(deepest, all(highest_)))))
            return false;

        const Points from{toMap(start, 0), toMap(start, 1), fromZ};
        const Points to{toMap(end, 0), toMap(end, 1), toZ};
        const Points low{hn::Min(from.x, to.x) - slack, hn::Min(from.y, to.y) - slack,
                         hn::Min(fromZ, toZ) - (slack + all(margin_))};
        const Points high{hn::Max(from.x, to.x) + slack, hn::Max(from.y, to.y) + slack, deepest};
        deepest = cullOutside_ ? hn::IfThenElse(passesBorder(low, high), all(kEndless), deepest)
                               : hn::IfThenElse(passesBorder(high, low), all(-kEndless), deepest);
        hn::Store(deepest, kReals, &probes.deepest[slot]);
        hn::Store(cellAround(low, high), kInts, &probes.cell[slot]);
        if (slicesPerTexel_ > 0)
            hn::Store(slicesBetween(low.z, high.z), kBits, &probes.slices[slot]);
        return true;
    }

private:
    static HWY_INLINE Reals largest(const Points& point) {
        return hn::Max(hn::Max(hn::Abs(point.x), hn::Abs(point.y)), hn::Abs(point.z));
    }

    HWY_INLINE Reals toMap(const Points& point, int axis) const {
        const Reals sum = hn::MulAdd(point.x, all(toMap_[0][axis]), all(toMap_[3][axis]));
        return hn::MulAdd(point.z, all(toMap_[2][axis]),
                          hn::MulAdd(point.y, all(toMap_[1][axis]), sum));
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

    HWY_INLINE hn::Vec<BitsTag> slicesBetween(Reals top, Reals back) const {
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
        return (run << turn) | (hn::ShiftRight<1>(run) >> (last - turn));
    }

    std::array<Floats, 4> toMap_;
    int side_;
    Floats low_;
    float resolution_;
    float margin_;
    float slack_;
    float slackPerMetre_;
    float highest_;  ///< The least depth in the whole map.
    float slicesPerTexel_;
    bool cullOutside_;
};

HWY_INLINE unsigned toBits(Lanes lanes) {
    std::array<std::uint8_t, 8> bytes{};
    hn::StoreMaskBits(kReals, lanes, bytes.data());
    return bytes[0] | unsigned{bytes[1]} << 8;
}

HWY_INLINE Points load(const std::array<Block::Plane<float>, 3>& planes, std::size_t slot) {
    return {hn::Load(kReals, &planes[0][slot]), hn::Load(kReals, &planes[1][slot]),
            hn::Load(kReals, &planes[2][slot])};
}

/// Writes only the planes that change, such as one of the velocity's three under gravity alone. The
/// others are then not sent back to memory, which is what a sweep waits for.
HWY_INLINE void store(Lanes lanes, const Points& points, std::array<Block::Plane<float>, 3>& planes,
                      std::size_t slot) {
    const auto update = [&](Reals value, float* at) HWY_ATTR {
        const Reals old = hn::Load(kReals, at);
        const Reals fresh = hn::IfThenElse(lanes, value, old);
        if (!hn::AllTrue(kInts, hn::Eq(hn::BitCast(kInts, fresh), hn::BitCast(kInts, old))))
            hn::Store(fresh, kReals, at);
    };
    update(points.x, &planes[0][slot]);
    update(points.y, &planes[1][slot]);
    update(points.z, &planes[2][slot]);
}

/// Rounded twice, as in Flight.
HWY_INLINE Points scaleAndAdd(const Points& points, float factor, const Floats& term) {
    return {points.x * all(factor) + all(term[0]), points.y * all(factor) + all(term[1]),
            points.z * all(factor) + all(term[2])};
}

/// Some particles of a block, as they would be after a free flight.
struct Flown {
    HWY_INLINE Flown(const Block& block, std::size_t slot, const Flight& flight, Moment end) {
        const Points velocity = load(block.velocity, slot);
        const Points way = scaleAndAdd(velocity, flight.reach, flight.drop);
        from = load(block.position, slot);
        to = {from.x + way.x, from.y + way.y, from.z + way.z};
        speed = scaleAndAdd(velocity, flight.kept, flight.gain);
        const auto life = hn::Load(kBits, &block.death[slot]) - hn::Set(kBits, end);
        dying = hn::RebindMask(kReals, hn::Lt(hn::BitCast(kInts, life), all(1)));
        const auto flags = hn::LoadU(hn::Rebind<std::uint8_t, IntTag>(), &block.flags[slot]);
        const Ints resting = hn::PromoteTo(kInts, flags) & all(int{kResting});
        moving = hn::RebindMask(kReals, hn::Eq(resting, all(0)));
    }

    Points from;
    Points to;
    Points speed;
    Lanes dying;
    Lanes moving;
};

/// Prefetches the particles some way past `slot`. A plane is too short for the hardware prefetcher.
HWY_INLINE void prefetchPast(const Block& block, const Block& next, std::size_t slot) {
    constexpr std::size_t kSlotsAhead = 256;
    const Block& ahead = slot + kSlotsAhead < kBlockSize ? block : next;
    slot = (slot + kSlotsAhead) % kBlockSize;
    for (int axis = 0; axis < 3; ++axis) {
        hwy::Prefetch(&ahead.position[axis][slot]);
        hwy::Prefetch(&ahead.velocity[axis][slot]);
    }
    hwy::Prefetch(&ahead.death[slot]);
    hwy::Prefetch(&ahead.flags[slot]);
}

/// Reads the pyramid for the vectors that begin at `firsts`.
HWY_INLINE void lookUp(const Pyramid& pyramid, std::span<const std::uint16_t> firsts,
                       Probes& probes) {
    const float* nearest = pyramid.nearest.data();
    for (const std::size_t first : firsts) {
        for (std::size_t slot = first; slot < first + kLanes; ++slot) {
            probes.nearest[slot] = nearest[probes.cell[slot]];
        }
    }
    if (pyramid.slices.empty()) return;
    const std::uint32_t* slices = pyramid.slices.data();
    for (const std::size_t first : firsts) {
        for (std::size_t slot = first; slot < first + kLanes; ++slot) {
            probes.slices[slot] &= slices[probes.cell[slot]];
        }
    }
}

/// In three passes. The middle one reads the pyramid a particle at a time, which is several times
/// as fast as a vector gather and lets the cache misses overlap.
std::size_t sweepBlock(const Sweep& sweep, Block& block, const Block& next, std::size_t count,
                       std::uint16_t* left) {
    const Lookout lookout(sweep);
    const Flight flight = sweep.flight;
    const Moment end = sweep.end;
    const std::size_t whole = count / kLanes * kLanes;
    Probes probes;
    std::array<std::uint16_t, kBlockSize / kLanes> unclear;
    std::size_t unclearCount = 0;
    for (std::size_t slot = 0; slot < whole; slot += kLanes) {
        const Flown flown(block, slot, flight, end);
        if (hn::AllFalse(kReals, hn::Or(flown.dying, flown.moving))) continue;
        prefetchPast(block, next, slot);
        if (lookout.locate(flown.from, flown.to, flown.dying, probes, slot)) {
            unclear[unclearCount++] = static_cast<std::uint16_t>(slot);
        } else {
            store(flown.moving, flown.to, block.position, slot);
            store(flown.moving, flown.speed, block.velocity, slot);
        }
    }

    const std::span<const std::uint16_t> slots(unclear.data(), unclearCount);
    lookUp(sweep.map.pyramid, slots, probes);

    const bool collides = sweep.map.mode == Mode::Collide;
    std::size_t leftCount = 0;
    for (const std::size_t slot : slots) {
        const Flown flown(block, slot, flight, end);
        Reals nearest = hn::Load(kReals, &probes.nearest[slot]);
        if (collides) {
            const auto apart = hn::Eq(hn::Load(kBits, &probes.slices[slot]), hn::Zero(kBits));
            nearest = hn::IfThenElse(hn::RebindMask(kReals, apart), all(kEndless), nearest);
        }
        const Lanes near = hn::Ge(hn::Load(kReals, &probes.deepest[slot]), nearest);
        const Lanes needsCare = hn::Or(flown.dying, hn::And(flown.moving, near));
        const Lanes free = hn::AndNot(needsCare, flown.moving);
        store(free, flown.to, block.position, slot);
        store(free, flown.speed, block.velocity, slot);
        for (unsigned bits = toBits(needsCare); bits != 0; bits &= bits - 1) {
            left[leftCount++] = static_cast<std::uint16_t>(slot + std::countr_zero(bits));
        }
    }
    std::iota(left + leftCount, left + leftCount + (count - whole),
              static_cast<std::uint16_t>(whole));
    return leftCount + (count - whole);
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
    const SweepKernel leaveAll = [](const Sweep&, Block&, const Block&, std::size_t count,
                                    std::uint16_t* left) {
        std::iota(left, left + count, std::uint16_t{0});
        return count;
    };
    return runnableKernels<SweepKernel>(SCREE_VECTOR_BUILDS(kernel), leaveAll).at(isa);
}

}  // namespace scree::occlusion
#endif
