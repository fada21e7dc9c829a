// Runs the targets on their seeds, and on the inputs that once broke them.
#include <gtest/gtest.h>

#include "fuzz/support.hpp"

namespace scree::fuzz {

void PrintTo(const Target& target, std::ostream* out) {  // NOLINT(misc-use-internal-linkage)
    *out << target.name;
}

namespace {

class Fuzzing : public testing::TestWithParam<Target> {};

// Otherwise the fuzzer would start from inputs that never reach the decoders.
TEST_P(Fuzzing, SeedsAreTaken) {
    const Inputs seeds = GetParam().seeds();
    ASSERT_FALSE(seeds.empty());
    for (std::size_t index = 0; index < seeds.size(); ++index)
        EXPECT_TRUE(GetParam().run(seeds[index])) << "seed " << index + 1;
}

TEST(FuzzingFaults, KeptInputsBreakNothing) {
    int count = 0;
    for (const Target& target : allTargets()) {
        for (const auto& file : filesIn("fuzz/inputs/" + std::string(target.name))) {
            EXPECT_NO_THROW(target.run(contentsOf(file))) << file;
            ++count;
        }
    }
    EXPECT_GT(count, 0);
}

INSTANTIATE_TEST_SUITE_P(Each, Fuzzing,
                         testing::ValuesIn(allTargets().begin(), allTargets().end()));

}  // namespace
}  // namespace scree::fuzz
