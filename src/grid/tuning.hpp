// The tuning constants of the grid.
#pragma once

#include <cstddef>

namespace scree::grid_tuning {

/// cells. A taller pocket of gas under liquid is not a bubble.
inline constexpr int kLargestBubble = 12;
/// A flood counts a chunk to the side or below as this many above, where room is mostly found.
inline constexpr int kDetourCost = 4;
/// entries. Disturbances sorts once its unsorted list is this much longer than its sorted one.
inline constexpr std::size_t kShortestWait = 1024;

}  // namespace scree::grid_tuning
