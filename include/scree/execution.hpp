// How Scree uses the machine. It never changes a result.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace scree {

inline constexpr int kMaxThreads = 256;

struct Execution {
    int threads = 0;  ///< 0 uses every core.
    std::string isa;  ///< One of supportedIsas(), in any letter case; empty picks the fastest.
};

/// One part of a tick, for a profiler. The parts and their names may change in any release.
struct StageTime {
    std::string_view name;
    double milliseconds = 0;
};

/// The instruction sets that this CPU can run, fastest first. The last, "scalar", is the plain
/// statement of the rules against which the others are tested.
std::vector<std::string> supportedIsas();

}  // namespace scree
