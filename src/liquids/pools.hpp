// A pool is a stretch of open surface: neighbouring columns of liquid that have air over them.
#pragma once

#include "base/recycled.hpp"
#include "liquids/runs.hpp"

namespace scree {

struct Pools {
    void find(const LiquidRuns& liquid, CellReader& cells);

    /// By run: the number of the pool that its column belongs to, or kNone.
    recycled::Vector<int> ofRun;
};

}  // namespace scree
