#include "base/workers.hpp"

#include <algorithm>
#include <atomic>
#include <exception>
#include <thread>
#include <tuple>

#include <tbb/global_control.h>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>
#include <tbb/task_group.h>

namespace scree {

class Workers::Arena {
public:
    explicit Arena(int threads) : arena_(threads), helpers_(threads - 1) {}
    ~Arena() {
        dismiss();
        arena_.execute([&] { standingBy_.wait(); });
    }

    void share(std::size_t count, const void* task, Call call, bool standBy) {
        dismiss();
        arena_.execute([&] {
            tbb::parallel_for(std::size_t{0}, count, [&](std::size_t index) { call(task, index); });
            if (standBy) keepHelpersAwake();
        });
    }

    void dismiss() { wanted_ = false; }

private:
    /// oneTBB lets a thread sleep as soon as it finds no task, so each gets one that only waits.
    void keepHelpersAwake() {
        wanted_ = true;
        for (int missing = helpers_ - waiting_; missing > 0; --missing) {
            ++waiting_;
            standingBy_.run([this] {
                while (wanted_) std::this_thread::yield();
                --waiting_;
            });
        }
    }

    tbb::task_arena arena_;
    tbb::task_group standingBy_;
    int helpers_;
    std::atomic<int> waiting_ = 0;  ///< Tasks in `standingBy_`, begun or not.
    std::atomic<bool> wanted_ = false;
};

Workers::Workers(const Execution& execution) : hosts_(execution.parallelFor) {
    const int threads = execution.threads;
    if (hosts_ || threads == 1) return;
    // oneTBB cannot start again in a child of fork(), where its locks may be held for ever.
    static const HomeProcess kStartedIn;
    if (!kStartedIn.isThisOne()) return;
    // oneTBB prints a warning when asked for more threads than the process allows.
    const auto allowed = static_cast<int>(
        tbb::global_control::active_value(tbb::global_control::max_allowed_parallelism));
    const int count = threads == 0 ? allowed : std::min(threads, allowed);
    if (count > 1) arena_ = std::make_unique<Arena>(count);
}

Workers::~Workers() {
    if (!hasArena()) std::ignore = arena_.release();
}

void Workers::share(std::size_t count, const void* task, Call call) {
    if (hosts_) return shareWithHost(count, task, call);
    arena_->share(count, task, call, onShift_);
}

Workers::Shift::~Shift() {
    workers_.onShift_ = false;
    if (workers_.hasArena()) workers_.arena_->dismiss();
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
    {
        // While it waits, the host's executor may run other work of the game's on this thread.
        const HostFloats floats;
        hosts_(count, std::cref(guarded));
    }
    if (failure) std::rethrow_exception(failure);
}

}  // namespace scree
