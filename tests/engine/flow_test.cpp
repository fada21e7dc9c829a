// Liquid with momentum, against theory and experiment.
#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

#include "engine/worlds.hpp"
#include "properties.hpp"

namespace scree::test {
namespace {

/// In cells/tick².
constexpr double kPull = 300.0 / (kTicksPerSecond * kTicksPerSecond);

/// The ticks between the first two times at which `swing()` changes its sign, doubled.
template <class Swing>
int periodOf(Box& box, const Swing& swing) {
    std::vector<int> crossings;
    bool positive = swing() > 0;
    for (int tick = 1; tick < 600 && crossings.size() < 2; ++tick) {
        box.run(1);
        if ((swing() > 0) == positive || (!crossings.empty() && tick < crossings[0] + 20)) continue;
        positive = !positive;
        crossings.push_back(tick);
    }
    return crossings.size() == 2 ? 2 * (crossings[1] - crossings[0]) : 0;
}

/// The highest row that holds any of a material within a rectangle, or its bottom.
int topOf(const Box& box, std::string_view name, Rect within) {
    int y = within.y;
    while (y < within.y + within.height && box.count(name, {within.x, y, within.width, 1}) == 0)
        ++y;
    return y;
}

TEST(Flow, ADamsFrontRunsAsMartinAndMoyceMeasured) {
    // A column twice as high as wide reaches 3 widths at T = 2.51. Solvers run up to a third ahead.
    Box box(300, 80);
    box.place("water", {3, 16, 32, 64}).place("wall", {0, 0, 3, 80});
    box.run(static_cast<int>(std::lround(2.51 / std::sqrt(2 * kPull / 32))));
    EXPECT_GT(box.count("water", {3 + 32 * 5 / 2, 0, 200, 80}), 0);
    EXPECT_EQ(box.count("water", {3 + 32 * 4, 0, 160, 80}), 0);
}

TEST(Flow, ATankSloshesWithThePeriodOfLinearTheory) {
    constexpr double kWaveNumber = std::numbers::pi / 122;
    Box box(122, 50);
    box.place("water", {0, 19, 61, 31}).place("water", {61, 29, 61, 21});
    const double theory =
        2 * std::numbers::pi / std::sqrt(kPull * kWaveNumber * std::tanh(kWaveNumber * 26));
    const int period = periodOf(box, [&] {
        return box.count("water", {0, 0, 61, 50}) - box.count("water", {61, 0, 61, 50});
    });
    EXPECT_NEAR(period, theory, 0.15 * theory);
}

TEST(Flow, AUTubeSwingsAsNewtonSaid) {
    Box box(70, 110);
    box.place("wall", {0, 0, 70, 110})
        .place("empty", {5, 0, 10, 105})
        .place("empty", {50, 0, 10, 105});
    box.place("water", {5, 95, 55, 10})
        .place("water", {5, 25, 10, 70})
        .place("water", {50, 60, 10, 35});
    const double theory = 2 * std::numbers::pi * std::sqrt((75 + 45 + 40) / (2 * kPull));
    const int period = periodOf(box, [&] {
        return box.count("water", {5, 0, 10, 95}) - box.count("water", {50, 0, 10, 95});
    });
    EXPECT_NEAR(period, theory, 0.2 * theory);
}

TEST(Flow, AFountainRisesMostOfTheWayToItsHead) {
    Box box(160, 110);
    box.place("wall", {90, 0, 3, 90})
        .place("wall", {90, 80, 50, 30})
        .place("water", {0, 20, 90, 90});
    box.place("water", {90, 87, 35, 18}).place("water", {114, 80, 7, 7});
    int highest = 80;
    for (int tick = 0; tick < 60; ++tick)
        highest = std::min(highest, topOf(box.run(1), "water", {96, 0, 50, 80}));
    EXPECT_NEAR(80 - highest, 55, 20);
}

TEST(Flow, ABlobFallsAsGalileoSaidAndTellsItsVelocity) {
    Box box(40, 400);
    box.place("water", {13, 5, 14, 14}).run(75);
    const int top = topOf(box, "water", {16, 150, 8, 250});
    EXPECT_NEAR(top - 5, kPull * 75 * 75 / 2, 25);
    EXPECT_NEAR(box.world.velocityAt({20, top + 7}).y, 300 * 1.25, 25);
    EXPECT_EQ(box.world.velocityAt({20, 0}), Vec2{});
}

TEST(Flow, HeatTravelsWithItsCells) {
    Box box(200, 60);
    box.place("water", {0, 10, 30, 50}, 80).run(40);
    ASSERT_GT(box.count("water", {80, 58, 1, 1}), 0);
    EXPECT_GT(box.temperature({80, 58}), 60);
}

TEST(Flow, WarmWaterRisesThroughCold) {
    Box box(120, 100);
    box.place("water", {0, 30, 120, 70}).place("water", {45, 80, 30, 16}, 90).run(180);
    double warmth = 0;
    double moment = 0;
    for (int y = 30; y < 100; ++y) {
        for (int x = 0; x < 120; ++x) {
            warmth += box.temperature({x, y}) - 20;
            moment += (box.temperature({x, y}) - 20.0) * y;
        }
    }
    // The warmth began at a mean y of 87.5, and conduction alone raises it by less than a cell.
    EXPECT_LT(moment / warmth, 80);
}

TEST(Flow, WaterRunsUnderTheOilBesideIt) {
    // Benjamin's lock exchange: the front runs at √(g' h) / 2, which is 0.5 cells a tick here.
    Box box(160, 80);
    box.place("water", {0, 20, 80, 60}).place("oil", {80, 20, 80, 60}).run(120);
    EXPECT_NEAR(box.count("water", {80, 78, 80, 1}), 55, 15);
}

TEST(Flow, TheInteriorOfALargeFloodLosesNoCellAndMovesAsOne) {
    Box box(700, 400);
    box.place("water", {0, 40, 300, 360}).place("oil", {0, 200, 100, 40});
    const std::vector<std::uint64_t> before = box.world.counts();
    for (int round = 0; round < 5; ++round) ASSERT_EQ(box.run(10).world.counts(), before);
    EXPECT_GT(box.world.velocityAt({250, 380}).x, 100);
    EXPECT_GT(box.world.velocityAt({30, 150}).y, 30);
}

TEST(Flow, AThinWallKeepsTheNextTankStill) {
    Box box(120, 60);
    box.place("wall", {61, 0, 1, 60})
        .place("water", {0, 10, 20, 50})
        .place("water", {62, 40, 58, 20});
    for (int tick = 0; tick < 120; ++tick) {
        ASSERT_EQ(box.run(1).count("water", {62, 40, 58, 20}), 58 * 20);
        ASSERT_EQ(box.world.velocityAt({62, 55}), Vec2{});
    }
}

TEST(Flow, LiquidThatIsThickOrHasNoMomentumNeverClimbsAWall) {
    const auto highestAtFarWall = [](std::string_view liquid, bool momentum) {
        Box box(WorldDef{.bounds = Rect{0, 0, 100, 60}, .momentum = momentum});
        box.place(liquid, {0, 20, 25, 40});
        int highest = 0;
        for (int tick = 0; tick < 120; ++tick)
            highest = std::max(highest, box.run(1).count(liquid, {99, 0, 1, 60}));
        return highest;
    };
    EXPECT_GT(highestAtFarWall("water", true), 20);
    EXPECT_LE(highestAtFarWall("water", false), 11);
    EXPECT_LE(highestAtFarWall("mud", true), 11);
}

TEST(Flow, TheThickerALiquidTheSlowerItSlumpsButNoneStandsAsABlock) {
    int last = 400;
    for (const std::string_view liquid : {"oil", "lava", "mud"}) {
        Box box(300, 70);
        const std::vector<int> heights = box.place(liquid, {0, 10, 50, 60}).run(90).heights(liquid);
        const int front = static_cast<int>(std::ranges::find(heights, 0) - heights.begin());
        EXPECT_LT(front, last - 20) << liquid;
        last = front;
        for (int x = 10; x < 299; ++x) EXPECT_LT(heights[x] - heights[x + 1], 8) << liquid << x;
    }
}

TEST(Flow, APuddleSleepsWithinTenSeconds) {
    Box box(90, 50);
    EXPECT_TRUE(box.place("water", {38, 20, 14, 14}).settle(600));
}

TEST(Flow, GrainsPlungeIn) {
    Box box(80, 120);
    box.place("water", {0, 60, 80, 60}).place("sand", {30, 5, 20, 20}).run(50);
    EXPECT_GT(box.count("sand", {0, 60, 80, 60}), 300);
}

TEST(Flow, ASwimmerDragsTheWaterAlong) {
    Box box(200, 60);
    box.place("water", {0, 20, 200, 40}).run(10);
    const CharacterId swimmer = *box.world.addCharacter({.position = {60, 45}});
    for (int tick = 0; tick < 10; ++tick) {
        ASSERT_TRUE(box.world.setVelocity(swimmer, {90, 0}));
        box.run(1);
    }
    const Vec2 feet = box.world.character(swimmer)->position;
    EXPECT_GT(box.world.velocityAt({static_cast<int>(feet.x), static_cast<int>(feet.y) - 4}).x, 10);
}

TEST(Flow, AThinDrainRunsWhereverItLiesOnTheTiles) {
    for (int offset = 0; offset < 4; ++offset) {
        Box box(120, 100 + offset);
        box.place("water", {0, 20 + offset, 120, 80});
        ASSERT_TRUE(box.world.addDrain({.rect = {56 + offset, 98 + offset, 8, 2}, .rate = 6000}));
        EXPECT_LT(box.run(600).count("water"), 120U * 80 - 2000) << offset;
    }
}

TEST(FlowAndBodies, AFloodSweepsACrateAway) {
    Box box(300, 70);
    const BodyId crate = box.place("water", {0, 10, 50, 60}).add("wood", Rect{80, 58, 12, 12});
    EXPECT_GT(box.run(100).body(crate).position.x, 170);
}

TEST(FlowAndBodies, AStoneOpensACavity) {
    Box box(120, 170);
    box.place("water", {0, 100, 120, 70}).add("stone", Rect{52, 4, 16, 16});
    int deepest = 0;
    for (int tick = 0; tick < 70; ++tick)
        deepest = std::max(deepest, box.run(1).count("empty", {60, 100, 1, 70}));
    EXPECT_GT(deepest, 8);
}

TEST(FlowAndBodies, ATightPistonRestsOnTheHeadThatPascalGives) {
    Box box(120, 100,
            builtinsWith("[materials.slick]\ninherits = 'stone'\nfriction = 0\ndensity = 2000"));
    box.place("wall", {0, 0, 120, 100})
        .place("empty", {10, 0, 20, 90})
        .place("empty", {90, 0, 20, 90});
    box.place("water", {10, 50, 20, 40})
        .place("water", {90, 50, 20, 40})
        .place("water", {10, 80, 100, 10});
    box.add("slick", Rect{10, 42, 20, 8});
    int raised = 0;
    box.run(300);
    for (int sample = 0; sample < 20; ++sample)
        raised += box.run(10).count("water", {90, 0, 20, 50});
    EXPECT_NEAR(raised / (20.0 * 20), 8, 3);
}

TEST(FlowAndBodies, ALiftRaisesNoThreadOfWaterBesideIt) {
    Box box(100, 160);
    box.place("water", {0, 100, 100, 60});
    box.add("iron", Rect{1, 140, 80, 6}, {.velocity = {0, -10}, .kinematic = true});
    for (int tick = 0; tick < 300; ++tick)
        ASSERT_GT(topOf(box.run(1), "water", {0, 0, 100, 160}), 75) << tick;
}

TEST(FlowAndBodies, RaftsOfFoamComeToRest) {
    Box box(80, 120, builtinsWith("[materials.foam]\nstate = 'solid'\ndensity = 2"));
    box.place("water", {0, 70, 80, 50});
    for (const int x : {2, 42}) box.add("foam", Rect{x, 20, 36, 4}, {.angle = 0.3});
    EXPECT_TRUE(box.settle(2000));
}

TEST(FlowAndBodies, CratesThatCoverAPoolComeToRest) {
    Box box(130, 90);
    box.place("water", {0, 50, 130, 40});
    for (int crate = 0; crate < 8; ++crate)
        box.run(20).add("wood", Rect{4 + crate * 47 % 104, 5, 16, 16});
    EXPECT_TRUE(box.settle(5000));
}

TEST(FlowAndBodies, ACrowdThatHasCalmedStillRisesWithItsPool) {
    Box box(130, 120);
    box.place("water", {0, 80, 130, 40}).place("wall", {108, 0, 2, 108});
    const BodyId first = box.add("wood", Rect{1, 68, 16, 16});
    for (int crate = 1; crate < 6; ++crate) box.add("wood", Rect{1 + crate * 18, 68, 16, 16});
    const double before = box.run(600).body(first).position.y;
    for (int pour = 0; pour < 26; ++pour) box.place("water", {110, 20, 20, 5}).run(30);
    EXPECT_NEAR(before - box.run(300).body(first).position.y, 20, 4);
}

TEST(FlowAndBodies, WaterRidesAndSloshesInACup) {
    Box box(400, 80);
    Stencil cup{{20, 20, 66, 50}, std::vector<MaterialId>(66 * 50, box.id("iron"))};
    for (int y = 0; y < 47; ++y) std::fill_n(&cup.materials[y * 66 + 3], 60, kEmpty);
    const BodyId id = *box.world.addBody({.shape = std::move(cup), .kinematic = true});
    box.place("water", {23, 47, 60, 20}).run(20);
    ASSERT_TRUE(box.world.setVelocity(id, {60, 0}, 0));
    box.run(30);
    EXPECT_GT(box.count("water", {53, 0, 30, 80}) - box.count("water", {83, 0, 30, 80}), 80);
    EXPECT_GT(box.run(120).count("water", {170, 0, 66, 68}), 1150);
}

TEST(FlowAndBodies, StayFiniteUnderTheFaintestGravity) {
    Box box(WorldDef{.bounds = Rect{0, 0, 80, 80}, .gravity = 1e-300});
    const BodyId block = box.place("water", {0, 30, 80, 50})
                             .add("iron", Rect{30, 15, 10, 10}, {.velocity = {0, 120}});
    EXPECT_NEAR(box.run(30).body(block).position.y, 50, 30);
}

TEST(FlowAndBodies, RandomCavesOfLiquidsAndBodiesComeToRestWithNothingLost) {
    forSeeds(4, [](std::uint64_t seed) {
        Box box = randomCave(seed, {"water", "oil"});
        Rolls rolls(seed);
        const Rect bounds = *box.world.def().bounds;
        for (int made = 0, tries = 0; made < 3 && tries < 200; ++tries) {
            const Rect at{static_cast<int>(rolls.below(bounds.width - 8)),
                          static_cast<int>(rolls.below(bounds.height - 8)), 7, 7};
            if (box.count("wall", at) == 0 && box.count("wood", at) == 0) {
                box.add("wood", at);
                ++made;
            }
        }
        const std::vector<std::uint64_t> before = matterIn(box.world);
        ASSERT_TRUE(box.settle(12000));
        ASSERT_EQ(matterIn(box.world), before);
    });
}

}  // namespace
}  // namespace scree::test
