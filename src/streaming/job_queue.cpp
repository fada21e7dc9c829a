#include "streaming/job_queue.hpp"

#include "base/float_mode.hpp"
#include "base/thread_pool.hpp"

namespace scree {

JobQueue::JobQueue(bool background) {
    if (background) thread_ = tryToStart([this] { work(); });
}

JobQueue::~JobQueue() {
    if (!thread_.joinable()) return;
    {
        const std::scoped_lock lock(mutex_);
        closing_ = true;
    }
    added_.notify_one();
    thread_.join();
}

void JobQueue::push(std::function<void()> job) {
    if (!thread_.joinable()) return job();
    {
        const std::scoped_lock lock(mutex_);
        jobs_.push_back(std::move(job));
    }
    added_.notify_one();
}

void JobQueue::work() {
    const StandardFloats floats;
    for (;;) {
        std::unique_lock lock(mutex_);
        added_.wait(lock, [&] { return closing_ || !jobs_.empty(); });
        if (jobs_.empty()) return;
        const std::function<void()> job = std::move(jobs_.front());
        jobs_.pop_front();
        lock.unlock();
        job();
    }
}

}  // namespace scree
