#pragma once

#include <array>
#include <chrono>
#include <cstdint>
#include <span>

#include <scree/execution.hpp>

namespace scree {

/// Times the parts of a tick. No rule may read it.
class StageClock {
public:
    enum Timer : std::uint8_t {
        Bodies,
        Heat,
        Falling,
        Flow,
        Pressure,
        Sliding,
        Particles,
        Characters,
        Upkeep
    };

    void start() {
        for (StageTime& time : times_) time.milliseconds = 0;
        last_ = Clock::now();
        running_ = Bodies;
    }

    /// Time counts for `timer` from now on.
    void switchTo(Timer timer) {
        if (timer == running_) return;
        stop();
        running_ = timer;
    }

    void stop() {
        const Clock::time_point now = Clock::now();
        times_[running_].milliseconds +=
            std::chrono::duration<double, std::milli>(now - last_).count();
        last_ = now;
    }

    std::span<const StageTime> times() const { return times_; }

private:
    using Clock = std::chrono::steady_clock;

    std::array<StageTime, Upkeep + 1> times_{{{"bodies"},
                                              {"heat"},
                                              {"falling"},
                                              {"flow"},
                                              {"pressure"},
                                              {"sliding"},
                                              {"particles"},
                                              {"characters"},
                                              {"upkeep"}}};
    Clock::time_point last_;
    Timer running_ = Bodies;
};

}  // namespace scree
