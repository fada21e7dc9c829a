#pragma once

#include <algorithm>

#include <scree/types.hpp>

namespace scree::sandbox {

/// Runs ticks at 60 Hz, however often it is asked. Times are in seconds.
class StepClock {
public:
    /// A backlog beyond this is dropped, so that a stall is not followed by a rush of ticks.
    static constexpr double kMostOwed = 0.125;
    /// Ticks stop for a frame once they have taken this long, so the window keeps answering.
    static constexpr double kBudget = 0.025;

    /// Forgets what is owed. The next tick is due at once.
    void restart(double now) { next_ = now; }
    double nextTick() const { return next_; }

    /// Calls `tick` once for each that is due, at 1 / `slowdown` of full speed.
    template <class Now, class Tick>
    void run(int slowdown, const Now& now, const Tick& tick) {
        const double start = now();
        next_ = std::max(next_, start - kMostOwed);
        while (next_ <= start) {
            tick();
            next_ += static_cast<double>(slowdown) / kTicksPerSecond;
            if (now() - start > kBudget) return;
        }
    }

private:
    double next_ = 0;
};

}  // namespace scree::sandbox
