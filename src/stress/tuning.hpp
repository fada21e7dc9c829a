// The tuning constants of loads, compaction and structures.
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

// Structures.

/// ticks. Structures are judged after every second weighing.
inline constexpr std::uint64_t kTicksPerJudgement = 2 * kTicksPerWeighing;
/// cells. Anything thicker never bends.
inline constexpr int kThickestMember = 32;
/// cells. The same for a cut straight across a member that slants.
inline constexpr int kThickestSection = 48;
/// chunks. Thick terrain that reaches farther is ground, which bounds the search for an anchor.
inline constexpr int kWidestMass = 12;
/// cells. So is any that is larger.
inline constexpr int kLargestMass = 1 << 18;
/// The thick masses of one structure. Any others count as fixed.
inline constexpr int kMostMasses = 3;
/// The blocks of one structure. It counts as fixed beyond them.
inline constexpr int kMostBlocks = 768;
/// Once a judgement has traced this many for changed loads, the other chunks wait. They are taken
/// up in the ticks between, in smaller shares. Cuts never wait.
inline constexpr int kBlocksInTurn = 256;
inline constexpr int kBlocksInBetween = 48;
/// A structure follows terrain that lies against the ground for this many blocks, and its necks are
/// judged for the first few of those.
inline constexpr int kMostBacked = 6;
inline constexpr int kMostBackedJudged = 4;
/// cells. A load on terrain that is no deeper than this goes straight into what lies under it.
inline constexpr int kThinCover = 8;
/// How much of a member's stiffness against bending its end in the ground has.
inline constexpr double kPinStiffness = 1.0 / 500;
/// The share of its strength that the weight of terrain takes at most, until a cut adds to it.
inline constexpr double kMostOwnShare = 0.5;
/// The factor by which a cut or a crack must raise a stress, to count as its cause.
inline constexpr double kLeastGrowth = 1.05;
/// The same for a place that was past its strength already. Such cuts add up.
inline constexpr double kLeastNibble = 1.01;
/// How much its load must grow, to break a place that an earlier release left overloaded.
inline constexpr double kInheritedMargin = 1.25;
/// The share of the worst stress at which other sections break with the worst.
inline constexpr double kAsBad = 0.995;
/// The factor on a load that comes at once. Without damping it would be 2.
inline constexpr double kSuddenLoad = 1.5;
/// How often a structure is solved again after it has cracked.
inline constexpr int kMostRounds = 6;
/// What is torn loose snaps where it bore this share of its strength, if that is this many
/// cells, and twice its thickness, from another crack.
inline constexpr double kSnapping = 0.6;
inline constexpr double kShortestPiece = 24;
/// The share of its strength from which terrain creaks.
inline constexpr double kCreaking = 0.8;

// Bursting walls.

/// cells. Each cell of head throws rubble up to one cell, but never farther than this.
inline constexpr int kLongestThrow = 48;
/// 1/16 cell a tick. Thrown rubble falls this fast, to get out of the flood's way.
inline constexpr std::uint8_t kRubbleSpeed = 40;
/// The length of the pieces that a wall bursts into, in widths of a crack.
inline constexpr int kWidthsPerPiece = 6;

/// Reading single cells keeps the loads of this many chunks, at 16 KB each.
inline constexpr unsigned kMostPlanesKept = 64;

}  // namespace scree::stress_tuning
