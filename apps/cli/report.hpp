// What `scree run` and `scree occlude` print at their end.
#pragma once

#include <algorithm>
#include <cstdint>
#include <string>

#include <scree/world.hpp>

#include "cli/options.hpp"
#include "scene3d/scene3d.hpp"

namespace scree::cli {

/// Wall time spent in the library's step().
struct TickTimes {
    std::uint64_t ticks = 0;
    double totalMs = 0;
    double maxMs = 0;

    void add(double ms) {
        ++ticks;
        totalMs += ms;
        maxMs = std::max(maxMs, ms);
    }
    double meanMs() const { return ticks == 0 ? 0 : totalMs / static_cast<double>(ticks); }
};

std::string jsonReport(const World& world, const TickTimes& times);
std::string jsonReport(const scene3d::Scene3d& scene3d, const TickTimes& times);

std::string summary(const World& world, const TickTimes& times, const RunOptions& options);
std::string summary(const scene3d::Scene3d& scene3d, const TickTimes& times,
                    const OccludeOptions& options);

}  // namespace scree::cli
