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
    /// Forgets the patches. Every texel must then be set, in order.
    void clear() {
        patches_.clear();
        firstAhead = kInfinity;
        lastBehind = -kInfinity;
    }

    void set(int texel, std::span<const Patch> patches, double slicesPerTexel) {
        SCREE_ASSERT(patches.size() <= kMaxPatches);
        // On flat ground a whole tile shares its patches.
        if (texel > 0 && std::ranges::equal(patches, at(texel - 1))) {
            runs_[texel] = runs_[texel - 1];
            nearest[texel] = nearest[texel - 1];
            slices[texel] = slices[texel - 1];
            return;
        }
        runs_[texel] = static_cast<std::uint16_t>(patches_.size() << kCountBits | patches.size());
        nearest[texel] = std::numeric_limits<float>::infinity();
        slices[texel] = 0;
        for (const Patch& patch : patches) {
            patches_.push_back(patch);
            nearest[texel] = std::min(nearest[texel], patch.top);
            if (slicesPerTexel > 0) slices[texel] |= slicesOf(patch, slicesPerTexel);
        }
        firstAhead = std::min<double>(firstAhead, nearest[texel]);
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
