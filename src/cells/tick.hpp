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

inline constexpr int kConductanceShift = 5;  ///< From kConductance to a share in 1/32768.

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
    /// Levelling moves volumes of liquid, so sliding leaves them alone.
    bool liquidsLevel;
    std::uint8_t launch;  ///< The speed of a cell that has just lost its support.
    std::uint8_t gain;    ///< The speed that a falling cell gains.
    /// Turns fractions of a cell into whole steps. All cells share it, so a block falls as one.
    std::uint8_t dither;
    /// These two choose which of two moves into one cell wins: within a list, and across borders.
    bool reversed;
    bool crossingFirst;
    const MaterialPairs* heard = nullptr;  ///< The reactions to report, if there are any.

    /// The column, 0 or 1, at which this row's pairs of drifting cells begin.
    int driftOffset(int worldY) const { return static_cast<int>(drift.rowSeed({1, worldY}) & 1); }
};

}  // namespace scree
