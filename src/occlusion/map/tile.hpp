#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <span>
#include <vector>

#include "occlusion/map/patch.hpp"

namespace scree::occlusion {

inline constexpr int kTileSide = 16;
inline constexpr int kTileTexels = kTileSide * kTileSide;
inline constexpr int kMaxPatches = 8;  ///< In one texel.

/// Depth is cut into slices, and slice n is bit n mod 32 of a mask.
inline constexpr int kSliceBits = 32;
inline constexpr double kMaxSlice = 0x1p29;

/// A square of texels: the unit in which a map is drawn and scrolled.
class Tile {
public:
    /// `patches` holds those of each texel in turn, and is left in disorder.
    void set(std::span<Patch> patches, const std::array<std::uint8_t, kTileTexels>& counts,
             double slicesPerTexel) {
        const Patch* next = patches.data();
        std::span<Patch> last = patches.first(0);
        float least = std::numeric_limits<float>::infinity();
        std::uint32_t touched = 0;
        float leastOfAll = least;
        for (int texel = 0; texel < kTileTexels; ++texel) {
            SCREE_ASSERT(counts[texel] <= kMaxPatches);
            const std::span<const Patch> own(next, counts[texel]);
            next += own.size();
            // On flat ground a whole tile shares its patches.
            const bool differs = !own.empty() && !last.empty() && own[0].front != last[0].front;
            if (differs || !std::ranges::equal(own, last)) {
                last = {last.data() + last.size(), own.size()};
                if (last.data() != own.data()) std::ranges::copy(own, last.begin());
                least = std::numeric_limits<float>::infinity();
                touched = 0;
                for (const Patch& patch : last) {
                    least = std::min(least, patch.top);
                    if (slicesPerTexel > 0) touched |= slicesOf(patch, slicesPerTexel);
                }
            }
            runs_[texel] = static_cast<std::uint16_t>((last.data() - patches.data()) << kCountBits |
                                                      last.size());
            nearest[texel] = least;
            slices[texel] = touched;
            leastOfAll = std::min(leastOfAll, least);
        }
        firstAhead = leastOfAll;
        const auto kept = patches.first(last.data() + last.size() - patches.data());
        // With room to spare, since the next drawing will have a few more or fewer.
        if (kept.size() > patches_.capacity()) {
            patches_.clear();
            patches_.reserve(kept.size() + kept.size() / 4);
        }
        patches_.assign(kept.begin(), kept.end());
    }

    std::span<const Patch> at(int texel) const {
        return {patches_.data() + (runs_[texel] >> kCountBits), runs_[texel] % (1U << kCountBits)};
    }
    std::span<const Patch> patches() const { return patches_; }

    std::array<float, kTileTexels> nearest{};         ///< Each texel's least depth.
    std::array<std::uint32_t, kTileTexels> slices{};  ///< Those that its patches touch.
    /// The map's start can move between these two depths without changing the tile.
    double lastBehind = -kInfinity;
    double firstAhead = kInfinity;

private:
    static constexpr int kCountBits = 4;
    static_assert(kMaxPatches < 1 << kCountBits &&
                  kMaxPatches * kTileTexels << kCountBits <= 65536);

    static std::uint32_t slicesOf(const Patch& patch, double slicesPerTexel) {
        const auto slice = [=](double depth) {
            return static_cast<int>(
                std::floor(std::clamp(depth * slicesPerTexel, -kMaxSlice, kMaxSlice)));
        };
        const int first = slice(patch.top);
        const int more = std::clamp(slice(patch.back) - first, 0, kSliceBits - 1);
        return std::rotl((2U << more) - 1, first & (kSliceBits - 1));
    }

    std::array<std::uint16_t, kTileTexels> runs_{};  ///< Each texel's first patch, and how many.
    std::vector<Patch> patches_;
};

}  // namespace scree::occlusion
