#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

#include <fmt/format.h>
#include <gtest/gtest.h>

#include "engine/worlds.hpp"

namespace scree::test {
namespace {

int depthOfGrain(double gravity, int ticks) {
    Box box(WorldDef{.bounds = Rect{0, 0, 1, 1000}, .gravity = gravity});
    const std::vector<MaterialId> cells = box.place("sand", {0, 0, 1, 1}).run(ticks).cells();
    return static_cast<int>(std::ranges::find(cells, box.id("sand")) - cells.begin());
}

TEST(Falling, AGrainAcceleratesToFourCellsATick) {
    EXPECT_LT(depthOfGrain(300, 10), 12);
    EXPECT_GT(depthOfGrain(300, 30) - depthOfGrain(300, 20), 20);
    EXPECT_NEAR(depthOfGrain(300, 200) - depthOfGrain(300, 100), 400, 8);
}

TEST(Falling, FollowsGravity) {
    EXPECT_EQ(depthOfGrain(0, 100), 0);
    EXPECT_NEAR(depthOfGrain(30, 120), 60, 10);
}

TEST(Falling, AFastGrainStopsOnAOneCellFloor) {
    for (int floor = 250; floor < 262; ++floor) {
        Box box(1, 300);
        ASSERT_TRUE(box.place("sand", {0, 0, 1, 1}).place("wall", {0, floor, 1, 1}).settle(200));
        EXPECT_EQ(box.count("sand", {0, floor - 1, 1, 1}), 1);
    }
}

TEST(Falling, ABlockStaysWholeAcrossChunkBorders) {
    Box box(200, 400);
    const std::vector<int> heights = box.place("sand", {50, 10, 90, 70}).run(60).heights("sand");
    EXPECT_EQ(std::ranges::count(heights, 70), 90);
    const int top = 10 + depthOfGrain(300, 60);
    EXPECT_EQ(box.count("sand", {50, top, 90, 70}), 90 * 70);
}

TEST(Powders, PileAtTheirOwnSlope) {
    for (const int degrees : {20, 34, 45, 58}) {
        Box box(300, 120, builtinsWith(fmt::format("[materials.sand]\nslope = {}", degrees)));
        ASSERT_TRUE(box.world.addSource({{149, 0, 2, 1}, box.id("sand"), 100, 3000}));
        ASSERT_TRUE(box.settle(6000));
        // The stream blunts the peak, so this measures the flanks.
        const std::vector<int> heights = box.heights("sand");
        const int rise = std::ranges::max(heights) * 3 / 5;
        const auto widthAt = [&](int level) {
            return static_cast<double>(
                std::ranges::count_if(heights, [&](int each) { return each > level; }));
        };
        const double run = (widthAt(rise / 3) - widthAt(rise / 3 + rise)) / 2;
        EXPECT_NEAR(std::atan(rise / run) * 180 / std::numbers::pi, degrees, 4);
    }
}

TEST(Powders, SinkOrFloatByDensity) {
    Box box(20, 60);
    box.place("sand", {0, 20, 20, 5}).place("water", {0, 25, 20, 30}).place("ash", {0, 55, 20, 5});
    ASSERT_TRUE(box.place("wall", {10, 0, 1, 60}).place("water", {0, 55, 10, 5}).settle(3000));
    EXPECT_GE(box.count("sand", {0, 55, 10, 5}), 45);
    EXPECT_LT(box.count("ash", {11, 55, 9, 5}), 10);
}

TEST(Liquids, SpreadMoreSlowlyWhenViscous) {
    const auto wetColumns = [](const char* name) {
        Box box(400, 40);
        const std::vector<int> heights = box.place(name, {190, 10, 20, 30}).run(40).heights(name);
        return std::ranges::count_if(heights, [](int height) { return height > 0; });
    };
    EXPECT_GT(wetColumns("water"), wetColumns("lava") + 10);
    EXPECT_GT(wetColumns("lava"), wetColumns("mud"));
}

TEST(Liquids, SideBySideEndInLayers) {
    Box box(30, 40);
    ASSERT_TRUE(box.place("oil", {0, 20, 15, 20}).place("water", {15, 20, 15, 20}).settle(3000));
    EXPECT_EQ(box.count("water", {0, 31, 30, 9}), 270);
    EXPECT_EQ(box.count("oil", {0, 20, 30, 9}), 270);
}

TEST(Gases, RiseSpreadUnderARoofAndSleep) {
    Box box(100, 100);
    ASSERT_TRUE(box.place("methane", {45, 80, 10, 20}).settle(2000));
    EXPECT_EQ(box.count("methane", {0, 0, 100, 5}), 200);
}

TEST(Gases, BubbleUpThroughALakeOneCellAtATime) {
    Box box(20, 100);
    box.place("water", {0, 20, 20, 80}).place("methane", {10, 99, 1, 1}).run(40);
    EXPECT_EQ(box.count("methane", {0, 59, 20, 30}), 1);
    EXPECT_EQ(box.run(200).count("methane", {0, 0, 20, 1}), 1);
}

TEST(Walls, NothingCrossesASlantedOneInEitherDirection) {
    for (const bool mirrored : {false, true}) {
        Box box(130, 130);
        const auto column = [&](int x, int width) { return mirrored ? 130 - x - width : x; };
        for (int step = 0; step < 130; ++step) box.place("wall", {column(step, 1), step, 1, 1});
        box.place("water", {column(60, 30), 0, 30, 40}).place("sand", {column(90, 30), 0, 30, 60});
        box.place("methane", {column(0, 40), 80, 40, 40}).run(600);
        for (int y = 1; y < 129; ++y) {
            const Rect under{column(0, y), y, y, 1};
            EXPECT_EQ(box.count("water", under) + box.count("sand", under), 0);
            EXPECT_EQ(box.count("methane", {column(y, 130 - y), y, 130 - y, 1}), 0);
        }
    }
}

TEST(Symmetry, NeitherASideNorAChunkBorderPullsAPlumeOrAPile) {
    for (const char* name : {"sand", "water", "methane"}) {
        double offset = 0;
        for (std::uint64_t seed = 0; seed < 12; ++seed) {
            Box box(WorldDef{.bounds = Rect{-45, 0, 200, 100}, .seed = seed});
            const std::vector<int> heights =
                box.place(name, {50, 35, 10, 50}).run(120).heights(name);
            for (int x = 0; x < 200; ++x) offset += (x - 99.5) * heights[x] / 500 / 12;
        }
        // The flow's tiles do not lie evenly about it.
        EXPECT_NEAR(offset, 0, 1) << name;
    }
}

}  // namespace
}  // namespace scree::test
