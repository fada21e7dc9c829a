// Momentum in open pools, by the shallow-water equations: a dam break travels, climbs the far
// wall and sloshes. A pool has waves from when its surface is steep until they have died down.
#pragma once

#include <vector>

#include "base/dice.hpp"
#include "pressure/liquids/pools.hpp"

namespace scree {

/// What one column of a wavy pool remembers. Lengths are in 1/65536 cell.
struct WaveMemory {
    Point surface;
    std::int32_t velocity;  ///< Across its right side, per substep.
    std::int32_t carried;   ///< What has crossed that side but is not yet a whole cell.
    std::int32_t vigour;    ///< The pool's top speed of late.
};

class Waves {
public:
    /// `gravity` is in cells/s².
    explicit Waves(double gravity);

    /// Works out this tick's flows, and marks the pools that have waves.
    void plan(Pools& pools, CellReader& cells);
    /// Moves the cells. Others may have moved since plan().
    void apply(const Pools& pools, const LiquidRuns& liquid, CellEditor& cells, Rolls& rolls);

    static bool inRange(const WaveMemory& wave);

    /// Sorted by x, and then by y.
    std::vector<WaveMemory> memory;

private:
    struct Lane {
        std::int64_t level;  ///< Of the surface, upwards.
        std::int64_t sill;   ///< The higher of the floors at its right side.
        std::int64_t velocity;
        std::int64_t carried;
        bool stuck;
    };

    const WaveMemory* recall(const PoolColumn& column, std::size_t& hint) const;
    bool planPool(std::span<const PoolColumn> columns, int damping, std::span<int> gains);
    std::int64_t substep(std::span<const PoolColumn> columns, int damping);

    std::int64_t pull_;  ///< Velocity gained per cell of step in the surface.
    std::int64_t deepest_;
    std::vector<Lane> lanes_;
    std::vector<WaveMemory> next_;
    /// By pool column: the cells that it is to gain, or to lose if negative.
    std::vector<int> gains_;
};

}  // namespace scree
