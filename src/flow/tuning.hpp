// The constants of moving liquid. Lengths are in cells, and times in ticks.
#pragma once

namespace scree::flow {

// Waking and sleep.

/// How long a fast node stays awake.
inline constexpr int kFullLife = 150;
/// Life passes from node to node through liquid, less this much. So liquid is awake for about 70
/// cells round any that is fast.
inline constexpr int kLifeLostPerNode = 8;
/// The same under a roof, where a push is felt as far as the next open surface.
inline constexpr int kLifeLostUnderRoofs = 1;
/// A node that is awake is given more life only once it lacks this much, so that life need not
/// spread afresh in every tick.
inline constexpr int kLifeSlack = 4;
/// Cells that enter a sleeping node wake it for one tick, in which their speed can keep it awake.
inline constexpr int kLifeOnArrival = 2;
/// Flying spray has this much, so a drop wakes little of the pool that it hits.
inline constexpr int kSprayLife = 24;
/// In cells a tick. Between these speeds a node earns from no life to a full one.
inline constexpr float kCalmSpeed = 0.1F;
inline constexpr float kLivelySpeed = 0.2F;
/// The share of its speed that counts at a surface or a wall, where whole cells make it noisy.
inline constexpr float kRoughShare = 0.4F;
/// A node ages by a step in this many ticks, unless it is faster than `kYouthfulSpeed`. The older
/// it is, the less its speed counts and the more it is damped, so that every slosh ends.
inline constexpr int kTicksPerAge = 8;
inline constexpr float kYouthfulSpeed = 1;
inline constexpr float kDampingWhenOld = 0.004F;
/// Below this life, a node loses up to `kDampingWhenSpent` of its speed in a tick. That absorbs
/// waves at the rim of what is awake, which would otherwise reflect them.
inline constexpr int kSpentLife = 60;
inline constexpr float kDampingWhenSpent = 0.08F;
/// A falling block wakes if it is this fast, in 1/16 cell a tick, or has air this far below its
/// top.
inline constexpr int kFastPour = 28;
inline constexpr int kLeastDrop = 8;
/// Falling powder wakes this far above liquid, which is more than it falls between two searches.
inline constexpr int kPlungeWarning = 20;
/// Liquid wakes if it is this many degrees warmer than that which lies this far above it.
inline constexpr int kPlumeWarmth = 15;
inline constexpr int kLeastPlume = 12;
/// Warmth does not wake a liquid of this viscosity, which it would hardly move.
inline constexpr float kThickestPlume = 0.5F;

// Advection.

/// In cells a tick. With it, no cell goes beyond the next chunk.
inline constexpr float kTopSpeed = 14;
/// A slower cell stays where it is.
inline constexpr float kDeadSpeed = 0.015F;
/// The speed that is lost in each tick.
inline constexpr float kSteadyLoss = 0.0002F;
/// The share of a cell's velocity that the grid's replaces in each tick. It smooths as viscosity
/// does, so it is least in the bulk, and greatest where liquid is thin or slow.
inline constexpr float kSmoothingInBulk = 0.04F;
inline constexpr float kSmoothingInSkin = 0.15F;
inline constexpr float kSmoothingAtRest = 0.3F;
/// The share of its speed that a liquid of viscosity 1 loses in a tick beside a wall.
inline constexpr float kWallDrag = 0.8F;
/// The same anywhere else, since smoothing cannot pass a wall's drag far in a tick. It goes by the
/// fourth power of viscosity, and acts only under pressure, so a falling blob feels none.
inline constexpr float kCreepDrag = 0.75F;
inline constexpr float kLeastCreepPressure = 0.01F;
/// The share of its speed that spray loses in a tick as it skids along a floor.
inline constexpr float kSkidLoss = 0.015F;
/// Slower spray that lies on something is left to the cell rules.
inline constexpr float kSlowestSkid = 0.15F;
/// In cells a tick. Liquid that is faster may foam.
inline constexpr float kFoamingSpeed = 1;
/// In cells of water. No liquid foams under more pressure.
inline constexpr float kDeepestFoam = 6;
/// The share of the way to a swimmer's velocity that the liquid round it goes in a tick.
inline constexpr float kSwimmerDrag = 0.2F;

// Powder.

/// In cells a tick. The flow keeps hold of a grain that is faster, and the cell rules leave it be.
inline constexpr float kTumblingSpeed = 0.25F;
/// In cells a tick. Dry powder that is faster keeps its tile loose for `kFullLooseness` ticks.
inline constexpr float kSlippingSpeed = 0.14F;
inline constexpr int kFullLooseness = 20;
/// It must also be faster than this many ticks of falling, since the solver's noise grows with
/// gravity.
inline constexpr float kSlippingTicks = 1.7F;
/// Looseness passes to the next tile in each tick, less this much, and upwards without loss.
inline constexpr int kLoosenessLostPerTile = 8;
/// The life of a loose tile, which is enough that it is not damped.
inline constexpr int kLooseLife = kSpentLife + 2 * kLifeLostPerNode;
/// In cells. A face fails in depth if it stands this far out from its slope, along both axes.
inline constexpr int kLeastOverhang = 4;
/// In cells. A cliff shows at the first of these distances, and a long slope only at the second.
inline constexpr int kNearRun = 8;
inline constexpr int kFarRun = 24;
/// In cells. Grains that sink past their neighbours are taken over if the way is clear this far
/// down.
inline constexpr int kOutletDepth = 12;
/// Friction, as a share of the tangent of a powder's slope. Smoothing makes up the rest.
inline constexpr float kFrictionPerSlope = 0.88F;
/// Friction is greater by this share in a tile that has less than `kSlippingLooseness`. So a heap
/// at its slope holds round what slips on it.
inline constexpr float kStaticExcess = 0.25F;
inline constexpr int kSlippingLooseness = kFullLooseness - 4;
/// Liquid counts as having this friction, so that a slurry which is half liquid has next to none.
inline constexpr float kLubrication = -0.6F;
inline constexpr int kFrictionSweeps = 6;
/// The share of a Jacobi step that each sweep takes, and of the last sweep's step that it repeats.
/// Polyak's heavy ball is stable while 4 × the first is under 2 × (1 + the second).
inline constexpr float kFrictionStep = 0.7F;
inline constexpr float kFrictionInertia = 0.5F;
/// Powder that is pulled apart gives way by this much for each unit of suction.
inline constexpr float kGiveInTension = 0.6F;
/// The stress on a bed, as a share of the liquid's density times its speed squared.
inline constexpr float kBedDrag = 0.03F;
/// The Shields numbers above which liquid lifts a loose grain, and a packed one.
inline constexpr float kCriticalShields = 0.05F;
inline constexpr float kPackedShields = 0.5F;
/// The chance in a tick that it lifts one, for each unit that the number is above that.
inline constexpr float kPickUpRate = 0.8F;

// The interior.

/// In cells a tick. The band round the interior is as thick as if liquid were this much faster.
inline constexpr float kSpeedMargin = 1;
/// The share of a tile's velocity that goes to each neighbour for a unit of smoothing.
inline constexpr float kSpreadPerSmoothing = 0.1F;
/// The share of upwind differences that damps the ripples behind an eddy.
inline constexpr float kUpwindShare = 0.15F;

// Pressure.

/// The share of its density that liquid loses for each degree, up to a limit. It is a few times
/// that of hot water, so that a plume shows in a pot of a game's size.
inline constexpr float kExpansion = 0.0015F;
inline constexpr float kMostExpansion = 0.1F;
/// In cells/s². Heads are pressures over gravity, so a weaker one counts as this.
inline constexpr double kLeastGravity = 0.01;
inline constexpr int kMostIterations = 24;
/// The root mean square of what each node may gain or lose, in node faces times cells a tick.
inline constexpr float kTolerance = 0.004F;
/// Jacobi's method converges as a smoother only if it takes less than a whole step.
inline constexpr float kJacobiWeight = 0.8F;
/// A correction that is constant over an aggregate falls short, and is scaled up by this.
inline constexpr float kOverCorrection = 1.6F;
/// Liquid gives way by this much for each unit of pressure, or sealed liquid would have no one
/// pressure. The rim of what is awake gives more, since sleeping liquid is no real wall.
inline constexpr float kGive = 2e-6F;
inline constexpr float kGiveAtRim = 2e-3F;
/// Far above the pressure under any liquid that could be awake. It keeps the solve finite.
inline constexpr float kGreatestPressure = 1e9F;
/// The share of a buried void that closes in a tick.
inline constexpr float kVoidClosing = 0.15F;
/// More nodes of air than this are no gap along a hull.
inline constexpr unsigned kMostSlivers = 32;
/// Liquid at a surface comes away from a wall that it is leaving faster than this.
inline constexpr float kPeelingSpeed = 0.06F;
/// In nodes of its own depth. It does so only under less pressure than this, and hangs from a roof
/// under more suction than the second.
inline constexpr float kPeelingHead = 0.125F;
inline constexpr float kHangingHead = 0.25F;
/// Liquid under this much suction, in nodes of its own depth, comes away from a roof.
inline constexpr float kCavitatingHead = 0.75F;
/// In cells/tick². It keeps a body from being pressed through terrain.
inline constexpr float kHardestPush = 3;
/// The least mass between a node's centre and a surface, in nodes of water.
inline constexpr float kThinnestSurface = 0.08F;

// Landing.

/// A sheet that is faster than this, in cells a tick, may tear instead of having its holes filled.
inline constexpr float kTearingSpeed = 1.2F;
/// A hole at a surface with less shelter than this, out of 68, is a tear if the liquid is fast.
inline constexpr int kTornShelter = 46;
/// A cell may be drawn into a hole that has up to this much less shelter than it has itself.
inline constexpr int kShelterSlack = 4;
/// A defect looks for its partner among this many of its group.
inline constexpr int kPartnersTried = 12;
/// In one patch and tick. Only froth has more, and pressure closes that.
inline constexpr unsigned kMostHolesDrawn = 96;
/// A hole draws a cell from at most this many nodes away from where it comes to the surface.
inline constexpr int kFarthestDraw = 3;
/// In nodes. A defect looks this far along straight lines for a surface.
inline constexpr int kLongestRay = 64;

}  // namespace scree::flow
