// Load, packing, crushing and bending.
#include <algorithm>
#include <numeric>

#include "engine/worlds.hpp"
#include "properties.hpp"

namespace scree::test {
namespace {

std::vector<float> pressures(const Box& box, Rect rect) {
    std::vector<float> values(static_cast<std::size_t>(rect.width) * rect.height);
    EXPECT_TRUE(box.world.readPressures(rect, values));
    return values;
}

float pressureAt(const Box& box, Point cell) {
    return pressures(box, {cell.x, cell.y, 1, 1})[0];
}

MaterialSet withPane() {
    return builtinsWith(
        "[materials.pane]\nstate = 'solid'\ndensity = 1\nstrength = 2500\nbreaks_into = 'shards'");
}

TEST(Load, IsTheWeightAboveAndAGapOrARoofResetsIt) {
    Box box(300, 300);
    box.place("oil", {0, 0, 300, 50})
        .place("water", {0, 50, 300, 50})
        .place("sand", {0, 100, 300, 50});
    box.place("wall", {0, 150, 300, 1}).place("sand", {0, 151, 300, 149});
    // Both straight after the edit, and once the world has run.
    for (const int ticks : {0, 20}) {
        box.run(ticks);
        EXPECT_NEAR(pressureAt(box, {150, 99}), 90, 0.1);
        EXPECT_NEAR(pressureAt(box, {150, 149}), 170, 0.5);
        EXPECT_NEAR(pressureAt(box, {150, 151}), 1.6, 0.01);
    }
}

TEST(Load, SpreadsUnderAPileWithNoneLostAtChunkBorders) {
    // Without momentum, the pile has a point.
    Box box(WorldDef{.bounds = Rect{0, 0, 400, 200}, .momentum = false});
    ASSERT_TRUE(box.place("sand", {150, 50, 80, 150}).settle(3000));
    const std::vector<float> floor = pressures(box, {0, 199, 400, 1});
    EXPECT_NEAR(std::accumulate(floor.begin(), floor.end(), 0.0), 12000 * 1.6, 60);
    EXPECT_LT(std::ranges::max(floor), 1.6 * std::ranges::max(box.heights("sand")) - 2);
}

TEST(Load, LevelsOffInASiloOfAnyPosition) {
    for (const int left : {10, 54, 100}) {
        Box box(200, 600);
        box.place("wall", {0, 0, 200, 600}).place("sand", {left, 0, 30, 600}).run(1);
        EXPECT_NEAR(pressureAt(box, {left + 15, 599}), 2 * 30 * 1.6, 3);
    }
}

TEST(Load, IsNotCarriedByFallingCells) {
    Box box(100, 400);
    EXPECT_EQ(
        std::ranges::max(pressures(box.place("snow", {0, 0, 100, 200}).run(10), {0, 0, 100, 400})),
        0);
    EXPECT_EQ(box.run(30).count("ice"), 0U);
}

TEST(Load, DoesNotOverflowUnderTheDensestColumn) {
    for (const char* state : {"liquid", "powder"}) {
        Box box(128, 32768,
                builtinsWith(std::string("[materials.dense]\ndensity = 100000\nstate = '") + state +
                             "'"));
        EXPECT_NEAR(pressureAt(box.place("dense", {0, 0, 128, 32768}).run(1), {64, 32767}), 3276800,
                    1);
    }
}

TEST(Load, ReadingItChangesNothing) {
    forSeeds(4, [](std::uint64_t seed) {
        Box watched = randomBox(seed, allMaterials());
        for (int tick = 0; tick < 60; ++tick)
            pressures(watched.run(1), *watched.world.def().bounds);
        ASSERT_EQ(watched.world.hash(), randomBox(seed, allMaterials()).run(60).world.hash());
    });
}

TEST(Head, ReachesUnderARoofAndIntoSealedWater) {
    Box box(300, 200);
    box.place("wall", {0, 0, 300, 200})
        .place("empty", {5, 0, 5, 20})
        .place("water", {5, 20, 5, 100});
    box.place("water", {5, 115, 250, 5}).place("water", {100, 150, 50, 30});
    EXPECT_EQ(pressureAt(box, {250, 119}), 100);
    EXPECT_EQ(pressureAt(box, {120, 179}), 30);
}

TEST(Packing, SoilKeepsAFaceThatSandCannot) {
    const auto faceOf = [](const char* name) {
        Box box(200, 60);
        EXPECT_TRUE(box.run(3).place(name, {0, 20, 100, 40}).settle(2000));
        return box.heights(name)[98];
    };
    EXPECT_GT(faceOf("soil"), 33);
    EXPECT_LT(faceOf("sand"), 24);
}

TEST(Crushing, SparesSnowOnACrustThatIsAfloat) {
    Box box(40, 140, builtinsWith("[materials.snow]\nheated = false"));
    box.place("oil", {0, 120, 40, 20})
        .place("iron", {0, 118, 40, 2})
        .place("snow", {0, 0, 40, 118});
    EXPECT_EQ(box.run(40).count("ice"), 0U);
    EXPECT_GT(
        box.place("iron", {0, 120, 40, 20}).place("snow", {0, 0, 40, 118}).run(40).count("ice"),
        0U);
}

TEST(Packing, NeverHoldsAGrainInTheAir) {
    Box box(60, 200);
    ASSERT_TRUE(box.place("wall", {0, 60, 60, 1}).place("soil", {0, 20, 60, 40}).settle(100));
    ASSERT_TRUE(box.place("empty", {0, 60, 60, 1}).settle(500));
    EXPECT_EQ(box.count("soil", {0, 160, 60, 40}), 2400);
}

TEST(Crushing, TurnsSnowToIceAndSiltToRockAndDestroysPumice) {
    Box snow(200, 100);
    ASSERT_TRUE(snow.place("snow", {0, 0, 200, 100}).settle(100));
    EXPECT_NEAR(snow.heights("snow")[100], 20 / 0.35, 1.5);
    Box silt(200, 100);
    ASSERT_TRUE(silt.place("silt", {0, 0, 200, 100}).settle(100));
    EXPECT_NEAR(silt.heights("sandstone")[100], 100 - 120 / 1.8, 1);

    for (const int sand : {20, 50}) {
        Box box(200, 100);
        ASSERT_TRUE(box.place("pumice", {0, 90, 200, 10})
                        .place("sand", {0, 90 - sand, 200, sand})
                        .settle(500));
        EXPECT_EQ(box.count("pumice"), sand == 20 ? 2000U : 0U);
    }
}

TEST(Crushing, SparesAHeapThatIsStillSinking) {
    Box box(200, 600);
    box.place("silt", {0, 0, 200, 100}).place("water", {0, 100, 200, 500}).run(100);
    EXPECT_EQ(box.count("sandstone"), 0U);
}

TEST(Rafts, SinkUnderAHeavyHeap) {
    Box box(200, 100);
    box.place("sand", {80, 40, 40, 10})
        .place("ash", {0, 50, 200, 4})
        .place("water", {0, 54, 200, 46});
    ASSERT_TRUE(box.settle(3000));
    EXPECT_GT(box.count("sand", {0, 65, 200, 35}), 300);
}

TEST(Rafts, DoNotStopTheWaterUnderThemLevelling) {
    Box box(100, 100);
    box.place("wall", {0, 0, 100, 100})
        .place("water", {0, 20, 20, 80})
        .place("water", {0, 95, 100, 5});
    box.place("empty", {80, 0, 20, 80})
        .place("water", {80, 80, 20, 20})
        .place("ash", {80, 77, 20, 3});
    ASSERT_TRUE(box.place("empty", {0, 0, 20, 20}).settle(3000));
    EXPECT_NEAR(box.heights("water")[10] - box.heights("water")[90], 3 * 0.65, 1.5);
}

TEST(Bending, AShelfBreaksAtTheLoadThatBeamTheoryGives) {
    const MaterialSet set = withPane();
    const auto breaks = [&](int span, int thickness, int depth) {
        Box box(200, 400, set);
        box.place("wall", {0, 0, 200, 400}).place("empty", {50, 0, span, 400});
        box.place("pane", {50, 300, span, thickness})
            .place("water", {50, 300 - depth, span, depth});
        return box.run(1).count("shards") > 0;
    };
    for (const auto& [span, thickness] : {std::pair(40, 2), std::pair(80, 4), std::pair(61, 5)}) {
        const int limit = 8 * 2500 * thickness * thickness / ((span + 1) * (span + 1));
        EXPECT_FALSE(breaks(span, thickness, limit - 1)) << span;
        EXPECT_TRUE(breaks(span, thickness, limit + 2)) << span;
    }
}

TEST(Bending, ACantileverBreaksUnderAQuarterOfWhatABridgeBears) {
    const auto breaks = [](int depth, bool mirrored) {
        Box box(200, 100, withPane());
        const int root = mirrored ? 160 : 0;
        box.place("pane", {root, 60, 40, 2}).place("sand", {root, 60 - depth, 40, depth});
        return box.run(1).count("shards") > 0;
    };
    // 2 × 2500 × 2² / 40² is a load of 12.5, or 7.8 cells of sand.
    for (const bool mirrored : {false, true}) {
        EXPECT_FALSE(breaks(7, mirrored));
        EXPECT_TRUE(breaks(9, mirrored));
    }
}

TEST(Bending, ADamBurstsAtItsDepthUnlessWaterBacksItOrBreakageIsOff) {
    const auto bursts = [](int depth, int behind, bool breakage) {
        Box box(WorldDef{.bounds = Rect{0, 0, 130, 100}, .breakage = breakage}, withPane());
        box.place("pane", {63, 10, 2, 90}).place("water", {0, 100 - depth, 63, depth});
        return box.place("water", {65, 100 - behind, 65, behind}).run(20).count("shards") > 0;
    };
    EXPECT_FALSE(bursts(38, 0, true));
    EXPECT_TRUE(bursts(40, 0, true));
    EXPECT_FALSE(bursts(80, 80, true));
    EXPECT_FALSE(bursts(80, 0, false));
}

TEST(Bending, DiggingOutAFarPillarBringsALoadedSpanDown) {
    Box box(400, 200, withPane());
    box.place("pane", {0, 100, 400, 3})
        .place("wall", {160, 103, 4, 97})
        .place("sand", {70, 86, 20, 14});
    ASSERT_TRUE(box.settle(500));
    ASSERT_EQ(box.count("pane"), 1200U);
    box.place("empty", {160, 103, 4, 97}).run(200);
    EXPECT_EQ(box.count("pane", {0, 100, 80, 3}), 0);
}

TEST(Bending, ABrokenBridgeFallsInPiecesOrCrumblesIfNothingDetaches) {
    for (const bool detach : {true, false}) {
        Box box(WorldDef{.bounds = Rect{0, 0, 80, 200}, .detach = detach}, withPane());
        box.place("pane", {0, 100, 80, 4}).place("water", {0, 30, 80, 70});
        ASSERT_TRUE(box.settle(3000));
        EXPECT_EQ(box.world.bodies().size(), detach ? 2U : 0U);
        EXPECT_NEAR(static_cast<double>(box.count("shards")), detach ? 32 : 320, detach ? 8 : 0);
        EXPECT_EQ(box.count("pane", {0, 0, 80, 106}), 0);
    }
}

TEST(Bending, ABodyWeighsAsMuchAsBeamTheoryGives) {
    // At midspan, a point load breaks 40 × 2 cells of pane from about 2500 × 2² / 9 = 1100.
    const auto breaks = [](int height, int sand) {
        Box box(40, 200, withPane());
        box.place("pane", {0, 100, 40, 2}).place("sand", {0, 100 - sand, 40, sand});
        box.add("iron", Rect{17, 100 - sand - height, 6, height});
        return box.run(100).count("shards") > 0;
    };
    EXPECT_FALSE(breaks(21, 0));
    EXPECT_TRUE(breaks(26, 0));
    EXPECT_FALSE(breaks(10, 4));
    EXPECT_TRUE(breaks(22, 4));
}

TEST(Bending, LevelsStandAsDrawn) {
    Box box(900, 300);
    box.place("glass", {0, 50, 800, 1})
        .place("ice", {850, 0, 1, 300})
        .place("sand", {10, 49, 1, 1});
    box.place("wood", {100, 200, 200, 1}).place("sand", {150, 180, 100, 20});
    ASSERT_TRUE(box.settle(1000));
    EXPECT_EQ(box.count("glass") + box.count("ice") + box.count("wood"), 1300U);

    forSeeds(5, [](std::uint64_t seed) {
        Box cave = randomCave(seed, {"empty"}, "stone");
        const std::vector<MaterialId> drawn = cave.cells();
        ASSERT_EQ(cave.run(20).cells(), drawn);
    });
}

}  // namespace
}  // namespace scree::test
