#include "base/float_mode.hpp"

#include <cstdint>
#include <utility>

#if defined(__FAST_MATH__) || __FINITE_MATH_ONLY__
#error "Scree's results need IEEE 754 arithmetic. Put -fno-fast-math last among its flags."
#endif

namespace scree {
namespace {

/// The innermost one on this thread that holds a mode of the game's.
thread_local constinit const StandardFloats* switchedBy = nullptr;

/// Reading the whole environment takes ten times as long as reading its control registers.
bool surelyStandard() {
#if defined(__GNUC__) && defined(__x86_64__)
    // The C library's conversions to and from text follow the x87 unit's mode.
    constexpr std::uint16_t kStandardX87 = 0x037f;
    constexpr std::uint32_t kStandardSse = 0x1f80;
    constexpr std::uint32_t kRaisedExceptions = 0x3f;
    std::uint16_t x87 = 0;
    asm volatile("fnstcw %0" : "=m"(x87));
    return x87 == kStandardX87 && (__builtin_ia32_stmxcsr() & ~kRaisedExceptions) == kStandardSse;
#elif defined(__GNUC__) && defined(__aarch64__)
    std::uint64_t control = 0;
    asm volatile("mrs %0, fpcr" : "=r"(control));
    return control == 0;
#else
    return false;
#endif
}

}  // namespace

StandardFloats::StandardFloats() : switched_(!surelyStandard()) {
    if (!switched_) return;
    std::fegetenv(&hosts_);
    std::fesetenv(FE_DFL_ENV);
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
    if (!surelyStandard()) std::fesetenv(FE_DFL_ENV);
}

}  // namespace scree
