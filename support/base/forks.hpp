// A child of fork() has a copy of every object, but only the thread that forked. So it must not
// wait for the others, nor for a lock that one of them held.
#pragma once

#include <cstdint>
#include <memory>
#include <mutex>
#include <shared_mutex>

#include "base/os.hpp"

namespace scree {

/// Counts the forks between the process that first called this and the current one.
std::uint32_t forkDepth();

/// Remembers the process that made it, so that a copy in a child of fork() can tell.
class HomeProcess {
public:
    bool isThisOne() const { return depth_ == forkDepth(); }

private:
    std::uint32_t depth_ = forkDepth();
};

/// Returns the process's one mutex for `Guarded`. fork() waits until it is free, so that a child
/// finds it unlocked and its data consistent. A thread may hold only one of these, and only once.
template <class Guarded>
std::shared_mutex& forkSafeMutex() {
    // It is never destroyed, so that it can be used as the process exits.
    static std::shared_mutex& mutex = *new std::shared_mutex;
    // The child's thread does not own the lock, so it must make a new mutex and not unlock.
    [[maybe_unused]] static const bool kWatched =
        (os::watchForks([] { mutex.lock(); }, [] { mutex.unlock(); },
                        [] { std::construct_at(&mutex); }),
         true);
    return mutex;
}

}  // namespace scree
