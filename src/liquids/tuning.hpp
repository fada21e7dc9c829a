// The tuning of levelling, for this room's sources. Lengths are in cells, and times in ticks.
#pragma once

#include <cstddef>
#include <cstdint>

namespace scree {
inline namespace liquid_tuning {

// Looks.

/// Disturbances wait at least this long, and longer the more runs the last survey found.
inline constexpr int kShortestWait = 4;
inline constexpr int kLongestWait = 32;
inline constexpr int kRunsPerTickOfWait = 256;
/// A look at first takes in this many columns to each side.
inline constexpr int kFirstReach = 512;
/// A wider one waits a tick for each of this many runs that the last found.
inline constexpr int kRunsPerTickOfFarWait = 32;
inline constexpr int kLongestFarWait = 1200;
inline constexpr int kRunsWorthSharing = 256;

// The handover to the flow.

/// The flow's tiles are too coarse to feel a smaller head.
inline constexpr int kLeastHead = 4;
/// The cells that must stand above that head. Fewer are a ripple.
inline constexpr std::int64_t kLeastExcess = 16;
/// Of the 9×9 cells round where the liquid would go, this many must be open. Fewer are a chink,
/// such as a hull leaves.
inline constexpr int kLeastRoom = 20;
/// Liquid is woken this many times the square root of the excess round both ends, up to a limit in
/// cells. From there the flow wakes more as it needs.
inline constexpr double kReachPerExcess = 8;
inline constexpr double kFarthestReach = 128;
/// A little less, and much more, than the flow stays awake over liquid that does not
/// move.
inline constexpr std::uint64_t kSoonestRetry = 140;
inline constexpr std::uint64_t kAttemptLasts = 300;
/// Longer than levelling waits between two looks at a disturbance.
inline constexpr std::uint64_t kRefusalLasts = 64;

// Transfers.

/// Each sink is offered the cells of this many of its volume's highest surfaces.
inline constexpr std::size_t kSourcesTried = 6;
/// Of a volume that lies on another, only this many surfaces make way for it.
inline constexpr std::size_t kSurfacesSearched = 16;
/// Added to a surface's depth, so that puddles do not take for ever.
inline constexpr int kShallowestFlow = 2;

// The gauge.

inline constexpr std::size_t kShortcuts = 4096;  ///< How many it keeps, at about 100 bytes each.
/// chunks. One that depends on more takes too long to check.
inline constexpr int kWidestShortcut = 128;
/// Most edges lead upwards within this many steps, which cost less than a whole leg.
inline constexpr int kStepsBeforeShortcuts = 8;

}  // namespace liquid_tuning
}  // namespace scree
