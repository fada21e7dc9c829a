// The parallel-for. It is the only place that knows which threading library runs it.
#pragma once

#include <cstddef>
#include <memory>

#include <scree/execution.hpp>

namespace scree {

class Workers {
public:
    explicit Workers(const Execution& execution);
    ~Workers();
    Workers(const Workers&) = delete;
    Workers& operator=(const Workers&) = delete;

    /// Calls `task(i)` for each i below `count`, in no fixed order, and waits for all.
    /// Without `worthSharing` the caller runs them: waking a thread costs more than a few chunks.
    template <class Task>
    void run(std::size_t count, bool worthSharing, const Task& task) {
        if ((arena_ || hosts_) && worthSharing && count > 1) {
            share(count, &task, [](const void* erased, std::size_t index) {
                (*static_cast<const Task*>(erased))(index);
            });
        } else {
            for (std::size_t index = 0; index < count; ++index) task(index);
        }
    }

    /// The same, for passes that follow each other over more data than the cache holds. On one
    /// thread each goes the other way, and so begins with what the last left in the cache.
    template <class Task>
    void sweep(std::size_t count, bool worthSharing, const Task& task) {
        const bool backwards = !arena_ && !hosts_ && (backwards_ = !backwards_);
        run(count, worthSharing,
            [&](std::size_t index) { task(backwards ? count - 1 - index : index); });
    }

private:
    using Call = void (*)(const void* task, std::size_t index);
    void share(std::size_t count, const void* task, Call call);
    void shareWithHost(std::size_t count, const void* task, Call call);

    ParallelFor hosts_;
    struct Arena;
    std::unique_ptr<Arena> arena_;
    bool backwards_ = false;
};

}  // namespace scree
