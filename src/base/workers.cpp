#include "base/workers.hpp"

#include <algorithm>

#include <tbb/global_control.h>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

namespace scree {

struct Workers::Arena : tbb::task_arena {
    using task_arena::task_arena;
};

Workers::Workers(int threads) {
    // oneTBB prints a warning when asked for more threads than the process allows.
    const auto allowed = static_cast<int>(
        tbb::global_control::active_value(tbb::global_control::max_allowed_parallelism));
    const int count = threads == 0 ? allowed : std::min(threads, allowed);
    if (count > 1) arena_ = std::make_unique<Arena>(count);
}

Workers::~Workers() = default;

void Workers::share(std::size_t count, const void* task, Call call) {
    arena_->execute([&] {
        tbb::parallel_for(std::size_t{0}, count, [&](std::size_t index) { call(task, index); });
    });
}

}  // namespace scree
