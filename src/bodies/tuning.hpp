// The tuning of bodies, for this room's sources. The rules for sleep are in stillness.hpp.
#pragma once

#include <cstddef>

#include <scree/bodies.hpp>

namespace scree {
inline namespace body_tuning {

// Clusters and sweeps.
inline constexpr double kTouchingGap = 0.5;  ///< cells. More than the solver's contact gap.
/// Clusters share a Box2D world by squares of 2⁸ cells. Box2D's cost grows faster than its world
/// does, but each world has a cost too.
inline constexpr int kRegionShift = 8;
/// Like kMostBulletPieces, for a body with a cavity.
inline constexpr std::size_t kMostVesselPieces = 128;
inline constexpr int kSmallestVessel = 16;  ///< cells. A smaller cavity is only a pore.

// Round bodies.
inline constexpr int kSmallestRound = 5;  ///< cells across.
inline constexpr double kRoundSlack =
    0.6;  ///< cells by which an empty one may lie inside the circle.
inline constexpr std::size_t kLongestRoundHole = 64;  ///< cells of outline. More may hold a body.

// Joints and damping.
/// 1/s, on the spin of a body that touches something and is not round, so that rocking ends.
inline constexpr double kRockingDamping = 0.25;
inline constexpr double kLongestLever = 30;  ///< radii of gyration. Longer arms add inertia.
inline constexpr double kDragWeights = 50;   ///< What a drag pulls with, unless it is told.
inline constexpr int kTieReach = 1;  ///< cells from a tied joint to the terrain that holds it.

// Sleep and events.
inline constexpr double kNeutralShare = 0.004;  ///< A body hovers under this share of its weight.
inline constexpr double kSlowestCoast = 0.01;   ///< cells/s. Less is the solver's residue.
inline constexpr double kWeightSlack = 0.04;    ///< A sleeper ignores this share of its weight.
inline constexpr double kLevelSlack = 1.25;     ///< cells of liquid level that sleepers ignore.
inline constexpr int kTicksToTrueStamp = 12;    ///< still ticks, before a stamp is made exact.
/// A stamp is remade only once some pixel has moved this many cells, so that a body can settle.
inline constexpr double kStampSlack = 0.5;
/// A blow on terrain takes this long, so at kSlowestEvent it is twice the body's usual weight.
inline constexpr double kBlowSeconds = 1.0 / 15;
inline constexpr double kSlowestEvent = 40;  ///< cells/s. A heap's jitter stays below it.

// Vessels.
/// cells/s in a tick. A tenth of the default gravity, so that a bobbing flask lets its water sleep.
inline constexpr double kLeastJolt = 0.5;

// Powder.
inline constexpr int kFirmDepth = 3;      ///< cells. Thinner powder is pushed aside.
inline constexpr int kDeepEnough = 24;    ///< cells. Such deep powder is taken to be supported.
inline constexpr double kUpwards = -0.3;  ///< A normal with a lesser y has powder on top.
inline constexpr std::size_t kProbesPerBearing = 6;  ///< Fewer contacts are cheaper.
inline constexpr double kSlowestDig = 45;            ///< cells/s. A faster hull digs in.
/// Powder resists digging with the weight of 50 of its cells, at the default gravity of 300.
inline constexpr double kDigResistance = 50 * 300;
inline constexpr double kDigBraking = 5;    ///< body weights, so that the heaviest stops too.
inline constexpr double kCushion = 0.55;    ///< The share of an impact's speed that powder deals.
inline constexpr int kTallestBurden = 512;  ///< cells of powder that can weigh on a body.
inline constexpr int kDeepestBank = 64;     ///< cells of depth that count against a side.
inline constexpr double kHardestShove = 2;  ///< body weights. The powder has to keep up.
inline constexpr int kTallestHeap = 96;     ///< cells. A deeper cover is ground, not cargo.

// Buoyancy and drag.
/// Drag on each cell of hull stands for the waves that a slow body makes, so it is this share of
/// the speed of waves as long as the body. A fast one is slowed more by what it displaces.
inline constexpr double kHullDrag = 0.3;
inline constexpr double kLeastGravity = 30;  ///< cells/s², so that drag acts without gravity.
inline constexpr double kSubmergedDragShare = 0.25;  ///< A submerged body makes no waves.
inline constexpr double kSkinDragShare = 0.05;       ///< Drag along the hull, over that across it.
inline constexpr double kAddedMassShare = 0.3;  ///< The share of displaced liquid that moves too.
/// cells. A lighter hull moves this depth of liquid, or each cell that it wets would make it hop.
inline constexpr double kLeastDraught = 2;
inline constexpr int kLongestClimb = 1024;  ///< steps in the search for the surface.
inline constexpr int kWidestBubble = 2;     ///< cells. A wider gap at the hull is open air.
inline constexpr int kDeepestPuddle = 24;   ///< cells. Deeper liquid surrounds the body.
inline constexpr int kCurrentDistance = 8;  ///< cells from the hull, at which a current is felt.
/// In cells/s. A slower body only displaces liquid, and makes no waves.
inline constexpr double kStirringSpeed = 45;

// Foundering.
inline constexpr int kCutReach = 3;          ///< cells. A cut may clear the liquid beside it too.
inline constexpr int kThickestWall = 12;     ///< cells. No liquid seeps past a thicker wall.
inline constexpr double kSeepChance = 0.08;  ///< For each row of a wall, in each tick.

// Plugs and chinks.
inline constexpr double kNarrowestPlug = 0.9;  ///< cells. A narrower face is only rounding.
inline constexpr double kFastestAnchor = 15;   ///< cells/s. A faster body cannot brace a plug.
inline constexpr double kAlong = 0.3;  ///< The least cosine of a side that faces a direction.
/// cells. A sleeper sees room this far.
inline constexpr int kFarthestPlugWatch = 2 * kMaxBodySide;
inline constexpr int kLongestChink = 10;    ///< cells of outline. A longer contact seals.
inline constexpr int kLongestSqueeze = 24;  ///< cells of outline that crushed cells may travel.
inline constexpr int kWidestPocket = 64;    ///< cells from a hull, within which piles may leak.
inline constexpr int kFarthestLeak = 1024;  ///< cells. Bounds the search through chinks.
inline constexpr std::size_t kMostSqueezed = 8;  ///< cells. A larger pile is a whole enclosure.

// Wading and stamps.
inline constexpr double kLongestStride = 0.98;  ///< cells. At 1, a thin wall could jump a cell.
inline constexpr int kMostSteps = 128;          ///< A body that needs more in a tick is slowed.
inline constexpr double kRetreat = 0.25;        ///< How far a blocked body goes back to its stamp.
/// A turned stamp's area varies by a few cells, so this many may wait without holding a body back.
inline constexpr int kRoundingCells = 3;
inline constexpr int kSmallestChamber = 16;  ///< cells. Less is a passing gap between solids.
inline constexpr int kSettlingReach = 3;     ///< cells that a pixel may move to become terrain.
/// cells. At a round speed, a seam would often run exactly through cells' centres, and rounding
/// could leave those to neither part. So a hull's stamps lie this far off.
inline constexpr double kSeamOffset = 0.000137;
/// How many cells a stamp may lie from its body, to close a seam. An open hull may be a chain whose
/// sag should show. A closed one is torn open only for a few ticks, by a hard impact.
inline constexpr double kMostShiftIfOpen = 2;
inline constexpr double kMostShiftIfClosed = 32;  ///< cells.

// Displacement.
inline constexpr double kSlowestSplash = 40;  ///< cells/s. A slower hull throws no cells.
inline constexpr double kFullSplash = 160;    ///< cells/s. A faster hull throws all it can.
inline constexpr double kMostSplashed = 64;   ///< cells a step: all that fits past a hull.
inline constexpr int kSplashClearance = 3;    ///< cells from the hull, where a drop starts.
inline constexpr int kTallestLift = 256;      ///< cells in a column that a hull can shift.
inline constexpr int kDeepestDive = 1024;     ///< cells. Bounds the search for the surface.
inline constexpr int kLiquidReach = 256;      ///< columns that a layer of displaced liquid covers.
inline constexpr int kGrainReach = 6;         ///< columns for powder, which heaps up.
inline constexpr int kWidestSeek = 40;        ///< columns searched for the start of a layer.
inline constexpr int kSteepestStep = 4;       ///< cells that a surface may step between columns.
inline constexpr int kWidestOverhang = 8;     ///< columns of hull that a layer may skip.

// Terrain.
inline constexpr double kBarrierFriction = 0.6;  ///< The coefficient at the world's edge.
inline constexpr double kSurfaceStep = 2;  ///< cells between the samples of an edge's material.
inline constexpr double kSteepestPlatform =
    -0.5;                                 ///< A normal with a greater y faces no longer up.
inline constexpr int kTerrainShown = 24;  ///< cells round a body, in the debug view.

}  // namespace body_tuning
}  // namespace scree
