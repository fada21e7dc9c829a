// The blur of haze.cpp, a row at a time, so that all that it keeps fits the nearest cache.
#if defined(SCREE_HAZE_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef SCREE_HAZE_INL
#undef SCREE_HAZE_INL
#else
#define SCREE_HAZE_INL
#endif

#include "render/haze.hpp"
#include "render/vector/shading-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace scree::HWY_NAMESPACE {

/// A byte for each column of a chunk, with room for the columns beside it.
class alignas(64) WideRow {
public:
    std::uint8_t& operator[](int x) { return bytes_[kChunkSide + x]; }
    Bytes get(int x) const { return hn::LoadU(kBytes, bytes_.data() + kChunkSide + x); }
    void put(int x, Bytes value) { hn::Store(value, kBytes, bytes_.data() + kChunkSide + x); }

private:
    std::array<std::uint8_t, std::size_t{3} * kChunkSide> bytes_;
};

/// What the cells of one row put into the haze.
struct Vapours {
    HWY_INLINE void put(int x, const Pixels& pixels, Mask hazy) {
        const Bytes alpha = hn::IfThenElseZero(hazy, pixels.alpha);
        planes[Haze::Cover].put(x, hn::Min(alpha, bytes(1)));
        planes[Haze::Opacity].put(x, alpha);
        planes[Haze::Red].put(x, scaled(pixels.red, alpha));
        planes[Haze::Green].put(x, scaled(pixels.green, alpha));
        planes[Haze::Blue].put(x, scaled(pixels.blue, alpha));
        planes[Haze::Glow].put(x, scaled(pixels.glow, alpha));
        glowed |= any(hn::AndNot(isZero(pixels.glow), hazy));
    }

    HWY_INLINE void put(int x, Pixel source) {
        const auto weights = Haze::weigh(source);
        for (int channel = 0; channel < Haze::ChannelCount; ++channel)
            planes[channel][x] = weights[channel];
        open[x] = 1;
        glowed |= source.glow != 0;
    }

    /// Makes a cell an obstacle.
    HWY_INLINE void clear(int x) {
        for (WideRow& plane : planes) plane[x] = 0;
        open[x] = 0;
    }

    std::array<WideRow, Haze::ChannelCount> planes;
    WideRow open;  ///< 1 where haze passes, and else 0.
    bool glowed;   ///< Whether any did, in this row or an earlier one.
};

/// The even lanes, and the odd.
using Halves = std::array<Wide, 2>;
using HazeSums = std::array<Halves, Haze::ChannelCount>;

/// Multiplies each pair of `cells` by a pair of `weights`, and adds the two. Weights must be small.
HWY_INLINE Wide weighPairs(Bytes cells, Bytes weights) {
    // Highway 1.0.3 has no name for this instruction.
#if HWY_ARCH_X86 && HWY_TARGET <= HWY_AVX3
    return {_mm512_maddubs_epi16(cells.raw, weights.raw)};
#elif HWY_ARCH_X86 && HWY_TARGET == HWY_AVX2
    return {_mm256_maddubs_epi16(cells.raw, weights.raw)};
#else
    return hn::Add(hn::Mul(evens(cells), evens(weights)), hn::Mul(odds(cells), odds(weights)));
#endif
}

/// Both passes across, as five weights for each cell. They sum to 9, or to 0 in an obstacle.
HWY_INLINE void blurAcross(const Vapours& row, int x, int channels, HazeSums& sums) {
    static_assert(Haze::kReachAcross == 2);
    const Mask shut = isZero(row.open.get(x));
    const Bytes left = row.open.get(x - 1);
    const Bytes right = row.open.get(x + 1);
    static constexpr ByteTable kOwnWeight = {9, 5, 3};
    std::array<Bytes, 5> weights = {left, hn::Sub(bytes(4), hn::Add(row.open.get(x - 2), right)),
                                    lookUp(kOwnWeight, hn::Add(left, right)),
                                    hn::Sub(bytes(4), hn::Add(row.open.get(x + 2), left)), right};
    for (Bytes& weight : weights) weight = hn::IfThenZeroElse(shut, weight);
    const Wide none = hn::Zero(kWide);
    const std::array<Bytes, 3> even = {lowBytes(evens(weights[0]), evens(weights[1])),
                                       lowBytes(evens(weights[2]), evens(weights[3])),
                                       lowBytes(evens(weights[4]), none)};
    const std::array<Bytes, 3> odd = {lowBytes(none, odds(weights[0])),
                                      lowBytes(odds(weights[1]), odds(weights[2])),
                                      lowBytes(odds(weights[3]), odds(weights[4]))};
    for (int channel = 0; channel < channels; ++channel) {
        const WideRow& plane = row.planes[channel];
        const std::array<Bytes, 3> cells = {plane.get(x - 2), plane.get(x), plane.get(x + 2)};
        const auto sum = [&](const std::array<Bytes, 3>& pairs) HWY_ATTR {
            return hn::Add(weighPairs(cells[0], pairs[0]),
                           hn::Add(weighPairs(cells[1], pairs[1]), weighPairs(cells[2], pairs[2])));
        };
        sums[channel] = {sum(even), sum(odd)};
    }
}

/// The factors of Haze::at(), for one half of the lanes.
HWY_INLINE void findFactors(Wide opacities, Wide covers, Wide& toMean, Wide& toAlpha) {
    const hn::Repartition<std::uint32_t, ByteTag> pairs;
    const hn::Repartition<float, ByteTag> floats;
    const auto low = hn::Set(pairs, 0xffff);
    const Wide crowdings = hn::Add(hn::Set(kWide, Haze::kGain),
                                   hn::Mul(covers, hn::Set(kWide, Haze::kThickening - 1)));
    toMean = toAlpha = hn::Zero(kWide);
    for (const bool upper : {false, true}) {
        const auto read = [&](Wide sums) HWY_ATTR {
            const auto pair = hn::BitCast(pairs, sums);
            const auto own = upper ? hn::ShiftRight<16>(pair) : hn::And(pair, low);
            return hn::ConvertTo(floats, hn::BitCast(hn::RebindToSigned<decltype(pairs)>(), own));
        };
        const auto add = [&](Wide& factors, auto factor) HWY_ATTR {
            // Adding 2^23 leaves the nearest integer in a float's lowest bits.
            const auto rounded = hn::BitCast(
                pairs, hn::Add(hn::Add(factor, hn::Set(floats, 0.5F)), hn::Set(floats, 0x1p23F)));
            const auto placed = upper ? hn::ShiftLeft<16>(rounded) : hn::And(rounded, low);
            factors = hn::Or(factors, hn::BitCast(kWide, placed));
        };
        const auto opacity = hn::Mul(read(hn::Max(opacities, hn::Set(kWide, Haze::kFaintest))),
                                     hn::Set(floats, Haze::kOpacityScale));
        const auto crowding = read(crowdings);
        const auto both =
            hn::Div(hn::Set(floats, Haze::kThickening << 16), hn::Mul(opacity, crowding));
        add(toMean, hn::Mul(both, crowding));
        add(toAlpha, hn::Mul(both, opacity));
    }
}

/// Haze::at(). It replaces the lanes of `airy` by haze, where that is the denser.
HWY_INLINE void addHaze(const HazeSums& sums, bool glows, Mask airy, Pixels& pixels) {
    Halves toMean;
    Halves toAlpha;
    for (int half = 0; half < 2; ++half) {
        findFactors(sums[Haze::Opacity][half], sums[Haze::Cover][half], toMean[half],
                    toAlpha[half]);
    }
    const auto byte = [&](Haze::Channel channel, const Halves& factor) HWY_ATTR {
        return lowBytes(hn::MulHigh(sums[channel][0], factor[0]),
                        hn::MulHigh(sums[channel][1], factor[1]));
    };
    const Pixels haze = {byte(Haze::Red, toMean), byte(Haze::Green, toMean),
                         byte(Haze::Blue, toMean), byte(Haze::Opacity, toAlpha),
                         glows ? byte(Haze::Glow, toAlpha) : hn::Zero(kBytes)};
    pixels = choose(hn::AndNot(atMost(haze.alpha, pixels.alpha), airy), haze, pixels);
}

/// The upright passes over one vector's columns. Rows go in from the top, and each comes out
/// Haze::kReach rows later. It does no work while no vapour is within reach.
class HazeColumn {
public:
    HWY_INLINE void start() {
        open_.fill(hn::Zero(kBytes));
        rowsLeft_ = 0;
    }

    /// `vapours` is null if the row has none within reach. `open` is 1 or 0. Returns whether it has
    /// set `sums`; if not, they would be zero.
    HWY_INLINE bool push(int y, Bytes open, const Vapours* vapours, int x, int channels,
                         HazeSums& sums) {
        open_[y & 7] = open;
        if (vapours != nullptr) {
            if (rowsLeft_ == 0) std::memset(static_cast<void*>(&earlier_), 0, sizeof earlier_);
            rowsLeft_ = 2 * Haze::kReach + 1;
            blurAcross(*vapours, x, channels, sums);
        } else if (rowsLeft_ > 0) {
            sums.fill({hn::Zero(kWide), hn::Zero(kWide)});
        } else {
            return false;
        }
        --rowsLeft_;
        blurDown<0>(y, channels, sums);
        blurDown<1>(y, channels, sums);
        return true;
    }

private:
    template <int Half>
    HWY_INLINE void blurDown(int y, int channels, HazeSums& sums) {
        const auto open = [&](int back) HWY_ATTR {
            return Half == 0 ? evens(open_[(y - back) & 7]) : odds(open_[(y - back) & 7]);
        };
        std::array<Wide, Haze::kReach> kept;
        std::array<hn::Mask<WideTag>, Haze::kReach> passes;
        for (int pass = 0; pass < Haze::kReach; ++pass) {
            kept[pass] = hn::Sub(hn::Set(kWide, 3), hn::Add(open(pass), open(pass + 2)));
            passes[pass] = hn::Gt(open(pass + 1), hn::Zero(kWide));
        }
        Rows& upper = earlier_[Half][y & 1];
        const Rows& middle = earlier_[Half][~y & 1];
        for (int channel = 0; channel < channels; ++channel) {
            Wide lower = sums[channel][Half];
            for (int pass = 0; pass < Haze::kReach; ++pass) {
                const Wide rest =
                    hn::Add(upper[channel][pass], hn::Mul(middle[channel][pass], kept[pass]));
                upper[channel][pass] = lower;
                lower = hn::IfThenElseZero(passes[pass], hn::Add(lower, rest));
            }
            sums[channel][Half] = lower;
        }
    }

    using Rows = std::array<std::array<Wide, Haze::kReach>, Haze::ChannelCount>;

    /// The last two rows that went into each pass, by half and by the parity of y.
    std::array<std::array<Rows, 2>, 2> earlier_;
    std::array<Bytes, 8> open_;
    int rowsLeft_;
};

}  // namespace scree::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
