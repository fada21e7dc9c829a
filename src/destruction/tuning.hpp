// The tuning of blasts, splitting and loose terrain. Only this room's sources include this file.
#pragma once

#include <cstddef>
#include <cstdint>

namespace scree {
inline namespace destruction_tuning {

// Blasts.
inline constexpr double kScorchRange = 1.4;  ///< radii, within which a blast heats cells.
inline constexpr double kImpulseRange = 2;   ///< radii, at which its impulse has faded.
inline constexpr double kSpoutRange = 4;     ///< radii of liquid that it can spout through.
inline constexpr double kFlameRange = 0.8;   ///< radii, within which it leaves flames.
inline constexpr double kFlameShare = 0.4;   ///< of the empty cells there get a flame.
inline constexpr double kRaysPerCell = 1.5;  ///< at the rays' ends, so that no cell is missed.
/// The impulse on each cell of a body's width, for each cell of radius, at the centre.
inline constexpr double kImpulseStrength = 90;
inline constexpr double kFastestThrow = 450;  ///< cells/s that a blast can add to a body.
inline constexpr double kFastestTumble = 25;  ///< radians/s that it can add.
inline constexpr double kDebrisSpeed = 50;    ///< cells/s at radius 1, so debris flies a few radii.

// Explosives.
inline constexpr int kTilesMerged = 2;  ///< How many tiles away charges go off together.
inline constexpr std::size_t kMostDetonations = 4;  ///< in a tick. The rest wait.
inline constexpr double kWidestRadius = 96;         ///< cells. It bounds the cost of one explosion.

// Loose terrain.
inline constexpr int kLargestLoosePiece = 16384;  ///< cells. Any larger piece is ground.
inline constexpr int kMostLooseWork = 1 << 16;    ///< runs followed and cells lifted in a tick.

// Splitting.
inline constexpr std::uint64_t kTicksToRemesh = 8;      ///< so that a fire's damage is batched.
inline constexpr std::int64_t kMostRemeshed = 1 << 16;  ///< cells of bodies' boxes in a tick.
inline constexpr double kJointGrip = 2.5;   ///< cells that may go round a joint before it breaks.
inline constexpr double kSoundShare = 0.8;  ///< of a cut hull. A larger piece does not founder.

// Shattering.
inline constexpr int kCellsPerShard = 70;      ///< at the least speed that shatters a body.
inline constexpr double kFrailCells = 256;     ///< A body of fewer pixels is tougher.
inline constexpr int kFewestShards = 3;        ///< for one impact.
inline constexpr int kMostShards = 32;         ///< for one impact.
inline constexpr double kShardScatter = 0.15;  ///< of an impact's speed drives shards apart.

}  // namespace destruction_tuning
}  // namespace scree
