// The tuning constants of the cell rules.
#pragma once

#include <cstddef>
#include <cstdint>

#include "materials/temperature.hpp"

namespace scree::cell_tuning {

// Movement.

/// ticks. A cell starts to fall with the speed of this much falling, so that a column closes a gap
/// under it before its neighbours refill that.
inline constexpr std::uint64_t kLaunchTicks = 6;
/// cells. A face is slurry if one of this many, from it inwards, has just sunk or risen.
inline constexpr int kSlurryDepth = 4;
// The chance in a tick, in 1/256, that a cell sinks, rises or drifts when it can.
inline constexpr std::uint8_t kSinkOdds = 128;
inline constexpr std::uint8_t kRiseOdds = 176;
inline constexpr std::uint8_t kDriftOdds = 140;

// Heat.

/// 1/32768 a tick. The share of its excess that a cell loses to the air outside the plane.
inline constexpr std::int16_t kCoolingShare = 32;
/// 1/32768 a tick. It replaces kCoolingShare in a material that holds its temperature.
inline constexpr std::int16_t kHoldingShare = 2048;
/// steps a tick. It makes a cell reach its resting temperature instead of only nearing it.
inline constexpr std::int16_t kSteadyPull = 1;
/// steps a tick. It exceeds the rounding error of five terms, so that heat does not flicker.
inline constexpr std::int16_t kDeadBand = 4;
/// steps. A fire heats what quenches it at most this far past its boiling point.
inline constexpr int kBoilingMargin = 20 * kStepsPerDegree;

// Threads.

/// With fewer awake chunks, a pass is over before another thread could join it.
inline constexpr std::size_t kChunksWorthSharing = 16;

/// cells. A belt leaves behind what lies higher on it than this.
inline constexpr int kTallestOnBelt = 96;

}  // namespace scree::cell_tuning
