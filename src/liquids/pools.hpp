// A pool is a stretch of open surface: neighbouring columns of liquid that have air over them.
#pragma once

#include "base/recycled.hpp"
#include "liquids/runs.hpp"

namespace scree {

/// Liquid from `top` down to `floor`, perhaps of several kinds. A dry one has none.
struct PoolColumn {
    int x;
    int top;
    int floor;
    int run = kNone;  ///< The uppermost.
    /// A dry column with no floor: what flows in falls away.
    bool spills = false;
};

struct Pool {
    int first;  ///< Into Pools::columns, from left to right, with the dry ones at either end.
    int end;
    bool wavy = false;
};

struct Pools {
    void find(const LiquidRuns& liquid, CellReader& cells);

    recycled::Vector<Pool> all;
    recycled::Vector<PoolColumn> columns;
    /// By run: the pool that its column belongs to, or kNone.
    recycled::Vector<int> ofRun;
};

}  // namespace scree
