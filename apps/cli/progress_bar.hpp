#pragma once

#include <chrono>
#include <cstdint>

namespace scree::cli {

/// One line on standard error, if that is a terminal. It appears only once a run has proved long,
/// and is wiped at the end.
class ProgressBar {
public:
    /// `unit` is what this command calls a tick.
    ProgressBar(std::uint64_t totalTicks, const char* unit);
    ProgressBar(const ProgressBar&) = delete;
    ProgressBar& operator=(const ProgressBar&) = delete;
    ~ProgressBar();

    void update(std::uint64_t ticksDone);

private:
    using Clock = std::chrono::steady_clock;

    std::uint64_t totalTicks_;
    const char* unit_;
    bool onTerminal_;
    Clock::time_point nextDraw_;
    int drawnWidth_ = 0;
};

}  // namespace scree::cli
