#pragma once

#include <condition_variable>
#include <deque>
#include <functional>
#include <future>
#include <memory>
#include <mutex>
#include <thread>

namespace scree {

/// A result that is being worked out ahead of need. Dropping it calls the work off.
template <class T>
struct Ahead {
    static Ahead ready(T value) {
        std::promise<T> promise;
        promise.set_value(std::move(value));
        return {nullptr, promise.get_future().share()};
    }

    std::shared_ptr<char> wanted;
    std::shared_future<T> result;  ///< get() waits, and throws what the job threw.
};

/// Runs jobs one at a time, in order, so that a read always sees the writes that came before it.
class JobQueue {
public:
    /// Without `background`, or on a system that has no threads, a job runs as it is added.
    explicit JobQueue(bool background);
    JobQueue(const JobQueue&) = delete;
    JobQueue& operator=(const JobQueue&) = delete;
    /// Finishes all jobs.
    ~JobQueue();

    template <class Job>
    std::future<std::invoke_result_t<Job>> add(Job job) {
        using Task = std::packaged_task<std::invoke_result_t<Job>()>;
        const auto task = std::make_shared<Task>(std::move(job));
        auto result = task->get_future();
        push([task] { (*task)(); });
        return result;
    }

    template <class Job>
    Ahead<std::invoke_result_t<Job>> addAhead(Job job) {
        const auto wanted = std::make_shared<char>();
        // A task would keep the job, and all that it holds, for as long as its result.
        const auto promise = std::make_shared<std::promise<std::invoke_result_t<Job>>>();
        const auto result = promise->get_future().share();
        push([job = std::move(job), promise, still = std::weak_ptr(wanted)] {
            try {
                if (!still.expired()) promise->set_value(job());
            } catch (...) {
                promise->set_exception(std::current_exception());
            }
        });
        return {wanted, result};
    }

private:
    void push(std::function<void()> job);
    void work();

    std::mutex mutex_;
    std::condition_variable added_;
    std::deque<std::function<void()>> jobs_;
    bool closing_ = false;
    std::thread thread_;
};

}  // namespace scree
