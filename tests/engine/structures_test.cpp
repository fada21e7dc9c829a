// Terrain under its own weight and under blows. The references are those of statics.
#include <gmock/gmock.h>

#include <scree/files.hpp>

#include "base/rect.hpp"
#include "engine/worlds.hpp"
#include "properties.hpp"

namespace scree::test {
namespace {

constexpr double kBrickWeight = 1.9;
constexpr double kBrickStrength = 2000;

double greatestStress(const Box& box, Rect rect) {
    std::vector<float> stresses(cellCount(rect));
    EXPECT_TRUE(box.world.readStresses(rect, stresses));
    return std::ranges::max(stresses);
}

bool creaks(Box& box, int ticks) {
    bool heard = false;
    for (int tick = 0; tick < ticks; ++tick)
        heard |= std::ranges::count(box.run(1).world.events(), EventKind::Creak, &Event::kind) > 0;
    return heard;
}

TEST(Structures, ACantileversStressIsThatOfBeamTheoryWhereverItLies) {
    forSeeds(24, [](std::uint64_t seed) {
        Rolls rolls(seed);
        const auto roll = [&](int least, int most) {
            return least + static_cast<int>(rolls.below(most - least + 1));
        };
        const int root = roll(40, 70);
        const int span = roll(30, 200);
        const int thickness = roll(1, 24);
        Box box(300, 200);
        box.place("brick", {0, 0, root, 200})
            .place("brick", {root, roll(40, 100), span, thickness});
        const double expected = kBrickWeight * span * span / 2 / (kBrickStrength * thickness);
        EXPECT_NEAR(greatestStress(box, {0, 0, 300, 200}), expected, 0.01 * expected);
    });
}

TEST(Structures, ABridgeIsSimplySupportedBetweenItsBanksOrOnThem) {
    for (const int overlap : {0, 7, 25}) {
        for (const int thickness : {2, 6}) {
            Box box(300, 200);
            const int top = overlap > 0 ? 100 : 60;
            box.place("stone", {0, top, 83, 140}).place("stone", {203, top, 97, 140});
            box.place("brick", {83 - overlap, 100 - thickness, 120 + 2 * overlap, thickness});
            const double expected = kBrickWeight * 121 * 121 / 8 / (kBrickStrength * thickness);
            EXPECT_NEAR(greatestStress(box, {0, 0, 300, 200}), expected, 0.03 * expected)
                << overlap;
        }
    }
}

TEST(Structures, ANotchIsFoundWhereverItLies) {
    for (int x = 56; x < 64; ++x) {
        Box box(200, 100);
        box.place("brick", {0, 40, 150, 6}).place("empty", {x, 40, 1, 4});
        const double expected = kBrickWeight * 6 * (150 - x) * (150 - x) / 2 / (kBrickStrength * 4);
        EXPECT_NEAR(greatestStress(box, {x, 44, 1, 2}), expected, 0.05 * expected) << x;
    }
}

TEST(Structures, AnUnderminedTowerTopplesAndAWiderFootHoldsIt) {
    for (const int foot : {1, 4, 16}) {
        Box box(260, 130);
        box.place("wall", {0, 120, 260, 10}).place("brick", {70, 20, 40, 100}).run(5);
        box.place("empty", {70 + foot, 108, 40 - foot, 12}).run(200);
        EXPECT_EQ(box.count("brick", {70, 20, 40, 10}) < 200, foot < 16) << foot;
    }
}

TEST(Structures, ATowerOnAPillarOfOneCellOffItsMiddleFallsOver) {
    for (const int pillar : {0, 8, 24}) {
        Box box(400, 200);
        box.place("stone", {180, 60, 25, 140}).run(5);
        box.place("empty", {180, 190, 25, 10}).place("stone", {180 + pillar, 190, 1, 10}).run(400);
        EXPECT_EQ(box.count("stone", {0, 0, 400, 150}), 0) << pillar;
    }
}

TEST(Structures, AnArchStandsWhereABeamBreaksAndFallsWithoutALeg) {
    Box box(400, 240);
    box.place("wall", {0, 200, 400, 40});
    ASSERT_TRUE(box.world.place({Disc{200, 200, 120}, box.id("brick"), {}, 0, {kEmpty}}));
    ASSERT_TRUE(box.world.place({Disc{200, 200, 114}, kEmpty, {}, 0, {box.id("brick")}}));
    // A straight beam of that span and thickness would be at 1.1.
    EXPECT_LT(greatestStress(box, {0, 0, 400, 200}), 0.5);
    EXPECT_TRUE(box.run(5).place("empty", {195, 80, 4, 1}).run(40).world.bodies().empty());
    box.place("empty", {300, 180, 40, 20}).run(200);
    EXPECT_EQ(box.count("brick", {150, 70, 100, 30}), 0);
}

TEST(Structures, MasonryBearsMoreOnAPillarThanOnAStem) {
    // 18,000 cells weigh 34,200, which is 2.9 times what one cell bears in tension.
    for (const bool hangs : {false, true}) {
        Box box(300, 300);
        const int y = hangs ? 0 : 200;
        box.place("brick", {60, 100, 180, 100}).place("brick", {140, y, 20, 100}).run(5);
        box.place("empty", {140, y + 40, 9, 20}).place("empty", {151, y + 40, 9, 20}).run(12);
        EXPECT_EQ(box.world.bodies().empty(), !hangs);
    }
}

TEST(Structures, WhatWasDrawnTooWeakStandsUntilACutMakesItWorse) {
    Box box(400, 200);
    box.place("glass", {0, 50, 300, 4});
    ASSERT_GT(greatestStress(box, {0, 50, 300, 4}), 10);
    EXPECT_TRUE(box.run(5).place("empty", {297, 50, 3, 4}).settle(100));
    EXPECT_EQ(box.count("glass", {0, 50, 300, 4}), 297 * 4);
    EXPECT_EQ(box.place("empty", {100, 50, 2, 2}).run(60).count("glass", {110, 50, 190, 4}), 0);
}

TEST(Structures, SmallCutsInWhatWasDrawnTooWeakAddUp) {
    Box box(400, 200);
    box.place("glass", {0, 50, 300, 16}).run(5);
    ASSERT_GT(greatestStress(box, {0, 50, 300, 16}), 2);
    // Bending goes by the square of the thickness, so it has doubled once 11 rows are left.
    int rows = 0;
    while (box.world.bodies().empty() && rows < 15) {
        box.place("empty", {20, 50 + rows++, 2, 1}).run(3);
        box.world = *decodeSave(encodeSave(box.world));
    }
    EXPECT_NEAR(rows, 5, 1);
}

TEST(Structures, WhatAnEarlierReleaseLeftOverloadedStandsUntilItBearsMore) {
    // A trough of water on a glass mast, which stood because it is no beam.
    Box box(*loadWorld(FIXTURES "/overloaded-mast.scree"));
    const Rect mast{20, 66, 3, 54};
    ASSERT_GT(greatestStress(box, mast), 2);
    ASSERT_TRUE(box.place("water", {40, 44, 4, 2}).settle(600));
    EXPECT_EQ(box.count("glass", mast), area(mast));
    Box again(*decodeSave(encodeSave(box.world)));
    EXPECT_EQ(again.place("water", {60, 42, 4, 2}).run(100).count("glass", mast), area(mast));
    EXPECT_LT(again.place("sand", {21, 36, 54, 9}).run(100).count("glass", mast), area(mast));
}

TEST(Structures, ALedgeThatIsUndercutACellAtATimeCreaksAndThenFalls) {
    Box box(300, 200);
    box.place("wall", {0, 104, 200, 96}).place("brick", {0, 100, 200, 4}).run(5);
    // It breaks at a length of √(2 × 2000 × 4 / 1.9), which is 92.
    int length = 0;
    int firstCreak = 0;
    while (box.world.bodies().empty() && length < 150) {
        box.place("empty", {200 - ++length, 104, 1, 96});
        if (creaks(box, 3) && firstCreak == 0) firstCreak = length;
    }
    EXPECT_NEAR(firstCreak, 83, 2);
    EXPECT_NEAR(length, 92, 2);
}

TEST(Structures, ABlowBreaksWhatAWeightDoesNotAndTheBodyGoesOn) {
    for (const double speed : {0, 600}) {
        Box box(106, 300);
        box.place("wall", {0, 90, 10, 210})
            .place("wall", {96, 90, 10, 210})
            .place("glass", {10, 90, 86, 3});
        const BodyId ball = box.add("iron", Disc{52, 86, 3}, {.velocity = {0, speed}});
        box.run(20);
        EXPECT_EQ(box.body(ball).position.y > 105, speed > 0) << box.body(ball).position.y;
    }
}

TEST(Structures, ACutThatIsNotYetJudgedIsSaved) {
    Box box(260, 130);
    box.place("brick", {70, 30, 40, 100})
        .run(2)
        .blast({.at = {104, 118}, .radius = 30, .power = 5});
    Box opened(*decodeSave(encodeSave(box.world)));
    EXPECT_EQ(opened.run(40).world.hash(), box.run(40).world.hash());
    EXPECT_FALSE(box.world.bodies().empty());
}

TEST(Structures, TunnelsInRockHoldAndReadingStressChangesNothing) {
    Box box(600, 300);
    Box twin(600, 300);
    for (Box* each : {&box, &twin}) {
        each->place("stone", {0, 40, 600, 260}).run(1);
        for (const int y : {70, 130, 190}) {
            each->place("empty", {40, y, 200, 24}).place("empty", {260, y, 200, 24}).run(20);
            EXPECT_LT(greatestStress(box, {0, 0, 600, 300}), 0.8);
        }
    }
    EXPECT_EQ(box.count("stone"), 600U * 260 - 6 * 200 * 24);
    EXPECT_EQ(box.world.hash(), twin.world.hash());
}

}  // namespace
}  // namespace scree::test
