// The parallel-for, on the game's executor or else on a pool that starts with the first busy pass.
#pragma once

#include <cstddef>
#include <memory>

#include <scree/execution.hpp>

#include "base/float_mode.hpp"
#include "base/forks.hpp"

namespace scree {

class ThreadPool;

class Workers {
public:
    explicit Workers(const Execution& execution);
    ~Workers();
    Workers(const Workers&) = delete;
    Workers& operator=(const Workers&) = delete;

    bool several() const { return threads_ > 1 || hosts_; }

    /// Calls `task(i)` for each i below `count`, in no fixed order, and waits for all.
    /// Without `worthSharing` this thread runs them all, as waking another would cost more.
    template <class Task>
    void run(std::size_t count, bool worthSharing, const Task& task) {
        if (several() && worthSharing && count > 1) {
            share(count, &task, [](const void* erased, std::size_t index) {
                const StandardFloats floats;
                (*static_cast<const Task*>(erased))(index);
            });
        } else {
            for (std::size_t index = 0; index < count; ++index) task(index);
        }
    }

    /// For its lifetime, such as one tick, threads that have helped with a run spin until the next.
    /// A sleeping thread is slow to wake, and is then often put on its waker's core.
    class StayAwake {
    public:
        explicit StayAwake(Workers& workers) : workers_(workers) { workers.staysAwake_ = true; }
        ~StayAwake();
        StayAwake(const StayAwake&) = delete;
        StayAwake& operator=(const StayAwake&) = delete;

    private:
        Workers& workers_;
    };

private:
    using Call = void (*)(const void* task, std::size_t index);
    /// A child of fork() has none of its parent's threads, and so starts its own.
    void abandonInheritedPool();
    void share(std::size_t count, const void* task, Call call);

    ParallelFor hosts_;
    int threads_;
    std::unique_ptr<ThreadPool> pool_;  ///< Null until there is work worth sharing.
    HomeProcess home_;
    bool staysAwake_ = false;
};

}  // namespace scree
