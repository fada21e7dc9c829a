// The tuning constants of drawing. Those of the haze are tied to its arithmetic, in haze.hpp.
#pragma once

#include <array>
#include <cstdint>

#include "materials/temperature.hpp"

namespace scree {

/// As many entries as one shuffle can look up.
using ByteTable = std::array<std::uint8_t, 16>;

/// Light from above shows where a surface is. In 1/256, by cells below the air.
inline constexpr int kLitDepth = 8;
inline constexpr ByteTable kSolidLight = {44, 24, 12, 6, 3};
inline constexpr ByteTable kPowderLight = {32};
inline constexpr ByteTable kLiquidLight = {100, 36, 26, 20, 15, 10, 6, 3};
/// Light scales a colour, so that a dark one does not turn grey. This much is lit even in black.
inline constexpr std::uint8_t kSheen = 48;

/// 1/16 cell a tick. A drop in flight foams like liquid that falls at this speed.
inline constexpr std::uint8_t kDropFoam = 40;
/// 1/16 cell a tick. Liquid that falls this fast is spray. Ripples on a pool are slower.
inline constexpr int kSpraySpeed = 16;
/// Spray streaks through the air below it, which needs no blur. It loses this much alpha and glow
/// in each cell.
inline constexpr int kStreakFading = 64;
inline constexpr int kLongestStreak = 254 / kStreakFading;

/// Incandescence is in levels of 8 °C, from 350 °C up.
inline constexpr int kGlowFrom = (350 + 273) * kStepsPerDegree + INT16_MIN;
inline constexpr int kLevelShift = 7;
inline constexpr int kTopLevel = 175;
/// Its colour, at every 16th level.
inline constexpr ByteTable kGlowRed = {90, 154, 205, 241, 251, 255, 255, 255, 255, 255, 255, 255};
inline constexpr ByteTable kGlowGreen = {14, 31, 56, 92, 132, 167, 190, 209, 226, 239, 248, 255};
inline constexpr ByteTable kGlowBlue = {6, 9, 12, 16, 27, 43, 65, 99, 138, 183, 218, 245};
/// Each level covers 5/256 more of a cell's own colour, up to one of these. What shines by itself
/// already has the colour of its light, and is only tinted.
inline constexpr int kCoveringLevel = 43;
inline constexpr int kTintingLevel = 8;
/// Each level gives off 2/255 more light, up to this one.
inline constexpr int kBrightestLevel = 100;

/// pixels. A picture this large is written past the caches. With a smaller one, the caller would
/// lose more by reading it from memory than the drawing gains.
inline constexpr std::int64_t kStreamedArea = 1 << 19;

}  // namespace scree
