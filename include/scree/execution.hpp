// How Scree uses the machine. It never changes a result.
#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include <scree/export.h>

namespace scree {

inline constexpr int kMaxThreads = 256;

/// Calls `task(i)` once for each i below `count`, on any threads, and returns when all have. A task
/// never throws, and never waits for another.
using ParallelFor =
    std::function<void(std::size_t count, const std::function<void(std::size_t)>& task)>;

struct Execution {
    int threads = 0;  ///< 0 uses every core.
    std::string isa;  ///< One of supportedIsas(), in any letter case; empty picks the fastest.
    /// If set, it does all parallel work, `threads` is ignored, and Scree starts no thread.
    ParallelFor parallelFor;
};

/// One part of a tick, for a profiler. The parts and their names may change in any release.
struct StageTime {
    std::string_view name;
    double milliseconds = 0;
};

/// The instruction sets that this CPU can run, fastest first. The last, "scalar", is the plain
/// statement of the rules against which the others are tested.
SCREE_API std::vector<std::string> supportedIsas();

}  // namespace scree
