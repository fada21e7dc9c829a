// The instruction sets that kernels are built for. Include it before any header of Highway.
#pragma once

#if defined(__aarch64__) || defined(_M_ARM64)
// Highway's plain HWY_NEON needs the crypto extension, which some boards lack.
#define SCREE_NEON HWY_NEON_WITHOUT_AES
#define SCREE_CHOOSE_NEON(make) HWY_CHOOSE_NEON_WITHOUT_AES(make)
#else
#define SCREE_NEON HWY_NEON
#define SCREE_CHOOSE_NEON(make) HWY_CHOOSE_NEON(make)
#endif

// Lists the targets to keep, and not those to disable, since each release of Highway adds more.
#define HWY_DISABLED_TARGETS \
    (~(HWY_AVX3 | HWY_AVX2 | HWY_SSE4 | SCREE_NEON | HWY_WASM | HWY_EMU128 | HWY_SCALAR))
// Without vector instructions the plain rules run, so emulated vectors are not needed.
#define HWY_BROKEN_EMU128 1

#include <algorithm>
#include <array>
#include <cstdint>
#include <vector>

#include <hwy/targets.h>

/// For runnableKernels(): each instruction set's function `make`, or null if it was not built.
#define SCREE_VECTOR_BUILDS(make)                                            \
    {                                                                        \
        HWY_CHOOSE_AVX3(make), HWY_CHOOSE_AVX2(make), HWY_CHOOSE_SSE4(make), \
            SCREE_CHOOSE_NEON(make), HWY_CHOOSE_WASM(make)                   \
    }

namespace scree {

/// In the order of SCREE_VECTOR_BUILDS.
inline constexpr std::array<std::int64_t, 5> kVectorTargets = {HWY_AVX3, HWY_AVX2, HWY_SSE4,
                                                               SCREE_NEON, HWY_WASM};

/// Those of kVectorTargets that were built, and that this CPU can run.
std::vector<std::int64_t> runnableTargets();

/// Returns the kernels for each of supportedIsas(), in that order. Each world chooses its own, so
/// Highway's process-wide dispatch is not used.
template <class Kernels>
std::vector<Kernels> runnableKernels(const std::array<Kernels (*)(), kVectorTargets.size()>& builds,
                                     Kernels scalar) {
    std::vector<Kernels> found;
    for (const std::int64_t target : runnableTargets()) {
        found.push_back(
            builds[std::ranges::find(kVectorTargets, target) - kVectorTargets.begin()]());
    }
    found.push_back(std::move(scalar));
    return found;
}

}  // namespace scree
