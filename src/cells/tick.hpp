// What every rule may know about the tick that it runs in.
#pragma once

#include <cstdint>
#include <set>

#include <scree/world.hpp>

#include "base/dice.hpp"
#include "materials/table.hpp"

namespace scree {

/// Speeds are in 1/16 cell a tick.
inline constexpr int kSpeedShift = 4;
inline constexpr int kMaxFallSteps = 4;

/// A face belongs to a slurry if one of this many cells, from it inwards, has just sunk or risen.
inline constexpr int kSlurryDepth = 4;

// A cell acts if its byte roll is under these.
inline constexpr std::uint8_t kSinkOdds = 128;
inline constexpr std::uint8_t kRiseOdds = 176;
inline constexpr std::uint8_t kDriftOdds = 140;

// Conduction. Shares are in 1/32768, and heat in temperature steps a tick.
inline constexpr int kConductanceShift = 5;  ///< From kConductance to a share.
/// The share of its excess that a cell loses to the air before and behind the plane.
inline constexpr std::int16_t kCoolingShare = 32;
inline constexpr std::int16_t kHoldingShare = 2048;
/// A steady pull, so that a cell reaches its resting temperature instead of only nearing it.
inline constexpr std::int16_t kSteadyPull = 1;
/// Wider than the rounding error of five terms, so that heat settles instead of flickering.
inline constexpr std::int16_t kDeadBand = 4;

/// Each pair has the lesser id first.
using MaterialPairs = std::set<std::pair<MaterialId, MaterialId>>;

struct Tick {
    Tick(const MaterialTable& table, const WorldDef& world, std::uint64_t number);

    const MaterialTable& materials;
    Dice sink;
    Dice rise;
    Dice drift;
    Dice slide;
    Dice react;

    bool weightless;
    /// Pressure moves bodies of liquid, so sliding leaves them alone.
    bool liquidsLevel;
    std::uint8_t launch;  ///< The speed of a cell that has just lost its support.
    std::uint8_t gain;    ///< The speed that a falling cell gains.
    /// Turns fractions of a cell into whole steps. All cells share it, so a block falls as one.
    std::uint8_t dither;
    /// Which of two moves into one cell wins, by row order and across chunk borders.
    bool reversed;
    bool crossingFirst;
    const MaterialPairs* heard = nullptr;  ///< The reactions to report, if there are any.

    /// The column, 0 or 1, at which this row's pairs of drifting cells begin.
    int driftOffset(int worldY) const { return static_cast<int>(drift.rowSeed({1, worldY}) & 1); }
};

}  // namespace scree
