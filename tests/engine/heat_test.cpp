// Heat, phase changes, fire and reactions.
#include "engine/worlds.hpp"
#include "properties.hpp"
#include "world/simulation.hpp"

namespace scree::test {
namespace {

TEST(Heat, TravelsFartherInIronThanInStoneAndNotThroughWall) {
    const auto beyond = [](const char* name) {
        Box box(80, 20);
        box.place("lava", {0, 0, 60, 20}).place(name, {60, 0, 20, 20}).run(300);
        return box.temperature({72, 10});
    };
    EXPECT_GT(beyond("iron"), beyond("stone") + 50);
    EXPECT_EQ(beyond("wall"), 20);
}

TEST(Heat, ReturnsExactlyToAmbientAndFreesItsPlanes) {
    Box box(128, 128);
    box.place("iron", {0, 0, 128, 128});
    const std::uint64_t cold = [&] {
        Box untouched(128, 128);
        return untouched.place("iron", {0, 0, 128, 128}).run(4096).world.hash();
    }();
    box.place("iron", {50, 50, 30, 30}, 1400).place("iron", {10, 10, 9, 9}, -200).run(4096);
    EXPECT_EQ(box.world.hash(), cold);
    EXPECT_EQ(Simulation::of(box.world).grid.detailedCount(), 0U);
}

TEST(Heat, SettlesBetweenAnyHotAndColdHolders) {
    const MaterialSet set = builtinsWith(R"(
        [materials.hot]
        state = "solid"
        temperature = 1300
        holds_temperature = true
        conductivity = 1
        [materials.cold]
        inherits = "hot"
        temperature = -270
    )");
    forSeeds(4, [&](std::uint64_t seed) {
        ASSERT_TRUE(randomBox(seed, {"hot", "cold", "iron", "iron", "stone", "empty"}, {}, set)
                        .settle(8000));
    });
}

TEST(Heat, TravelsWithAFallingCell) {
    Box box(1, 200);
    box.place("gravel", {0, 0, 1, 1}, 900).run(75);
    EXPECT_GT(box.temperature({0, 199}), 100);
    EXPECT_EQ(box.temperature({0, 100}), 20);
}

TEST(Phases, WaterFreezesInTheColdAndBoilsWhenHeated) {
    Box cold(WorldDef{.bounds = Rect{0, 0, 20, 20}, .ambient = -30});
    ASSERT_TRUE(cold.place("water", {0, 10, 20, 10}).settle(4000));
    EXPECT_EQ(cold.count("ice"), 200U);

    Box hot(20, 100);
    EXPECT_GT(hot.place("water", {0, 90, 20, 10}, 300).run(30).count("steam"), 150U);
    ASSERT_TRUE(hot.settle(10000));
    EXPECT_EQ(hot.count("water"), 200U);
}

TEST(Phases, SnowAndIceLastOnTheGroundButMeltInAnOven) {
    for (const double ambient : {20, 300}) {
        Box box(WorldDef{.bounds = Rect{0, 0, 100, 60}, .ambient = ambient});
        box.place("stone", {0, 50, 100, 10})
            .place("snow", {10, 30, 20, 20})
            .place("ice", {70, 40, 10, 10});
        box.run(2000);
        EXPECT_EQ(box.count("snow") + box.count("ice"), ambient == 20 ? 500U : 0U);
    }
}

TEST(Phases, WaterOnLavaMakesACrustAndComesToRest) {
    Box box(80, 120);
    ASSERT_TRUE(box.place("lava", {0, 100, 80, 20}).place("water", {0, 75, 80, 25}).settle(10000));
    EXPECT_GT(box.count("lava"), 1000U);
    EXPECT_GT(box.count("water"), 1900U);
}

TEST(Phases, MoltenIronSetsInItsMould) {
    Box box(40, 40);
    box.place("stone", {0, 20, 40, 20}).place("molten_iron", {10, 20, 20, 6});
    ASSERT_TRUE(box.settle(8000));
    EXPECT_EQ(box.count("iron"), 120U);
}

TEST(Fire, BurnsOutLeavesAshAndSleeps) {
    Box box(100, 100);
    box.place("wood", {30, 70, 40, 30}).place("fire", {28, 85, 2, 15}).run(200);
    EXPECT_GT(box.count("smoke"), 10U);
    ASSERT_TRUE(box.settle(12000));
    EXPECT_LT(box.count("wood"), 150U);
    EXPECT_GT(box.count("ash"), 20U);
    EXPECT_EQ(box.count("fire") + box.count("smoke"), 0U);
}

TEST(Fire, NeedsAirUnlessTheFuelBringsItsOwn) {
    const auto left = [](const char* fuel) {
        Box box(20, 20);
        box.place("wall", {0, 0, 20, 20}).place(fuel, {5, 5, 10, 10}, 600).run(600);
        return box.count(fuel);
    };
    EXPECT_EQ(left("wood"), 100U);
    EXPECT_EQ(left("gunpowder"), 0U);
}

TEST(Fire, RunsOverOil) {
    Box box(200, 60);
    box.place("oil", {0, 50, 200, 10}).place("fire", {0, 49, 5, 1}).run(600);
    EXPECT_LT(box.count("oil"), 200U);
}

TEST(Fire, IsPutOutByWater) {
    Box box(60, 100);
    box.place("wood", {10, 70, 40, 30}).place("wood", {10, 70, 40, 1}, 700).run(120);
    ASSERT_GT(box.count("fire"), 10U);
    ASSERT_TRUE(box.place("water", {0, 20, 60, 40}).settle(12000));
    EXPECT_GT(box.count("wood"), 900U);
}

TEST(Reactions, GoByTagAndOnlyWithinTheirTemperatures) {
    const MaterialSet set = builtinsWith(R"(
        [materials.ore]
        state = "solid"
        conductivity = 0
        tags = ["smelts"]
        [materials.child]
        inherits = "ore"
        [[reaction]]
        between = ["wall", "tag:smelts"]
        into = ["same", "iron"]
        above = 500
        below = 900
    )");
    for (const double temperature : {400, 700, 1000}) {
        Box box(2, 1, set);
        box.place("wall", {0, 0, 1, 1}).place("child", {1, 0, 1, 1}, temperature).run(3);
        EXPECT_EQ(box.count("iron"), temperature == 700 ? 1U : 0U);
        EXPECT_EQ(box.count("wall"), 1U);
    }
}

TEST(Reactions, HappenAtTheirChanceAndNotWithTheWorldsEdge) {
    const MaterialSet set = builtinsWith(R"(
        [[reaction]]
        between = ["empty", "iron"]
        into = ["same", "stone"]
        chance = 0.25
    )");
    Box box(4000, 2, set);
    EXPECT_NEAR(static_cast<double>(box.place("iron", {0, 1, 4000, 1}).run(1).count("stone")), 1000,
                90);
    Box sealed(10, 10, set);
    ASSERT_TRUE(sealed.place("iron", {0, 0, 10, 10}).settle(5));
    EXPECT_EQ(sealed.count("iron"), 100U);
}

TEST(Reactions, EachCellIsUsedOnce) {
    Box box(128, 64);
    box.place("water", {0, 10, 128, 54}).place("salt", {50, 0, 30, 10});
    ASSERT_TRUE(box.settle(20000));
    EXPECT_GT(box.count("brine"), 200U);
    EXPECT_EQ(box.count("brine") + box.count("salt"), 300U);
    EXPECT_EQ(box.count("brine") + box.count("water"), 128U * 54U);
}

TEST(Reactions, APlantGrowsOnlyWithWater) {
    Box box(40, 20);
    ASSERT_TRUE(box.place("plant", {20, 19, 1, 1}).settle(5));
    EXPECT_GT(box.place("water", {0, 10, 15, 10}).run(1000).count("plant"), 50U);
}

}  // namespace
}  // namespace scree::test
