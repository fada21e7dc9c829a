#include "base/forks.hpp"

#include <pthread.h>

#include <new>

namespace scree {

std::uint32_t forkDepth() {
    // It changes only while a child has one thread.
    static std::uint32_t depth = 0;
    [[maybe_unused]] static const bool kWatched =
        (watchForks(nullptr, nullptr, [] { ++depth; }), true);
    return depth;
}

void watchForks(void (*before)(), void (*inParent)(), void (*inChild)()) {
    if (::pthread_atfork(before, inParent, inChild) != 0) throw std::bad_alloc();
}

}  // namespace scree
