// Vectors along a row of a chunk. Like every -inl file, it is compiled once per instruction set.
#if defined(SCREE_LANES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef SCREE_LANES_INL
#undef SCREE_LANES_INL
#else
#define SCREE_LANES_INL
#endif

#include <cstring>

#include <hwy/highway.h>

#include "base/dice.hpp"
#include "grid/chunk.hpp"
#include "grid/splats.hpp"

HWY_BEFORE_NAMESPACE();
namespace scree::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

using ByteTag = hn::CappedTag<std::uint8_t, kChunkSide>;
using WordTag = hn::Repartition<std::int16_t, ByteTag>;
using Bytes = hn::Vec<ByteTag>;
using Words = hn::Vec<WordTag>;
using Mask = hn::Mask<ByteTag>;

constexpr ByteTag kBytes;
constexpr WordTag kWords;
constexpr int kLanes = static_cast<int>(hn::MaxLanes(kBytes));
constexpr int kWordLanes = kLanes / 2;

HWY_INLINE Bytes bytes(unsigned value) {
    return hn::Load(kBytes, kSplats[value].lanes.data());
}

HWY_INLINE Words words(int value) {
    return hn::Set(kWords, static_cast<std::int16_t>(value));
}

/// `x` may be -1, or reach one past the plane's end.
HWY_INLINE Bytes load(const CellRow::Plane& plane, int x) {
    return hn::LoadU(kBytes, plane.data() + x);
}

HWY_INLINE void store(Bytes value, CellRow::Plane& plane, int x) {
    hn::StoreU(value, kBytes, plane.data() + x);
}

HWY_INLINE Mask isZero(Bytes value) {
    return hn::Eq(value, hn::Zero(kBytes));
}

HWY_INLINE Mask noneOf(Bytes value, unsigned flags) {
    return isZero(hn::And(value, bytes(flags)));
}

HWY_INLINE Mask atMost(Bytes a, Bytes b) {
    return isZero(hn::SaturatedSub(a, b));
}

HWY_INLINE Mask isKind(Bytes traits, unsigned kind) {
    return hn::Eq(hn::And(traits, bytes(kKindMask)), bytes(kind));
}

HWY_INLINE Mask falls(Bytes traits) {
    static_assert(kFalls == 0x80);
    const hn::RebindToSigned<ByteTag> tag;
    return hn::RebindMask(kBytes, hn::Lt(hn::BitCast(tag, traits), hn::Zero(tag)));
}

HWY_INLINE Mask airy(Bytes rank) {
    return atMost(rank, bytes(kLastGasRank));
}

HWY_INLINE Mask resting(Bytes motion) {
    return noneOf(motion, kSpeedMask | kMoved);
}

HWY_INLINE bool any(Mask mask) {
    return !hn::AllFalse(kBytes, mask);
}

/// A bit per lane, with the first lane at bit `x`.
template <class Tag>
HWY_INLINE Bits toBits(Tag tag, hn::Mask<Tag> mask, int x) {
    std::array<std::uint8_t, sizeof(Bits)> packed{};
    hn::StoreMaskBits(tag, mask, packed.data());
    Bits bits = 0;
    std::memcpy(&bits, packed.data(), (hn::MaxLanes(tag) + 7) / 8);
    return bits << x;
}

HWY_INLINE Bits toBits(Mask mask, int x) {
    return toBits(kBytes, mask, x);
}

/// The mask whose first lane is bit `x` of `bits`.
HWY_INLINE Mask toMask(Bits bits, int x) {
    std::array<std::uint8_t, sizeof(Bits)> packed{};
    bits >>= x;
    std::memcpy(packed.data(), &bits, sizeof bits);
    return hn::LoadMaskBits(kBytes, packed.data());
}

/// The first or the second half of a mask, for 16-bit lanes.
HWY_INLINE hn::Mask<WordTag> widenMask(Mask mask, int half) {
    const hn::RebindToSigned<ByteTag> signedTag;
    const hn::Half<decltype(signedTag)> halfTag;
    const auto lanes = hn::BitCast(signedTag, hn::VecFromMask(kBytes, mask));
    const auto part = half == 0 ? hn::LowerHalf(halfTag, lanes) : hn::UpperHalf(halfTag, lanes);
    return hn::MaskFromVec(hn::PromoteTo(kWords, part));
}

/// Dice::byteRoll() for the columns from `x` on.
HWY_INLINE Bytes byteRolls(std::uint32_t rowSeed, int x) {
    const auto [first, second] = Dice::cuts(rowSeed);
    return hn::Xor(hn::LoadU(kBytes, first + x), hn::LoadU(kBytes, second + x));
}

HWY_INLINE Mask rollsUnder(std::uint32_t rowSeed, int x, unsigned odds) {
    return atMost(byteRolls(rowSeed, x), bytes(odds - 1));
}

/// Those of `rows` that pass a test. Sifting them first, without a branch, is quicker than a loop
/// that skips rows as it works, which the CPU cannot predict.
template <class Test>
HWY_INLINE Bits rowsWhere(Bits rows, const Test& test) {
    Bits found = 0;
    while (rows != 0) {
        const int y = popLowest(rows);
        found |= bitIf(test(y), y);
    }
    return found;
}

/// A row of a chunk.
struct RowSite {
    Chunk& chunk;
    int y;

    /// `y` may lie up to a chunk above or below `from`.
    static RowSite near(Chunk& from, int y) {
        return (y & ~kChunkLast) == 0 ? RowSite{from, y}
                                      : RowSite{from.holder(0, y), y & kChunkLast};
    }
    const CellRow& row() const { return chunk.row(y); }
};

HWY_INLINE void exchangeHeat(HeatRow& a, HeatRow& b, int x, Mask mask) {
    for (int half = 0; half < 2; ++half, x += kWordLanes) {
        const Words first = hn::Load(kWords, &a[x]);
        const Words second = hn::Load(kWords, &b[x]);
        hn::Store(hn::IfThenElse(widenMask(mask, half), second, first), kWords, &a[x]);
        hn::Store(hn::IfThenElse(widenMask(mask, half), first, second), kWords, &b[x]);
    }
}

HWY_INLINE void exchangeHeat(RowSite a, RowSite b, int x, Mask mask) {
    if (a.chunk.heat() == nullptr || b.chunk.heat() == nullptr) {
        // Trading nothing must not give a chunk a heat plane.
        const RowSite warm = a.chunk.heat() != nullptr ? a : b;
        const Heat* heat = &warm.chunk.heat()->rows[warm.y][x];
        const Words traded =
            hn::Or(hn::IfThenElseZero(widenMask(mask, 0), hn::Load(kWords, heat)),
                   hn::IfThenElseZero(widenMask(mask, 1), hn::Load(kWords, heat + kWordLanes)));
        if (hn::AllTrue(kWords, hn::Eq(traded, hn::Zero(kWords)))) return;
    }
    exchangeHeat(a.chunk.editHeatRow(a.y), b.chunk.editHeatRow(b.y), x, mask);
}

HWY_INLINE void exchangePlane(CellRow::Plane& a, CellRow::Plane& b, int x, Mask mask) {
    const Bytes first = load(a, x);
    const Bytes second = load(b, x);
    store(hn::IfThenElse(mask, second, first), a, x);
    store(hn::IfThenElse(mask, first, second), b, x);
}

/// Trades all but the motion and the heat of the masked columns.
HWY_INLINE void exchangeMatter(CellRow& a, CellRow& b, int x, Mask mask) {
    exchangePlane(a.rank, b.rank, x, mask);
    exchangePlane(a.traits, b.traits, x, mask);
    exchangePlane(a.idLow, b.idLow, x, mask);
    exchangePlane(a.idHigh, b.idHigh, x, mask);
}

/// exchange() for the masked columns of two rows, with `flags` only where `b` is not empty.
HWY_INLINE void exchangeRows(RowSite a, RowSite b, int x, Mask mask, unsigned flags) {
    const Bits columns = toBits(mask, x);
    if (columns == 0) return;
    CellRow& first = a.chunk.editRow(a.y);
    CellRow& second = b.chunk.editRow(b.y);
    const Bytes motionA = load(first.motion, x);
    const Bytes motionB = load(second.motion, x);
    const Bytes added = hn::IfThenZeroElse(isZero(load(second.rank, x)), bytes(flags));
    store(hn::IfThenElse(mask, hn::Or(motionB, added), motionA), first.motion, x);
    store(hn::IfThenElse(mask, hn::Or(motionA, added), motionB), second.motion, x);
    exchangeMatter(first, second, x, mask);
    if (a.chunk.heat() != nullptr || b.chunk.heat() != nullptr) exchangeHeat(a, b, x, mask);
    a.chunk.changed.add(a.y, columns);
    b.chunk.changed.add(b.y, columns);
}

/// Site::setMotion() for a vector of cells.
HWY_INLINE void setMotion(RowSite site, int x, Bytes old, Bytes motion) {
    const Bits columns = toBits(hn::Ne(old, motion), x);
    if (columns == 0) return;
    store(motion, site.chunk.editRow(site.y).motion, x);
    site.chunk.changed.add(site.y, columns);
}

}  // namespace scree::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
