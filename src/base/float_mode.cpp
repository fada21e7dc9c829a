#include "base/float_mode.hpp"

#include <utility>

#include "base/compiler.hpp"

#if defined(__FAST_MATH__) || __FINITE_MATH_ONLY__
#error "Scree's results need IEEE 754 arithmetic. Put -fno-fast-math last among its flags."
#endif

namespace scree {
namespace {

/// The innermost one on this thread that holds a mode of the game's.
thread_local constinit const StandardFloats* switchedBy = nullptr;

void setStandardMode() {
    std::fesetenv(FE_DFL_ENV);
#if defined(__MINGW64__) && defined(__x86_64__)
    // MinGW's default environment resets only the x87 unit.
    _mm_setcsr(_MM_MASK_MASK);
#endif
}

}  // namespace

StandardFloats::StandardFloats() : switched_(!floatsAreSurelyStandard()) {
    if (!switched_) return;
    std::fegetenv(&hosts_);
    setStandardMode();
    outer_ = std::exchange(switchedBy, this);
}

StandardFloats::~StandardFloats() {
    if (!switched_) return;
    switchedBy = outer_;
    std::fesetenv(&hosts_);
}

HostFloats::HostFloats() : suspended_(std::exchange(switchedBy, nullptr)) {
    if (suspended_ != nullptr) std::fesetenv(&suspended_->hosts_);
}

HostFloats::~HostFloats() {
    switchedBy = suspended_;
    // The callback may have set a mode of its own.
    if (!floatsAreSurelyStandard()) setStandardMode();
}

}  // namespace scree
