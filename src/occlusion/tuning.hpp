// The constants that shape depth maps and the particles' motion. Changing one changes results.
#pragma once

#include <cstddef>

namespace scree::occlusion {

// Moving particles.

/// s. A step is tested as a straight line. In this long, gravity bends it by 1.4 mm.
inline constexpr double kLongestAdvance = 1.0 / 30;
/// Map sizes. Positions are floats, so their origin follows an emitter that has gone this far.
inline constexpr double kMaxWander = 2;
/// After this many contacts in one step, a particle waits for the next.
inline constexpr int kMaxContactsInStep = 8;
/// The sine of 20°. A sliding particle takes a bend of up to this without a hit.
inline constexpr double kGentleBend = 0.35;
/// Friction that even a smooth surface has, so that rounding cannot keep a particle from resting.
inline constexpr double kLeastFriction = 1e-5;
/// m/s. A mesh that moves faster has jumped, and pushes nothing.
inline constexpr double kFastestPush = 100;

// Endless emitters.

/// m. A rectangle with both sides this long is weather, and anything smaller is a nozzle.
inline constexpr double kLeastEndlessSide = 4;
/// Each particle follows the emitter's height once in this share of its flight or of the rectangle.
inline constexpr double kRungShare = 0.15;
/// Of a rung. The height is not followed within this, so that a player's jump disturbs nothing.
inline constexpr double kSlackShare = 0.4;
/// A particle that is born in the past catches up in at most this many steps.
inline constexpr int kCatchUpSteps = 16;

// Fitting maps.

/// Particles looked at in a step, and the seconds for which they must stay within the map.
inline constexpr std::size_t kFitSamples = 1024;
inline constexpr double kFitForesight = 0.1;
/// A map grows to this many times what is needed, so that it is seldom redrawn.
inline constexpr double kMapGrowthStep = 1.25;
/// Beyond this many times its least side, a map's texels would be too coarse for roofs.
inline constexpr double kMaxMapGrowth = 16;
/// s. A map shrinks when it has been too large for this long.
inline constexpr double kMapShrinkDelay = 3;

// Drawing maps.

/// Spare tiles along each side, within which the map's square slides without any drawing.
inline constexpr int kSpareTiles = 2;
/// Map sizes. Depths are floats, so they are measured afresh once the map has gone this deep.
inline constexpr double kMaxDepthDrift = 2;
/// A triangle whose normal has less than this along the depth is steep. Its plane then says little
/// about its depths within a texel, so it is clipped.
inline constexpr double kSteepNormal = 0.2;
/// Texels. A triangle that looks thinner than this is seen edge-on.
inline constexpr double kEdgeOn = 0.01;
/// Two surfaces merge if their normals are within this cosine (14°), and they fit in this slab.
inline constexpr double kAlikeCosine = 0.97;
inline constexpr double kThinSlab = 0.25;  ///< texels
/// Patches in a texel in Mode::Occlude, where those after the first matter only along outlines.
inline constexpr std::size_t kMaxOccluders = 4;
/// Texels. In a host's depth buffer, a greater step between neighbours is an outline, not a slope.
inline constexpr double kSteepestDepthStep = 4;

// Casting. Keep shaders/scree_occlusion.glsl in step with these.

/// A surface is gentle, and can be stepped onto, if its normal has this much along the depth.
inline constexpr double kGentleNormal = 0.3;
/// Texels. Entering a patch less deep than this is a hit on its face, and not on a side.
inline constexpr double kShallowEntry = 1;
/// Patches whose normals are within this cosine (46°) may be parts of one smooth surface.
inline constexpr double kSmoothCosine = 0.7;
/// Texels. Patches that share an edge are entered this close together, in an order set by rounding.
inline constexpr double kSamePlace = 0x1p-11;
/// Texels. To find the side that a step came from, it is sampled this far outside the patch.
inline constexpr double kJustBefore = 0x1p-8;

}  // namespace scree::occlusion
