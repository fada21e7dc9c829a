// The colour of one cell. These are the plain rules, which the vector kernel must match exactly.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <vector>

#include "grid/chunk.hpp"
#include "materials/table.hpp"
#include "render/tuning.hpp"

namespace scree {

/// A whole word, so that it is passed in a register rather than pieced together in memory.
struct alignas(8) Pixel {
    Color color{0, 0, 0, 0};
    std::uint8_t glow = 0;
};

struct alignas(64) Look {
    Color color(int entry) const { return {red[entry], green[entry], blue[entry], alpha}; }

    /// By the shade of a cell that moves, and then by the grain of a solid.
    ByteTable red{};
    ByteTable green{};
    ByteTable blue{};
    std::uint8_t alpha = 0;
    std::uint8_t glow = 0;
    Temperature rest = 0;
    std::uint8_t opacity = 0;
    std::array<Color, kShadeCount> flying;  ///< A particle, by shade, before any incandescence.
};

/// By material.
std::vector<Look> makeLooks(const MaterialTable& materials);

/// The texture of solids, as entries of a Look. It repeats after this many cells.
inline constexpr int kGrainSide = 256;
using Grain = std::array<std::array<std::uint8_t, kGrainSide>, kGrainSide>;
const Grain& grain();

inline const std::uint8_t& grainAt(const Grain& texture, Point position) {
    return texture[position.y & (kGrainSide - 1)][position.x & (kGrainSide - 1)];
}

/// How a solid looks where it was drawn, so that a body's texture turns with it.
struct BodyTexel {
    std::uint8_t grain = kShadeCount;  ///< An entry of a Look.
    Color art = kNoArt;
};

/// `value` × `share` / 255, to within one, and exactly at either end.
constexpr std::uint8_t scaled(int value, int share) {
    return static_cast<std::uint8_t>((value * share + 255) >> 8);
}

/// Liquid that falls fast. It is scattered drops, which streaks join into a stream.
inline bool sprays(Cell cell) {
    return cell.kind() == kLiquid && cell.speed() >= kSpraySpeed;
}

/// `depth` counts the cells between this one and the air above it, up to kLitDepth.
Pixel shade(const Look& look, Cell cell, Heat heat, int depth, BodyTexel texel = {});

/// `amount` is in 1/256. The channels are spread over one word, and mixed at once.
constexpr Color blend(Color from, Color to, int amount) {
    constexpr std::uint64_t kChannels = 0x00ff'00ff'00ff'00ff;
    const auto spread = [](Color color) {
        const std::uint64_t word = std::bit_cast<std::uint32_t>(color);
        return (word | word << 24) & kChannels;
    };
    const std::uint64_t mixed =
        (spread(from) * (256 - amount) + spread(to) * amount) >> 8 & kChannels;
    return std::bit_cast<Color>(static_cast<std::uint32_t>(mixed | mixed >> 24));
}

/// The colour of incandescence, by level.
inline constexpr auto kGlowColors = [] {
    const auto at = [](int step) {
        return Color{kGlowRed[step], kGlowGreen[step], kGlowBlue[step], 255};
    };
    std::array<Color, kTopLevel + 1> colors;
    for (int level = 0; level <= kTopLevel; ++level)
        colors[level] = blend(at(level / 16), at(level / 16 + 1), level % 16 * 16);
    return colors;
}();

inline Pixel heated(Color cold, const Look& look, Cell cell, Heat heat) {
    const auto temperature = static_cast<Temperature>(look.rest + heat);
    if (temperature <= kGlowFrom) return {cold, look.glow};
    const int level = std::min((temperature - kGlowFrom) >> kLevelShift, kTopLevel);
    const int most = look.glow > 0 && !cell.airy() ? kTintingLevel : kCoveringLevel;
    return {blend(cold, kGlowColors[level], 5 * std::min(level, most)),
            std::max(look.glow, static_cast<std::uint8_t>(2 * std::min(level, kBrightestLevel)))};
}

inline Pixel shadeInFlight(const Look& look, Cell cell, Heat heat) {
    return heated(look.flying[cell.shade()], look, cell, heat);
}

/// shade() for a gas, which neither foams nor is lit.
inline Pixel shadeGas(const Look& look, Cell cell, Heat heat) {
    return heated(look.color(cell.shade()), look, cell, heat);
}

}  // namespace scree
