#include "cli/progress_bar.hpp"

#include <cstdio>
#include <string>

#include <fmt/format.h>

#include "common/process.hpp"

namespace scree::cli {
namespace {

constexpr std::chrono::milliseconds kFirstDraw{700};
constexpr std::chrono::milliseconds kRedraw{100};
constexpr int kBarWidth = 30;

}  // namespace

ProgressBar::ProgressBar(std::uint64_t totalTicks, const char* unit)
    : totalTicks_(totalTicks),
      unit_(unit),
      onTerminal_(process::errorsGoToTerminal()),
      nextDraw_(Clock::now() + kFirstDraw) {}

ProgressBar::~ProgressBar() {
    if (drawnWidth_ > 0) std::fprintf(stderr, "\r%*s\r", drawnWidth_, "");
}

void ProgressBar::update(std::uint64_t ticksDone) {
    if (!onTerminal_ || Clock::now() < nextDraw_) return;
    nextDraw_ = Clock::now() + kRedraw;

    const double share = static_cast<double>(ticksDone) / static_cast<double>(totalTicks_);
    const std::string filled(static_cast<std::size_t>(share * kBarWidth), '#');
    const std::string line = fmt::format("[{:-<{}}] {:3.0f}%  {} {} of {}", filled, kBarWidth,
                                         share * 100, unit_, ticksDone, totalTicks_);
    std::fprintf(stderr, "\r%s", line.c_str());
    drawnWidth_ = static_cast<int>(line.size());
}

}  // namespace scree::cli
