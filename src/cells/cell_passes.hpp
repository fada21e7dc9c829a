// The order in which cells move, conduct and react, and how that work is shared among threads.
#pragma once

#include <span>
#include <vector>

#include "base/workers.hpp"
#include "cells/kernels.hpp"
#include "grid/wake.hpp"

namespace scree {

class CellPasses {
public:
    CellPasses(AwakeList& awake, Workers& workers, Kernels kernels)
        : awake_(awake), workers_(workers), kernels_(kernels) {}

    void heatAndReact(const Tick& tick);
    void fall(const Tick& tick);
    void rise(const Tick& tick);
    void slideAndDrift(const Tick& tick);

private:
    using Column = std::span<Chunk* const>;

    void fallColumn(Column column, const Tick& tick) const;
    void riseColumn(Column column, const Tick& tick) const;

    template <class Task>
    void forEachColumn(const Task& task);
    /// Calls `task(chunk, plan)` for each awake chunk, in parallel.
    template <class Task>
    void forEachPlan(const Task& task);
    /// Calls `task(chunk, plan)` for each awake chunk in order, for steps that cross borders.
    template <class Task>
    void forEachPlanInOrder(const Task& task);

    AwakeList& awake_;
    Workers& workers_;
    Kernels kernels_;
    // Kept between ticks for their capacity.
    std::vector<Column> columns_;
    std::vector<Plan> plans_;
};

}  // namespace scree
