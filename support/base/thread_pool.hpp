// A work-stealing thread pool for one loop at a time. Each thread begins with its own stretch of
// the indices, so that from pass to pass it mostly meets the same chunks, and then steals.
#pragma once

#include <atomic>
#include <condition_variable>
#include <cstdint>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

namespace scree {

/// Returns an empty std::thread if the system refuses to start one, as WebAssembly does.
std::thread tryToStart(std::function<void()> work);

/// One thread at a time may use it.
class ThreadPool {
public:
    using Task = std::function<void(std::size_t)>;

    /// The caller counts among the `threads`. If the system refuses some, the rest do their work.
    explicit ThreadPool(int threads);
    ~ThreadPool();
    ThreadPool(const ThreadPool&) = delete;
    ThreadPool& operator=(const ThreadPool&) = delete;

    /// Calls `task(i)`, which must not throw, for each i below `count`, which must be under 2³².
    /// With `standBy`, the helpers then stay awake until dismiss().
    void run(std::size_t count, const Task& task, bool standBy);
    void dismiss() { standBy_ = false; }

private:
    /// The indices that are not yet taken: the first in the low half, and the end in the high half.
    struct alignas(64) Stretch {
        std::atomic<std::uint64_t> left = 0;
    };

    void help(std::size_t own);
    /// Takes from the front of its own stretch, and then from the backs of the others.
    void work(std::size_t own);

    std::vector<Stretch> stretches_;
    /// Only a thread that holds an unfinished index may read it.
    const Task* task_ = nullptr;
    std::atomic<std::size_t> unfinished_ = 0;
    /// Counts the runs. It changes only under the mutex, so that no sleeper misses one.
    std::atomic<std::uint64_t> round_ = 0;
    std::atomic<bool> standBy_ = false;
    bool stopping_ = false;
    std::mutex mutex_;
    std::condition_variable begun_;
    std::vector<std::thread> helpers_;
};

}  // namespace scree
