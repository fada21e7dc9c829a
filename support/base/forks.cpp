#include "base/forks.hpp"

namespace scree {

std::uint32_t forkDepth() {
    // It changes only while a child has one thread.
    static std::uint32_t depth = 0;
    [[maybe_unused]] static const bool kWatched =
        (os::watchForks(nullptr, nullptr, [] { ++depth; }), true);
    return depth;
}

}  // namespace scree
