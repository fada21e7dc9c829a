// The tuning of characters. Only this room's sources include this file.
#pragma once

namespace scree {
inline namespace character_tuning {

// Walking and events.
inline constexpr double kStillSpeed = 0.2;     ///< cells/s. A slower character may sleep.
inline constexpr double kSlowestImpact = 100;  ///< cells/s. A slower impact makes no event.
inline constexpr double kSlowestSplash = 30;   ///< cells/s. A slower dive makes no event.
inline constexpr double kStirringSwim = 30;    ///< cells/s. A slower swimmer makes no waves.
inline constexpr double kFullGrip = 0.3;    ///< Ground of less friction is slippery in proportion.
inline constexpr double kLeastGrip = 0.05;  ///< The least share of grip, so that ice is walkable.
inline constexpr int kRoughness = 2;        ///< cells added to a step, on heaps and on stamps.
inline constexpr int kOthersReach =
    8;  ///< cells beyond its way, within which it sees other characters.
inline constexpr int kDeepEnough = 6;      ///< cells of powder. Less may be sinking, or afloat.
inline constexpr int kDeepestBearer = 16;  ///< cells. Deeper powder spreads a weight to nothing.

// Swimming.
inline constexpr double kWaterDrag = 5;       ///< 1/s, when wholly in water.
inline constexpr double kSwimmingPace = 0.7;  ///< The share of its speed that it reaches in water.
inline constexpr double kLeastFluidity = 0.01;  ///< Thicker liquid drags no harder than this.
inline constexpr double kMostLift = 3;  ///< gravities. More would shoot a light swimmer out.
inline constexpr int kCurrentGap =
    24;  ///< cells from its box, where it feels a current and not its own wake.
inline constexpr double kSlowestCurrent = 4;  ///< cells/s. Less is the noise of whole cells.
inline constexpr int kSurfaceSlack = 2;       ///< cells over its head still count as the surface.

// Contacts with bodies.
inline constexpr double kSlowestShove = 2;  ///< cells/s. A slower body is only settling.
inline constexpr double kSlowestBlow = 40;  ///< cells/s. A slower body makes no event.
inline constexpr double kStampLag =
    1.5;  ///< cells by which a stamp's move may differ from its body's.
inline constexpr double kMostWeighing = 6;  ///< gravities on a body. More acts as an impact.
inline constexpr double kShrugged = 2;     ///< It holds off bodies of this many times its strength.
inline constexpr double kShrugSpeed = 40;  ///< cells/s at which such bodies leave its head.

// Easing out of solids.
inline constexpr int kLeastEasing = 4;       ///< cells that even a tiny character may be moved.
inline constexpr int kMostEasing = 24;       ///< cells. It bounds the search.
inline constexpr double kRoundingSlack = 2;  ///< cells. Rounding may move it against a body.
inline constexpr int kMostHeaped = 4;        ///< cells that it rises onto powder round its feet.
inline constexpr int kThickestLight = 8;     ///< cells more, to get on top of a light body.

}  // namespace character_tuning
}  // namespace scree
