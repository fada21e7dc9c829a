#include "base/workers.hpp"

#include <algorithm>
#include <atomic>
#include <exception>

#include <tbb/global_control.h>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

namespace scree {

struct Workers::Arena : tbb::task_arena {
    using task_arena::task_arena;
};

Workers::Workers(const Execution& execution) : hosts_(execution.parallelFor) {
    const int threads = execution.threads;
    if (hosts_ || threads == 1) return;
    // oneTBB prints a warning when asked for more threads than the process allows.
    const auto allowed = static_cast<int>(
        tbb::global_control::active_value(tbb::global_control::max_allowed_parallelism));
    const int count = threads == 0 ? allowed : std::min(threads, allowed);
    if (count > 1) arena_ = std::make_unique<Arena>(count);
}

Workers::~Workers() = default;

void Workers::share(std::size_t count, const void* task, Call call) {
    if (hosts_) return shareWithHost(count, task, call);
    arena_->execute([&] {
        tbb::parallel_for(std::size_t{0}, count, [&](std::size_t index) { call(task, index); });
    });
}

/// The host's threads may be C's, through which nothing can be thrown.
void Workers::shareWithHost(std::size_t count, const void* task, Call call) {
    std::atomic<bool> failed = false;
    std::exception_ptr failure;
    const auto guarded = [&](std::size_t index) {
        try {
            call(task, index);
        } catch (...) {
            if (!failed.exchange(true)) failure = std::current_exception();
        }
    };
    hosts_(count, std::cref(guarded));
    if (failure) std::rethrow_exception(failure);
}

}  // namespace scree
