// RapidCheck with a fixed seed, so that a run fails or passes the same way every time.
#pragma once

#include <cstdint>
#include <sstream>

#include <gtest/gtest.h>
#include <rapidcheck.h>

namespace scree::test {

/// A tick takes some 30 times as long under the sanitizers, so they try only the first seeds.
#ifdef __SANITIZE_ADDRESS__
inline constexpr int kCasesPerCaseTried = 4;
#else
inline constexpr int kCasesPerCaseTried = 1;
#endif

/// Checks `property(seed)` for `cases` random seeds. It fails through RC_ASSERT.
template <class Property>
void forSeeds(int cases, const Property& property) {
    rc::detail::TestParams params;
    params.seed = 2026;
    params.maxSuccess = (cases + kCasesPerCaseTried - 1) / kCasesPerCaseTried;
    // A smaller seed is no simpler a world.
    params.disableShrinking = true;
    const auto result = rc::detail::checkTestable(
        [&] { property(*rc::gen::resize(rc::kNominalSize, rc::gen::arbitrary<std::uint64_t>())); },
        rc::detail::TestMetadata{}, params);
    std::ostringstream report;
    rc::detail::printResultMessage(result, report);
    EXPECT_TRUE(result.template is<rc::detail::SuccessResult>()) << report.str();
}

}  // namespace scree::test
