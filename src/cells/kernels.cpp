#include "cells/kernels.hpp"

#include "base/text.hpp"
#include "cells/rules/rules.hpp"

// Highway includes this file again for each instruction set.
#define HWY_DISABLED_TARGETS (HWY_SSSE3 | HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128)
#define HWY_BROKEN_EMU128 1
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "cells/kernels.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

// Without vector instructions the plain rules run instead.
#if HWY_TARGET != HWY_SCALAR
#include "cells/vector/falling-inl.hpp"
#include "cells/vector/gases-inl.hpp"
#include "cells/vector/sliding-inl.hpp"
#include "cells/vector/thermal-inl.hpp"

namespace scree::HWY_NAMESPACE {

Kernels kernels() {
    return {foldCase(hwy::TargetName(HWY_TARGET)), fall, rise, drift, planSlides, planThermal};
}

}  // namespace scree::HWY_NAMESPACE
#endif

#if HWY_ONCE
namespace scree {

std::vector<Kernels> availableKernels() {
    // Each world holds its own set, so Highway's process-wide dispatch is not used.
    const std::array<std::pair<std::int64_t, Kernels (*)()>, 4> candidates = {{
        {HWY_AVX3, HWY_CHOOSE_AVX3(kernels)},
        {HWY_AVX2, HWY_CHOOSE_AVX2(kernels)},
        {HWY_SSE4, HWY_CHOOSE_SSE4(kernels)},
        {HWY_NEON, HWY_CHOOSE_NEON(kernels)},
    }};
    std::vector<Kernels> found;
    const std::int64_t supported = hwy::SupportedTargets();
    for (const auto& [target, make] : candidates) {
        if (make != nullptr && (supported & target) != 0) found.push_back(make());
    }
    found.push_back(
        {"scalar", rules::fall, rules::rise, rules::drift, rules::planSlides, rules::planThermal});
    return found;
}

}  // namespace scree
#endif
