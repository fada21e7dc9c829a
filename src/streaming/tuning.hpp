// The tuning constants of streams. Those of the cave are frozen, since stores rely on them.
#pragma once

#include <cstddef>

#include "streaming/head.hpp"

namespace scree::stream_tuning {

// Margins around the areas, in cells.

/// If any chunk this near is frozen, the areas have jumped, and all of the margin thaws at once.
inline constexpr int kLeastMargin = 32;
/// Chunks freeze beyond this, so that a player who paces to and fro does not keep freezing them.
inline constexpr int kFreezingMargin = 2 * kStreamMargin;
/// Chunks are read ahead within this: a third of a second's warning, at 600 cells a second.
inline constexpr int kReadingMargin = kStreamMargin + 3 * kChunkSide;

// Paces.

/// cells a tick. Chunks thaw evenly, as if the areas were approaching them this fast.
inline constexpr double kThawingPace = 16;
/// Each commit holds a copy of what changed, so any more wait for the disk.
inline constexpr int kMostCommitsUnderWay = 2;
/// bytes. Records are written in batches of this size, since each costs a few syncs of the disk.
inline constexpr std::size_t kBatchBytes = std::size_t{1} << 20;

}  // namespace scree::stream_tuning
