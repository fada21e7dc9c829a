#pragma once

#include <chrono>
#include <cstdint>

namespace scree::cli {

/// One line on standard error, if that is a terminal. It appears only once a run has proved long,
/// and is wiped at the end.
class ProgressBar {
public:
    explicit ProgressBar(std::uint64_t totalTicks);
    ProgressBar(const ProgressBar&) = delete;
    ProgressBar& operator=(const ProgressBar&) = delete;
    ~ProgressBar();

    void update(std::uint64_t ticksDone);

private:
    using Clock = std::chrono::steady_clock;

    std::uint64_t totalTicks_;
    bool onTerminal_;
    Clock::time_point nextDraw_;
    int drawnWidth_ = 0;
};

}  // namespace scree::cli
