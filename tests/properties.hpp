// Property tests are seeded, so that a run fails or passes the same way every time.
#pragma once

#include <cstdint>

#include <gtest/gtest.h>

#include "base/mix.hpp"

namespace scree::test {

/// A tick takes some 30 times as long under the sanitizers, so they try only the first seeds.
#ifdef __SANITIZE_ADDRESS__
inline constexpr int kCasesPerCaseTried = 8;
#else
inline constexpr int kCasesPerCaseTried = 1;
#endif

/// While this is set, test worlds check their invariants after every tick.
inline bool inProperty = false;

/// Checks `property(seed)` for `cases` seeds, and stops at the first that fails. There is no
/// shrinking, because a smaller seed makes no simpler a world.
template <class Property>
void forSeeds(int cases, const Property& property) {
    inProperty = true;
    for (int index = 0; index * kCasesPerCaseTried < cases && !testing::Test::HasFailure();
         ++index) {
        const std::uint64_t seed = mix64(2026 + index);
        SCOPED_TRACE(testing::Message() << "seed " << seed);
        property(seed);
    }
    inProperty = false;
}

}  // namespace scree::test
