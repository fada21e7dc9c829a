// Threads and instruction sets. No choice here changes a simulation's result.
#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include <scree/export.h>

namespace scree {

inline constexpr int kMaxThreads = 256;

/// A game's own job system. It must call `task(i)` once for each i below `count`, on any threads,
/// and return when all calls have. A task never throws, and never waits for another.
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

/// Returns the instruction sets that this CPU can run, fastest first. The last is "scalar", the
/// reference code against which the others are tested.
SCREE_API std::vector<std::string> supportedIsas();

}  // namespace scree
