#include "base/float_mode.hpp"

#include <utility>

#include "base/compiler.hpp"

#if defined(__FAST_MATH__) || __FINITE_MATH_ONLY__
#error "Scree's results need IEEE 754 arithmetic. Put -fno-fast-math last among its flags."
#endif

namespace scree {
namespace {

/// The innermost StandardFloats on this thread that has saved the game's mode.
thread_local constinit const StandardFloats* switchedBy = nullptr;

void setMode(const std::fenv_t* mode, std::uint32_t neglected) {
    std::fesetenv(mode);
    setNeglectedFloatMode(neglected);
}

}  // namespace

StandardFloats::StandardFloats() : switched_(!floatsAreSurelyStandard()) {
    if (!switched_) return;
    hostsNeglected_ = neglectedFloatMode();
    std::fegetenv(&hosts_);
    setMode(FE_DFL_ENV, kStandardSse);
    outer_ = std::exchange(switchedBy, this);
}

StandardFloats::~StandardFloats() {
    if (!switched_) return;
    switchedBy = outer_;
    setMode(&hosts_, hostsNeglected_);
}

HostFloats::HostFloats() : suspended_(std::exchange(switchedBy, nullptr)) {
    if (suspended_ != nullptr) setMode(&suspended_->hosts_, suspended_->hostsNeglected_);
}

HostFloats::~HostFloats() {
    switchedBy = suspended_;
    // The callback may have set a mode of its own.
    if (!floatsAreSurelyStandard()) setMode(FE_DFL_ENV, kStandardSse);
}

}  // namespace scree
