// The rolls that kernels make for whole rows, over every pair of cuts.
#include "base/dice.hpp"

#include <gmock/gmock.h>

namespace scree::test {
namespace {

constexpr std::uint32_t kRowSeeds = Deck::kCuts * Deck::kCuts;

TEST(Dice, EveryRollIsEquallyLikelyAtBothEndsOfARow) {
    for (const int column : {0, 63}) {
        std::array<std::uint32_t, 256> counts{};
        for (std::uint32_t seed = 0; seed < kRowSeeds; ++seed)
            ++counts.at(Dice::byteRoll(seed, column));
        EXPECT_THAT(counts, testing::Each(kRowSeeds / 256)) << "column " << column;
    }
}

TEST(Dice, OneCellsLuckSaysNothingOfAnothers) {
    for (const int column : {1, 2, 4, 63}) {
        for (const int odds : {16, 128}) {
            int both = 0;
            for (std::uint32_t seed = 0; seed < kRowSeeds; ++seed) {
                if (Dice::byteRoll(seed, 0) < odds && Dice::byteRoll(seed, column) < odds) ++both;
            }
            const double independent = kRowSeeds * (odds / 256.0) * (odds / 256.0);
            EXPECT_NEAR(both / independent, 1, 0.05) << "column " << column << ", odds " << odds;
        }
    }
}

}  // namespace
}  // namespace scree::test
