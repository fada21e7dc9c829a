#include "base/thread_pool.hpp"

#include <system_error>

#include "base/assert.hpp"

namespace scree {

std::thread tryToStart(std::function<void()> work) {
    try {
        return std::thread(std::move(work));
    } catch (const std::system_error&) {
        return {};
    }
}

ThreadPool::ThreadPool(int threads) : stretches_(threads) {
    SCREE_ASSERT(threads >= 1);
    helpers_.reserve(threads - 1);
    for (int own = 1; own < threads; ++own) {
        std::thread helper = tryToStart([this, own] { help(own); });
        if (!helper.joinable()) break;
        helpers_.push_back(std::move(helper));
    }
}

ThreadPool::~ThreadPool() {
    dismiss();
    {
        const std::scoped_lock lock(mutex_);
        stopping_ = true;
    }
    begun_.notify_all();
    for (std::thread& helper : helpers_) helper.join();
}

void ThreadPool::run(std::size_t count, const Task& task, bool standBy) {
    SCREE_ASSERT(std::uint64_t{count} >> 32 == 0 && unfinished_ == 0);
    task_ = &task;
    unfinished_ = count;
    const auto startOf = [&](std::uint64_t stretch) { return count * stretch / stretches_.size(); };
    for (std::size_t own = 0; own < stretches_.size(); ++own)
        stretches_[own].left = startOf(own) | startOf(own + 1) << 32;
    standBy_ = standBy;
    {
        const std::scoped_lock lock(mutex_);
        ++round_;
    }
    begun_.notify_all();
    work(0);
    while (unfinished_ > 0) std::this_thread::yield();
}

void ThreadPool::help(std::size_t own) {
    for (std::uint64_t seen = 0;; work(own)) {
        while (standBy_ && round_ == seen) std::this_thread::yield();
        if (round_ == seen) {
            std::unique_lock lock(mutex_);
            begun_.wait(lock, [&] { return stopping_ || round_ != seen; });
            if (stopping_) return;
        }
        seen = round_;
    }
}

void ThreadPool::work(std::size_t own) {
    constexpr std::uint64_t kOneOffTheEnd = std::uint64_t{1} << 32;
    std::size_t finished = 0;
    for (std::size_t turn = 0; turn < stretches_.size(); ++turn) {
        std::atomic<std::uint64_t>& left = stretches_[(own + turn) % stretches_.size()].left;
        for (std::uint64_t now = left;;) {
            const auto first = static_cast<std::uint32_t>(now);
            const auto end = static_cast<std::uint32_t>(now >> 32);
            if (first == end) break;
            if (!left.compare_exchange_weak(now, turn == 0 ? now + 1 : now - kOneOffTheEnd))
                continue;
            (*task_)(turn == 0 ? first : end - 1);
            ++finished;
            now = left;
        }
    }
    if (finished > 0) unfinished_ -= finished;
}

}  // namespace scree
