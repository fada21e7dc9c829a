#include "base/workers.hpp"

#include <algorithm>
#include <atomic>
#include <exception>
#include <tuple>

#include "base/os.hpp"
#include "base/thread_pool.hpp"

namespace scree {

Workers::Workers(const Execution& execution)
    : hosts_(execution.parallelFor),
      threads_(execution.threads > 0 ? execution.threads
                                     : std::min(os::usableCores(), kMaxThreads)) {}

Workers::~Workers() {
    abandonInheritedPool();
}

void Workers::abandonInheritedPool() {
    if (home_.isThisOne()) return;
    std::ignore = pool_.release();
    home_ = {};
}

Workers::StayAwake::~StayAwake() {
    workers_.staysAwake_ = false;
    if (workers_.pool_) workers_.pool_->dismiss();
}

/// An exception cannot cross threads or a host written in C, so the first is caught and rethrown.
void Workers::share(std::size_t count, const void* task, Call call) {
    std::atomic<bool> failed = false;
    std::exception_ptr failure;
    const auto guarded = [&](std::size_t index) {
        try {
            call(task, index);
        } catch (...) {
            if (!failed.exchange(true)) failure = std::current_exception();
        }
    };
    if (hosts_) {
        // While it waits, the host's executor may run other work of the game's on this thread.
        const HostFloats floats;
        hosts_(count, std::cref(guarded));
    } else {
        abandonInheritedPool();
        if (!pool_) pool_ = std::make_unique<ThreadPool>(threads_);
        pool_->run(count, std::cref(guarded), staysAwake_);
    }
    if (failure) std::rethrow_exception(failure);
}

}  // namespace scree
