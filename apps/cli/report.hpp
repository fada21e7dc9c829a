// What `scree run` prints at its end.
#pragma once

#include <algorithm>
#include <cstdint>
#include <string>

#include <scree/world.hpp>

#include "cli/options.hpp"

namespace scree::cli {

/// Wall time spent in World::step().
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

std::string summary(const World& world, const TickTimes& times, const RunOptions& options);

}  // namespace scree::cli
