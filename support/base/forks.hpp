// A child of fork() has a copy of every object, but only the thread that forked. So it must not
// wait for the others, nor for a lock that one of them held.
#pragma once

#include <cstdint>
#include <memory>
#include <mutex>
#include <shared_mutex>

#include "base/os.hpp"

namespace scree {

/// How many forks lie between this process and the one that first asked.
std::uint32_t forkDepth();

/// Tells the process that made it from that process's children.
class HomeProcess {
public:
    bool isThisOne() const { return depth_ == forkDepth(); }

private:
    std::uint32_t depth_ = forkDepth();
};

/// The process's one mutex for `Guarded`. A fork waits until it is free, so that a child finds it
/// free and what it guards whole. A thread may hold only one of these, and only once.
template <class Guarded>
std::shared_mutex& forkSafeMutex() {
    // It is never destroyed, so that it can be used as the process exits.
    static std::shared_mutex& mutex = *new std::shared_mutex;
    // The child is not the thread that locked it, so it may only start afresh.
    [[maybe_unused]] static const bool kWatched =
        (os::watchForks([] { mutex.lock(); }, [] { mutex.unlock(); },
                        [] { std::construct_at(&mutex); }),
         true);
    return mutex;
}

}  // namespace scree
