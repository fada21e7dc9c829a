// Compiler-specific attributes, builtins and assembly. Every other file is standard C++, except for
// `__restrict`, which all compilers accept.
#pragma once

#include <cstdint>

#if defined(__x86_64__) || defined(_M_X64)
#include <xmmintrin.h>
#endif

#ifdef __GNUC__
#define SCREE_ALWAYS_INLINE [[gnu::always_inline]]
#define SCREE_NEVER_INLINE [[gnu::noinline]]
#else
#define SCREE_ALWAYS_INLINE [[msvc::forceinline]]
#define SCREE_NEVER_INLINE [[msvc::noinline]]
#endif

/// Lets other files reach a variable directly, and not through the loader's table.
#if defined(__GNUC__) && !defined(_WIN32)
#define SCREE_HIDDEN [[gnu::visibility("hidden")]]
#else
#define SCREE_HIDDEN
#endif

// MinGW's GCC frees a thread's variables before it calls their destructors.
#if defined(__MINGW32__) && !defined(__clang__)
#define SCREE_THREAD_LOCALS_GO_EARLY
#include <cxxabi.h>
extern "C" void* __dso_handle;
#endif

namespace scree {

#ifdef SCREE_THREAD_LOCALS_GO_EARLY
inline void atThreadExit(void (*call)(void*), void* argument) {
    abi::__cxa_thread_atexit(call, argument, &__dso_handle);
}
#endif

/// Prefetches a cache line that will be wanted soon. It goes only as far as the L2 cache, which can
/// have many more loads in flight than L1.
SCREE_ALWAYS_INLINE inline void fetchAhead([[maybe_unused]] const void* line) {
#ifdef __GNUC__
    __builtin_prefetch(line, 0, 2);
#elif defined(_M_X64)
    _mm_prefetch(static_cast<const char*>(line), _MM_HINT_T1);
#endif
}

/// GCC drops the call to a function that does nothing but prefetch, unless it ends with this.
SCREE_ALWAYS_INLINE inline void keepFetches() {
#ifdef __GNUC__
    asm volatile("");
#endif
}

/// Rounds to the nearest float, in a way that the optimiser cannot take back. Where GCC 12 packs
/// two doubles into a vector, it drops a plain cast to float and back, and with it the rounding.
inline float roundToFloat(double value) {
    auto rounded = static_cast<float>(value);
#if defined(__GNUC__) && !defined(__clang__) && defined(__x86_64__)
    asm("" : "+x"(rounded));
#elif defined(__GNUC__) && !defined(__clang__) && defined(__aarch64__)
    asm("" : "+w"(rounded));
#endif
    return rounded;
}

/// Gets the SSE control register on MinGW, whose <cfenv> neither sets nor restores it. Elsewhere
/// this and its setter do nothing.
inline std::uint32_t neglectedFloatMode() {
#if defined(__MINGW64__) && defined(__x86_64__)
    return _mm_getcsr();
#else
    return 0;
#endif
}

inline void setNeglectedFloatMode([[maybe_unused]] std::uint32_t mode) {
#if defined(__MINGW64__) && defined(__x86_64__)
    _mm_setcsr(mode);
#endif
}

inline constexpr std::uint32_t kStandardSse = 0x1f80;

/// Whether the control registers show IEEE 754's default mode, or false if they cannot be read.
/// Reading the whole environment takes ten times as long.
inline bool floatsAreSurelyStandard() {
#if defined(__x86_64__) || defined(_M_X64)
    constexpr std::uint32_t kRaisedExceptions = 0x3f;
#ifdef __GNUC__
    // The C library's conversions to and from text follow the x87 unit's mode.
    constexpr std::uint16_t kStandardX87 = 0x037f;
    std::uint16_t x87 = 0;
    asm volatile("fnstcw %0" : "=m"(x87));
    if (x87 != kStandardX87) return false;
#endif
    return (_mm_getcsr() & ~kRaisedExceptions) == kStandardSse;
#elif defined(__GNUC__) && defined(__aarch64__)
    std::uint64_t control = 0;
    asm volatile("mrs %0, fpcr" : "=r"(control));
    return control == 0;
#elif defined(__wasm__)
    // It has no other mode.
    return true;
#else
    return false;
#endif
}

}  // namespace scree
