// The kernels, stated for one cell at a time. They run as `--isa scalar`.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdlib>

#include "flow/kernels.hpp"
#include "flow/tuning.hpp"

namespace scree::flow {

inline constexpr float kTopVelocity = kTopSpeed * kVelocityUnit;
inline constexpr int kDeadVelocity = static_cast<int>(kDeadSpeed * kVelocityUnit);
/// The high byte of a velocity is in eighths of a cell a tick.
inline constexpr int kToEighths = 8;
static_assert(kVelocityUnit >> kToEighths == 8);
inline constexpr int kFoamingEighths = static_cast<int>(kFoamingSpeed * 8);
inline constexpr int kTumblingEighths = static_cast<int>(kTumblingSpeed * 8);

// A step is rounded up if its fraction and a phase add up to 1. All cells of a row share the phase
// along x, and all of a column that along y, so liquid that drifts or shears fills exactly the
// cells that it should. The phases are Weyl sequences, in 1/65536: from line to line they step by
// the golden ratio, and from tick to tick by √2 and √3.
inline constexpr std::uint32_t kPhasePerLine = 40503;
inline constexpr std::array<std::uint32_t, 2> kPhasePerTick{27146, 47975};
inline constexpr int kPhaseShift = 16 - kVelocityShift;

namespace rules {

inline RowKinds classify(const CellRow& row) {
    RowKinds kinds;
    for (int x = 0; x < kChunkSide; ++x) {
        const Cell cell = row.get(x);
        kinds.solid |= bitIf(cell.solid(), x);
        kinds.stamped |= bitIf(cell.stamped(), x);
        kinds.empty |= bitIf(cell.empty(), x);
        kinds.liquid |= bitIf(cell.kind() == kLiquid, x);
        kinds.powder |= bitIf(cell.kind() == kPowder, x);
        kinds.packed |= bitIf(cell.packed(), x);
        kinds.falling |= bitIf(cell.falls() && cell.speed() > 0, x);
    }
    return kinds;
}

/// Updates a cell's `own` velocity along one axis, and returns its step. `line` is the world's row
/// or column that it moves along.
inline int advectAlong(int axis, const Handout& handout, Point offset, std::int16_t& own,
                       int line) {
    const auto valueOf = [&](Ramp ramp) {
        return ramp.first + ramp.perColumn * static_cast<float>(offset.x) +
               ramp.perRow * static_cast<float>(offset.y);
    };
    const auto limited = [](float speed) {
        return static_cast<std::int16_t>(std::clamp(speed, -kTopVelocity, kTopVelocity));
    };
    const float grid = valueOf(handout.velocity[axis]);
    const float flip = static_cast<float>(own) + valueOf(handout.gain[axis]);
    own = limited((flip + handout.smoothing * (grid - flip)) * handout.kept);
    const int speed = handout.followsGrid ? limited(grid) : own;
    const std::uint32_t turns =
        static_cast<std::uint32_t>(line) * kPhasePerLine + handout.tick * kPhasePerTick[axis];
    const auto phase = static_cast<int>(turns >> kPhaseShift & (kVelocityUnit - 1));
    return std::abs(speed) > kDeadVelocity ? (speed + phase) >> kVelocityShift : 0;
}

inline void advect(const Handout& handout, TileMask cells, TileVelocities& velocities,
                   Steps& steps) {
    steps = {};
    forEachLane(cells, [&](int lane) {
        const Point offset = laneOffset(lane);
        const Point cell = handout.corner + offset;
        const int across = advectAlong(0, handout, offset, velocities[lane].x, cell.y);
        const int down = advectAlong(1, handout, offset, velocities[lane].y, cell.x + across);
        steps.x[lane] = static_cast<std::int8_t>(across);
        steps.y[lane] = static_cast<std::int8_t>(down);
        steps.least = {std::min(steps.least.x, across), std::min(steps.least.y, down)};
        steps.most = {std::max(steps.most.x, across), std::max(steps.most.y, down)};
    });
}

inline Stored store(const ArrivalRow& arrivals, Bits landed, CellRow& row) {
    Stored stored;
    forEachLane(landed, [&](int x) {
        const MaterialId old = row.id(x);
        row.idLow[x] = static_cast<std::uint8_t>(arrivals.identities[x]);
        row.idHigh[x] = static_cast<std::uint8_t>(arrivals.identities[x] >> 8);
        stored.changed |= bitIf(row.id(x) != old, x);
        stored.warm |= bitIf(arrivals.identities[x] >> 16 != 0, x);
    });
    return stored;
}

inline void mark(const ArrivalRow& arrivals, Bits landed, const CellRow::Plane& foaming,
                 CellRow& row) {
    forEachLane(landed, [&](int x) {
        const auto velocity = std::bit_cast<Velocity>(arrivals.velocities[x]);
        const Cell cell = row.get(x);
        // The complement rounds both ways towards 0.
        const auto eighthsOf = [](int speed) { return std::max(speed, ~speed) >> kToEighths; };
        const int eighths = std::max(eighthsOf(velocity.x), eighthsOf(velocity.y));
        if (cell.kind() == kLiquid) {
            const bool foams = eighths >= kFoamingEighths && cell.shade() >= foaming[x];
            row.motion[x] = static_cast<std::uint8_t>(
                kFlowing | (foams ? std::min<int>(2 * eighths, kSpeedMask) : 0));
        } else if (eighths >= kTumblingEighths) {
            row.motion[x] = static_cast<std::uint8_t>(
                kTumbling | std::clamp<int>(2 * (velocity.y >> kToEighths), 1, kSpeedMask));
        }
    });
}

}  // namespace rules
}  // namespace scree::flow
