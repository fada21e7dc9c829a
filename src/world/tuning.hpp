// The tuning constants of the tick, of sources and drains, and of parking.
#pragma once

#include <cstdint>

namespace scree::world_tuning {

// Periods, in ticks.

/// A fire takes cells all the time, and one search for loose terrain serves several ticks.
inline constexpr std::uint64_t kTicksPerLooseSearch = 4;
/// How long a sleeping body may take to notice that the cells around it have changed.
inline constexpr std::uint64_t kTicksPerSleeperCheck = 4;
/// Structures are judged half as often as this, and a body stays awake for much longer.
inline constexpr std::uint64_t kTicksPerBodyLoads = 8;
/// Liquid that falls as a block, or is warm enough to rise, is handed to the flow within this time.
inline constexpr std::uint64_t kTicksPerOnsetSearch = 4;
/// Chunks often wake again soon, so their memory is given back only now and then.
inline constexpr std::uint64_t kTicksPerTidy = 64;

// Sources and drains.

/// 1/16 cell a tick. At this speed a new cell is out of the next one's way.
inline constexpr std::uint8_t kPourSpeed = 16;
/// 1/16 cell a tick. Speeds vary by this, or the cells of a wide source would fall in rows.
inline constexpr std::uint8_t kPourSpread = 8;
/// cells. In a larger rectangle, guessing where to act is cheaper than listing every place.
inline constexpr std::int64_t kWorthGuessing = 256;
/// After this many wrong guesses in a tick, places are too rare to guess.
inline constexpr int kMissesBeforeListing = 8;

// Margins, in cells.

/// A change of terrain this near to a sleeping body may have taken its support, and wakes it.
inline constexpr int kWakeMargin = 2;
/// A body freezes this far from a frozen chunk. It moves less in a tick, so it never hits one.
inline constexpr int kBodyMargin = 20;
/// A character is parked this far from a frozen chunk, before it can walk into one.
inline constexpr int kCharacterMargin = 8;

/// cells/s. Bodies that touch and move faster than this, and alike, freeze together.
inline constexpr double kSlowestRide = 2;

}  // namespace scree::world_tuning
