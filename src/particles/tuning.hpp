// The tuning of particles. Only this room's sources include this file.
#pragma once

#include "particles/flight.hpp"

namespace scree {
inline namespace particle_tuning {

// Flight. Speeds are in 1/kFlightUnit cell a tick.
inline constexpr int kAirDragDivisor = 256;  ///< Air takes 1/256 of the speed in each tick.
inline constexpr int kSlowestDrift = kFlightUnit / 4;   ///< Without gravity, less ends a flight.
inline constexpr int kSlowestBounce = 2 * kFlightUnit;  ///< A faster grain skips on.

// The search for room.
inline constexpr int kLongestRise = 64;       ///< cells searched straight up, before a flood fill.
inline constexpr int kDeepestInSolid = 64;    ///< cells searched for a way out of a solid.
inline constexpr int kLongestRoll = 48;       ///< cells that a placed cell may roll down a heap.
inline constexpr int kWidestLedge = 32;       ///< cells searched sideways for a pocket's floor.
inline constexpr int kLongestDecayChain = 8;  ///< decays followed, since they can form a ring.

}  // namespace particle_tuning
}  // namespace scree
