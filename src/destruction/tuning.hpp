// The tuning of blasts, splitting and loose terrain. Only this room's sources include this file.
#pragma once

#include <cstddef>
#include <cstdint>

namespace scree {
inline namespace destruction_tuning {

// Blasts and explosives.
inline constexpr double kScorchRange = 1.4;  ///< radii, within which a blast heats cells.
inline constexpr double kImpulseRange = 2;   ///< radii, at which its impulse has faded.
inline constexpr double kSpoutRange = 4;     ///< radii of liquid that it can spout through.
inline constexpr double kFlameRange = 0.8;   ///< radii, within which it leaves flames.
inline constexpr double kFlameShare = 0.4;   ///< The share of empty cells that get one.
inline constexpr double kRaysPerCell = 1.5;  ///< Enough that the rays' ends miss no cell.
/// The impulse on each cell of a body's width, for each cell of radius, at the centre.
inline constexpr double kImpulseStrength = 90;
inline constexpr double kFastestThrow = 450;  ///< cells/s that a blast can add to a body.
inline constexpr double kFastestTumble = 25;  ///< radians/s that it can add.
inline constexpr double kDebrisSpeed = 50;    ///< cells/s at radius 1, so debris flies a few radii.
inline constexpr int kTilesMerged = 2;        ///< How many tiles away charges go off together.
inline constexpr std::size_t kMostDetonations = 4;  ///< Any more wait for the next tick.
inline constexpr double kWidestRadius = 96;         ///< cells. It bounds the cost of one explosion.

// Loose terrain.
inline constexpr int kLargePiece = 16384;           ///< cells, after which a first search gives up.
inline constexpr int kLargestLoosePiece = 1 << 20;  ///< cells. Any larger piece is ground.
inline constexpr int kMostLooseWork = 1 << 16;      ///< runs followed and cells lifted in a tick.

// Splitting.
inline constexpr std::uint64_t kTicksToRemesh = 8;      ///< The delay batches the damage of a fire.
inline constexpr std::int64_t kMostRemeshed = 1 << 16;  ///< cells of bodies' boxes in a tick.
inline constexpr double kJointGrip = 2.5;   ///< cells that may go round a joint before it breaks.
inline constexpr double kSoundShare = 0.8;  ///< A piece with this share of a hull stays afloat.

// Shattering.
inline constexpr int kCellsPerShard = 70;      ///< pixels, at the least speed that shatters.
inline constexpr double kFrailCells = 256;     ///< A body of fewer pixels is tougher.
inline constexpr int kFewestShards = 3;        ///< Even a light impact makes this many.
inline constexpr int kMostShards = 32;         ///< It bounds the bodies that one impact makes.
inline constexpr double kShardScatter = 0.15;  ///< The share of the impact speed that shards gain.

}  // namespace destruction_tuning
}  // namespace scree
