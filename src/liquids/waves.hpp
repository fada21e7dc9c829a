// Momentum in open pools, by the shallow-water equations: a dam break travels, climbs the far
// wall and sloshes. A pool has waves from when its surface is steep until they have died down.
#pragma once

#include "base/dice.hpp"
#include "base/recycled.hpp"
#include "grid/liquid_move.hpp"
#include "liquids/pools.hpp"
#include "liquids/shallow_water.hpp"

namespace scree {

/// What one column of a wavy pool remembers. Lengths are in 1/65536 cell.
struct WaveMemory {
    Point surface;
    std::int32_t velocity;  ///< Across its right side, per substep.
    std::int32_t excess;    ///< How much higher its level is than its whole cells.
    std::int32_t vigour;    ///< The height of the pool's waves of late.
};

class Waves {
public:
    /// `gravity` is in cells/s².
    explicit Waves(double gravity) : water_(gravity) {}

    /// Works out this tick's flows, and marks the pools that have waves. Ties go to the
    /// side `favoured`, -1 or 1.
    void plan(Pools& pools, CellReader& cells, int favoured);
    /// Moves the cells. Others may have moved since plan().
    void apply(const Pools& pools, CellEditor& cells, Rolls& rolls,
               recycled::Vector<LiquidMove>& moves);

    static bool inRange(const WaveMemory& wave);

    /// Sorted by x, and then by y.
    recycled::Vector<WaveMemory> memory;

private:
    /// Fills `recalled_`, and returns the pool's vigour.
    std::int32_t recall(std::span<const PoolColumn> columns);
    void describe(std::span<const PoolColumn> columns);
    void roundToCells(std::span<const PoolColumn> columns, std::span<int> gains, int favoured);
    void remember(std::span<const PoolColumn> columns, std::int32_t vigour,
                  std::span<const int> gains);

    ShallowWater water_;
    /// By column of one pool; null if it is new.
    recycled::Vector<const WaveMemory*> recalled_;
    recycled::Vector<std::pair<float, int>> fractions_;
    recycled::Vector<WaveMemory> next_;
    /// By pool column: the cells that it is to gain, or to lose if negative.
    recycled::Vector<int> gains_;
};

}  // namespace scree
