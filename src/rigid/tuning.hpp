// The tuning of the solver. Only this room includes this file.
#pragma once

#include <cstdint>

namespace scree {
inline namespace solver_tuning {

// Iterations. Each passes a force about one body further, so too few let a falling stack telescope.
inline constexpr int kFewestIterations = 10;     ///< Even a crowd gets this many.
inline constexpr int kMostIterations = 40;       ///< A few bodies get this many, as do all welds.
inline constexpr int kIterationsToShare = 4000;  ///< The budget for all of a tick's bodies.

// Divergence. A step beyond the wild limits shows that the solver has failed.
inline constexpr double kWildStep = 512;    ///< cells.
inline constexpr double kWildTurn = 56;     ///< radians.
inline constexpr double kLongestStep = 56;  ///< cells a tick. Only too short a rope asks more.

// Contacts and sweeps.
inline constexpr double kSlowestBounce = 40;  ///< cells/s. Less does not bounce, so bouncing ends.
inline constexpr float kPowderFriction = 0.8F;  ///< The coefficient at a bearing.
inline constexpr float kBearingRadius = 0.25F;  ///< m, of the two circles that make a bearing.
inline constexpr int kMostSorted = 1 << 16;     ///< fixtures. With more, Box2D's tree is quicker.
inline constexpr std::size_t kMostWithoutTree = 160;  ///< fixtures.
inline constexpr double kShallow = 0.5;  ///< cells. A slow body that sinks less is not swept.
/// In contacts looked at in one step. It is 100,000 sweeps of a body with 25 contacts.
inline constexpr std::int64_t kMostSweepWork = std::int64_t{1} << 26;

// Friction.
/// A round body rolls on slopes steeper than this, and slows on the flat by 2/3 of it in gravities.
inline constexpr float kRollingResistance = 0.025F;
/// cells. At the default friction, a pendulum's swing then shrinks by 0.8 cells in each period.
inline constexpr double kPivotRadius = 4;
inline constexpr double kPropFriction = 0.6;  ///< The coefficient on a character.
inline constexpr double kBeltReach = 1.5;     ///< cells from a belt's pixel to a contact on it.
/// rad/s. A joint keeps the energy of a slower swing. A faster one is mostly the whip of a light
/// link, whose spin in one tick says little of the next.
inline constexpr float kFastestSwing = 8;

// Mass scaling.
inline constexpr double kContactRatio = 6;    ///< The mass ratio that a contact copes with.
inline constexpr double kChainRatio = 16;     ///< The mass ratio that a chain copes with.
inline constexpr double kStoppingRatio = 2;   ///< Of a taut link's mass to a bullet's.
inline constexpr double kMostSteadying = 32;  ///< Of the mass that tension gives a link to its own.
inline constexpr double kTaut = 24;           ///< A link is taut under this many times its weight.
inline constexpr double kOpposed = -0.3;      ///< Two normals with a lesser dot product squeeze.

}  // namespace solver_tuning
}  // namespace scree
