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
        for (int channel = 0; channel < Haze::ChannelCount; ++channel) {
            planes[channel][x] = weights[channel];
        }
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

/// Both passes across, as five weights for each cell. They sum to 9, or to 0 in an obstacle.
HWY_INLINE void blurAcross(const Vapours& row, int x, int channels, HazeSums& sums) {
    static_assert(Haze::kReachAcross == 2);
    const Mask shut = isZero(row.open.get(x));
    const Bytes left = row.open.get(x - 1);
    const Bytes right = row.open.get(x + 1);
    const Bytes sides = hn::Add(left, right);
    static constexpr ByteTable kOwnWeight = {9, 5, 3};
    const std::array<Bytes, 5> weights = {
        left, hn::Sub(bytes(4), hn::Add(row.open.get(x - 2), right)), lookUp(kOwnWeight, sides),
        hn::Sub(bytes(4), hn::Add(row.open.get(x + 2), left)), right};
    std::array<Halves, 5> wide;
    for (int tap = 0; tap < 5; ++tap) {
        const Bytes weight = hn::IfThenZeroElse(shut, weights[tap]);
        wide[tap] = {evens(weight), odds(weight)};
    }
    for (int channel = 0; channel < channels; ++channel) {
        const WideRow& plane = row.planes[channel];
        const std::array<Wide, 6> cells = {evens(plane.get(x - 2)), odds(plane.get(x - 2)),
                                           evens(plane.get(x)),     odds(plane.get(x)),
                                           evens(plane.get(x + 2)), odds(plane.get(x + 2))};
        for (int half = 0; half < 2; ++half) {
            Wide sum = hn::Mul(cells[half], wide[0][half]);
            for (int tap = 1; tap < 5; ++tap) {
                sum = hn::Add(sum, hn::Mul(cells[half + tap], wide[tap][half]));
            }
            sums[channel][half] = sum;
        }
    }
}

/// Haze::at() for one lane in four, which it adds to `pixels` as that byte of each 32 bits.
template <int Lane>
HWY_INLINE void resolveLane(const HazeSums& sums, bool glows, Pixels& pixels) {
    const hn::Repartition<std::int32_t, ByteTag> ints;
    const hn::Repartition<float, ByteTag> floats;
    const auto sum = [&](Haze::Channel channel) HWY_ATTR {
        const hn::RebindToUnsigned<decltype(ints)> pairs;
        const auto pair = hn::BitCast(pairs, sums[channel][Lane % 2]);
        const auto own =
            Lane < 2 ? hn::And(pair, hn::Set(pairs, 0xffff)) : hn::ShiftRight<16>(pair);
        return hn::ConvertTo(floats, hn::BitCast(ints, own));
    };
    const auto add = [&](Bytes& plane, Haze::Channel channel, auto factor) HWY_ATTR {
        // Adding 2^23 leaves the nearest integer in a float's lowest bits.
        const auto rounded =
            hn::BitCast(ints, hn::Add(hn::Mul(sum(channel), factor), hn::Set(floats, 0x1p23F)));
        const auto placed =
            Lane == 0 ? hn::And(rounded, hn::Set(ints, 0xff)) : hn::ShiftLeft<8 * Lane>(rounded);
        plane = hn::Or(plane, hn::BitCast(kBytes, placed));
    };
    const auto toMean =
        hn::Div(hn::Set(floats, 255), hn::Max(sum(Haze::Opacity), hn::Set(floats, 1)));
    const auto toAlpha =
        hn::Div(hn::Set(floats, Haze::kThickening),
                hn::Add(hn::Set(floats, Haze::kGain),
                        hn::Mul(hn::Set(floats, Haze::kThickening - 1), sum(Haze::Cover))));
    add(pixels.red, Haze::Red, toMean);
    add(pixels.green, Haze::Green, toMean);
    add(pixels.blue, Haze::Blue, toMean);
    add(pixels.alpha, Haze::Opacity, toAlpha);
    if (glows) add(pixels.glow, Haze::Glow, toAlpha);
}

/// Replaces the lanes of `airy` by haze, where that is the denser.
HWY_INLINE void addHaze(const HazeSums& sums, bool glows, Mask airy, Pixels& pixels) {
    Pixels haze = clearPixels();
    resolveLane<0>(sums, glows, haze);
    resolveLane<1>(sums, glows, haze);
    resolveLane<2>(sums, glows, haze);
    resolveLane<3>(sums, glows, haze);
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
        std::array<Wide, Haze::kReach> passes;
        for (int pass = 0; pass < Haze::kReach; ++pass) {
            kept[pass] = hn::Sub(hn::Set(kWide, 3), hn::Add(open(pass), open(pass + 2)));
            passes[pass] = hn::Sub(hn::Zero(kWide), open(pass + 1));
        }
        Rows& upper = earlier_[Half][y & 1];
        const Rows& middle = earlier_[Half][~y & 1];
        for (int channel = 0; channel < channels; ++channel) {
            Wide lower = sums[channel][Half];
            for (int pass = 0; pass < Haze::kReach; ++pass) {
                const Wide rest =
                    hn::Add(upper[channel][pass], hn::Mul(middle[channel][pass], kept[pass]));
                upper[channel][pass] = lower;
                lower = hn::And(hn::Add(lower, rest), passes[pass]);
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
