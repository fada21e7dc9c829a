// The rules of looks.cpp for a vector of cells, with a plane for each channel.
#if defined(SCREE_SHADING_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef SCREE_SHADING_INL
#undef SCREE_SHADING_INL
#else
#define SCREE_SHADING_INL
#endif

#include "grid/lanes-inl.hpp"
#include "render/looks.hpp"

HWY_BEFORE_NAMESPACE();
namespace scree::HWY_NAMESPACE {

using WideTag = hn::Repartition<std::uint16_t, ByteTag>;
using Wide = hn::Vec<WideTag>;
constexpr WideTag kWide;

struct Pixels {
    Bytes red;
    Bytes green;
    Bytes blue;
    Bytes alpha;
    Bytes glow;
};

/// GCC would make `Pixels{}` in memory, with a slow string instruction.
HWY_INLINE Pixels clearPixels() {
    const Bytes zero = hn::Zero(kBytes);
    return {zero, zero, zero, zero, zero};
}

// Bytes are widened by taking the even lanes and the odd, which needs no shuffle.

HWY_INLINE Wide evens(Bytes value) {
    return hn::And(hn::BitCast(kWide, value), hn::Set(kWide, 0xff));
}

HWY_INLINE Wide odds(Bytes value) {
    return hn::ShiftRight<8>(hn::BitCast(kWide, value));
}

/// Each lane must fit a byte.
HWY_INLINE Bytes lowBytes(Wide even, Wide odd) {
    return hn::BitCast(kBytes, hn::Or(even, hn::ShiftLeft<8>(odd)));
}

HWY_INLINE Bytes highBytes(Wide even, Wide odd) {
    return hn::BitCast(kBytes,
                       hn::Or(hn::ShiftRight<8>(even), hn::AndNot(hn::Set(kWide, 0xff), odd)));
}

HWY_INLINE Bytes scaled(Bytes value, Bytes share) {
    const Wide up = hn::Set(kWide, 0xff);
    return highBytes(hn::Add(hn::Mul(evens(value), evens(share)), up),
                     hn::Add(hn::Mul(odds(value), odds(share)), up));
}

HWY_INLINE Bytes blend(Bytes from, Bytes to, Bytes amount) {
    const auto mix = [](Wide a, Wide b, Wide share) HWY_ATTR {
        return hn::Add(hn::ShiftLeft<8>(a), hn::Mul(hn::Sub(b, a), share));
    };
    return highBytes(mix(evens(from), evens(to), evens(amount)),
                     mix(odds(from), odds(to), odds(amount)));
}

/// blend() towards 255.
HWY_INLINE Bytes whiten(Bytes from, Bytes amount) {
    const Bytes room = hn::Not(from);
    return hn::Add(
        from, highBytes(hn::Mul(evens(room), evens(amount)), hn::Mul(odds(room), odds(amount))));
}

HWY_INLINE Bytes lookUp(const ByteTable& table, Bytes entry) {
    return hn::TableLookupBytes(hn::LoadDup128(kBytes, table.data()), entry);
}

HWY_INLINE Mask gaseous(Bytes rank) {
    return atMost(hn::Sub(rank, bytes(1)), bytes(kLastGasRank - 1));
}

HWY_INLINE Mask sprays(const CellRow& row, int x) {
    static_assert(kSpraySpeed == 16);
    const Mask slow = noneOf(load(row.motion, x), kSpeedMask & -kSpraySpeed);
    return hn::AndNot(slow, isKind(load(row.traits, x), kLiquid));
}

HWY_INLINE Pixels choose(Mask mask, const Pixels& yes, const Pixels& no) {
    return {hn::IfThenElse(mask, yes.red, no.red), hn::IfThenElse(mask, yes.green, no.green),
            hn::IfThenElse(mask, yes.blue, no.blue), hn::IfThenElse(mask, yes.alpha, no.alpha),
            hn::IfThenElse(mask, yes.glow, no.glow)};
}

/// Cells in their materials' own colours.
struct Coat {
    Pixels pixels;
    Bytes restLow;
    Bytes restHigh;
};

/// The materials that coat() last met, in order. Trying them first saves waiting for each id to
/// load.
using Guesses = std::array<MaterialId, 4>;

/// A vector holds few materials, so it takes them one at a time, which is faster than gathers.
/// Lanes outside `wanted` stay clear. It sets `warm` if a material is incandescent at rest.
HWY_INLINE Coat coat(const Look* looks, const CellRow& row, int x, Mask wanted, Bytes entry,
                     Guesses& guesses, bool& warm) {
    Coat made{clearPixels(), hn::Zero(kBytes), hn::Zero(kBytes)};
    Pixels& pixels = made.pixels;
    const Bytes low = load(row.idLow, x);
    const Bytes high = hn::And(load(row.idHigh, x), bytes(kIdHighMask));
    const auto holding = [&](MaterialId id) HWY_ATTR {
        return hn::And(hn::And(wanted, hn::Eq(low, bytes(id & 0xff))),
                       hn::Eq(high, bytes(id >> 8)));
    };
    std::size_t turn = 0;
    for (Bits left = toBits(wanted, 0); left != 0;) {
        MaterialId& id = guesses[turn++ % guesses.size()];
        Mask same = holding(id);
        if (HWY_UNLIKELY((toBits(same, 0) & left) == 0)) {
            id = row.id(x + std::countr_zero(left));
            same = holding(id);
        }
        left &= ~toBits(same, 0);
        const Look& look = looks[id];
        pixels.red = hn::IfThenElse(same, lookUp(look.red, entry), pixels.red);
        pixels.green = hn::IfThenElse(same, lookUp(look.green, entry), pixels.green);
        pixels.blue = hn::IfThenElse(same, lookUp(look.blue, entry), pixels.blue);
        pixels.alpha = hn::IfThenElse(same, hn::Set(kBytes, look.alpha), pixels.alpha);
        pixels.glow = hn::IfThenElse(same, hn::Set(kBytes, look.glow), pixels.glow);
        made.restLow = hn::IfThenElse(same, bytes(look.rest & 0xff), made.restLow);
        made.restHigh = hn::IfThenElse(same, bytes(look.rest >> 8 & 0xff), made.restHigh);
        warm |= look.rest > kGlowFrom;
    }
    return made;
}

/// Returns whether any wanted cell may be falling liquid.
HWY_INLINE bool foam(Pixels& pixels, const CellRow& row, int x, Mask wanted) {
    const Bytes speeds = hn::And(load(row.motion, x), bytes(kSpeedMask));
    const Mask falling =
        hn::AndNot(isZero(speeds), hn::And(wanted, isKind(load(row.traits, x), kLiquid)));
    if (!any(falling)) return false;
    const Bytes speed = hn::IfThenElseZero(hn::And(falling, isZero(pixels.glow)), speeds);
    pixels = {whiten(pixels.red, speed), whiten(pixels.green, speed), whiten(pixels.blue, speed),
              whiten(pixels.alpha, speed), pixels.glow};
    return true;
}

HWY_INLINE void light(Pixels& pixels, const CellRow& row, int x, Mask wanted, Bytes depth) {
    if (!any(hn::And(wanted, hn::Ne(depth, bytes(kLitDepth))))) return;
    const Bytes loose = hn::IfThenElse(isKind(load(row.traits, x), kLiquid),
                                       lookUp(kLiquidLight, depth), lookUp(kPowderLight, depth));
    const Mask solid = hn::Eq(load(row.rank, x), bytes(kSolidRank));
    const Bytes amount =
        hn::IfThenElseZero(wanted, hn::IfThenElse(solid, lookUp(kSolidLight, depth), loose));
    const Bytes sheen = scaled(bytes(kSheen), amount);
    const auto lit = [&](Bytes value) HWY_ATTR {
        return hn::SaturatedAdd(value, hn::Add(scaled(value, amount), sheen));
    };
    pixels = {lit(pixels.red), lit(pixels.green), lit(pixels.blue), pixels.alpha, pixels.glow};
}

/// `art` holds a colour for each lane.
HWY_INLINE void applyArt(Pixels& pixels, const Color* art, Mask wanted) {
    Pixels own = clearPixels();
    hn::LoadInterleaved4(kBytes, reinterpret_cast<const std::uint8_t*>(art), own.red, own.green,
                         own.blue, own.alpha);
    const Mask has =
        hn::AndNot(isZero(hn::Or(hn::Or(own.red, own.green), hn::Or(own.blue, own.alpha))), wanted);
    pixels = {hn::IfThenElse(has, own.red, pixels.red),
              hn::IfThenElse(has, own.green, pixels.green),
              hn::IfThenElse(has, own.blue, pixels.blue),
              hn::IfThenElse(has, own.alpha, pixels.alpha), pixels.glow};
}

/// The levels of incandescence. `heat` holds a value for each lane, or is null.
HWY_INLINE Bytes levels(const Coat& made, const Heat* heat, Mask wanted) {
    const hn::Half<ByteTag> half;
    const auto level = [&](auto low, auto high, int first) HWY_ATTR {
        Words sum =
            hn::Or(hn::PromoteTo(kWords, low), hn::ShiftLeft<8>(hn::PromoteTo(kWords, high)));
        if (heat != nullptr) sum = hn::Add(sum, hn::LoadU(kWords, heat + first));
        return hn::DemoteTo(half,
                            hn::ShiftRight<kLevelShift>(hn::SaturatedSub(sum, words(kGlowFrom))));
    };
    const Bytes both = hn::Combine(
        kBytes,
        level(hn::UpperHalf(half, made.restLow), hn::UpperHalf(half, made.restHigh), kWordLanes),
        level(hn::LowerHalf(half, made.restLow), hn::LowerHalf(half, made.restHigh), 0));
    return hn::IfThenElseZero(wanted, hn::Min(both, bytes(kTopLevel)));
}

/// Lanes outside `wanted` may or may not be heated.
HWY_INLINE Pixels heated(const Pixels& pixels, Bytes level, Bytes rank, Mask wanted) {
    if (!any(hn::AndNot(isZero(level), wanted))) return pixels;
    const Bytes step = hn::ShiftRight<4>(level);
    const auto channel = [&](const ByteTable& table) HWY_ATTR {
        return blend(lookUp(table, step), lookUp(table, hn::Add(step, bytes(1))),
                     hn::ShiftLeft<4>(level));
    };
    const Bytes most = hn::IfThenElse(hn::Or(isZero(pixels.glow), airy(rank)),
                                      bytes(kCoveringLevel), bytes(kTintingLevel));
    const Bytes covering = hn::Min(level, most);
    const Bytes amount = hn::Add(hn::ShiftLeft<2>(covering), covering);
    const Bytes shining = hn::Min(level, bytes(kBrightestLevel));
    return {blend(pixels.red, channel(kGlowRed), amount),
            blend(pixels.green, channel(kGlowGreen), amount),
            blend(pixels.blue, channel(kGlowBlue), amount), whiten(pixels.alpha, amount),
            hn::Max(pixels.glow, hn::Add(shining, shining))};
}

/// A vector of cells that are not solid, without the light from above.
HWY_INLINE Pixels unlit(const Look* looks, const ChunkView& chunk, int x, int y, Mask wanted) {
    const CellRow& row = chunk.cells->rows[y];
    bool warm = chunk.heat != nullptr;
    Guesses none{};
    const Coat made =
        coat(looks, row, x, wanted, hn::ShiftRight<kShadeShift>(load(row.idHigh, x)), none, warm);
    Pixels pixels = made.pixels;
    foam(pixels, row, x, wanted);
    if (!warm) return pixels;
    const Heat* heat = chunk.heat != nullptr ? &chunk.heat->rows[y][x] : nullptr;
    return heated(pixels, levels(made, heat, wanted), load(row.rank, x), wanted);
}

/// The spray above a row, as it would show there.
class Streaks {
public:
    HWY_INLINE void start() {
        carried_ = clearPixels();
        live_ = false;
    }
    bool live() const { return live_; }

    HWY_INLINE Pixels drawOver(const Pixels& pixels, Mask air) const {
        return choose(hn::AndNot(isZero(carried_.alpha), air), carried_, pixels);
    }

    /// Moves down, past a row.
    HWY_INLINE void pass(Mask air, Mask spray, const Pixels& drops) {
        carried_.alpha = hn::IfThenElseZero(air, carried_.alpha);
        carried_ = choose(spray, drops, carried_);
        carried_.alpha = hn::SaturatedSub(carried_.alpha, bytes(kStreakFading));
        carried_.glow = hn::SaturatedSub(carried_.glow, bytes(kStreakFading));
        live_ = !hn::AllTrue(kBytes, isZero(carried_.alpha));
    }

private:
    Pixels carried_;
    bool live_;
};

}  // namespace scree::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
