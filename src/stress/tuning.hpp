// The tuning constants of loads, compaction and beams.
#pragma once

#include <cstddef>
#include <cstdint>

#include "materials/table.hpp"

namespace scree::stress_tuning {

// Loads.

/// ticks. Loads change slowly, and cost more to work out than a tick of movement.
inline constexpr std::uint64_t kTicksPerWeighing = 8;
/// A chunk's bottom row is passed down again only when one of its loads moves by more than this.
inline constexpr Load kTolerance = kWaterWeight / 4;
/// A band of fewer chunks is weighed before another thread could help.
inline constexpr std::size_t kChunksWorthSharing = 4;
/// cells. Walls that are farther apart carry none of the powder between them.
inline constexpr int kWidestSilo = 112;
/// cells. Resting powder this deep is taken to stand on something, which bounds the search.
inline constexpr int kDeepEnough = 256;

// Beams.

/// ticks. Beams are judged after every second weighing.
inline constexpr std::uint64_t kTicksPerBending = 2 * kTicksPerWeighing;
/// cells. Anything thicker is ground: it never bends, and it clamps the beams that run into it.
inline constexpr int kThickestBeam = 32;
/// cells. A beam counts as clamped this far from where it was found, which bounds the search.
inline constexpr int kLongestReach = 1024;
/// How many of the latest beams are searched for a trunk that has been traced already.
inline constexpr std::size_t kRecentBeams = 16;

// Bursting walls.

/// cells. Each cell of head throws rubble up to one cell, but never farther than this.
inline constexpr int kLongestThrow = 48;
/// 1/16 cell a tick. Thrown rubble falls this fast, to get out of the flood's way.
inline constexpr std::uint8_t kRubbleSpeed = 40;
/// The length of the blocks that a wall bursts into, in widths of a crack.
inline constexpr std::size_t kWidthsPerBlock = 6;

/// Reading single cells keeps the loads of this many chunks, at 16 KB each.
inline constexpr unsigned kMostPlanesKept = 64;

}  // namespace scree::stress_tuning
