// Powder with inertia, against theory and experiment.
#include <algorithm>
#include <cmath>
#include <numeric>

#include "engine/worlds.hpp"
#include "properties.hpp"

namespace scree::test {
namespace {

/// In cells/tick².
constexpr double kPerTickSquared = 300.0 / (kTicksPerSecond * kTicksPerSecond);

int toeOf(const Box& box) {
    const std::vector<int> heights = box.heights("sand");
    return static_cast<int>(std::ranges::find(heights, 0) - heights.begin());
}

double middleOfSand(const Box& box) {
    const std::vector<int> heights = box.heights("sand");
    double sum = 0;
    for (int x = 0; const int height : heights) sum += height * x++;
    return sum / static_cast<double>(box.count("sand"));
}

/// Fills the cells under a line of 45° from the top left corner, `drop` cells lower.
void placeSlope(Box& box, std::string_view name, int side, int drop) {
    for (int x = 0; x < side; ++x) box.place(name, {x, x + drop, 1, side - x});
}

TEST(Inertia, AColumnRunsOutAsLubeMeasuredWhereverItStands) {
    // Four times as high as wide, it runs out 4.8 widths, and stops at about 3.3 √(H / g).
    for (int shift = 0; shift < 4; ++shift) {
        Box box(250, 90 + shift);
        box.place("wall", {0, 0, 4 + shift, 90 + shift})
            .place("sand", {4 + shift, 10 + shift, 20, 80});
        const auto front = [&] {
            int x = 249;
            while (box.count("sand", {x, 88 + shift, 1, 1}) == 0) --x;
            return (x + 1 - 24 - shift) / 20.0;
        };
        box.run(static_cast<int>(4 * std::sqrt(80 / kPerTickSquared)));
        const double early = front();
        ASSERT_TRUE(box.settle(300));
        EXPECT_NEAR(front(), 4.8, 1.7) << shift;
        EXPECT_GT(early, 0.9 * front());
    }
}

TEST(Inertia, IsOffWithoutMomentum) {
    Box box(WorldDef{.bounds = Rect{0, 0, 250, 90}, .momentum = false});
    ASSERT_TRUE(box.place("sand", {0, 10, 20, 80}).settle(1000));
    EXPECT_LT(toeOf(box), 75);
}

/// A silo 96 wide, whose floor is at row `fill`.
Box silo(int neck, int fill) {
    Box box(96, fill + 30);
    box.place("sand", {0, 0, 96, fill}).place("wall", {0, fill, 96, 4});
    box.place("empty", {48 - neck / 2, fill, neck, 4});
    EXPECT_TRUE(box.world.addDrain({.rect = {0, fill + 24, 96, 6}, .rate = 1e5}));
    return box;
}

TEST(Inertia, AnHourglassObeysBeverlooWhateverItsFill) {
    const auto rate = [](int neck, int fill) {
        Box box = silo(neck, fill);
        const int early = box.run(40).count("sand", {0, 0, 96, fill});
        return (early - box.run(60).count("sand", {0, 0, 96, fill})) / 60.0;
    };
    EXPECT_NEAR(std::log2(rate(24, 120) / rate(12, 120)), 1.6, 0.3);
    EXPECT_LT(rate(1, 120), rate(4, 120));
    EXPECT_LT(rate(4, 120), rate(8, 120));
    EXPECT_NEAR(rate(16, 120) / (1.5 * std::sqrt(kPerTickSquared) * 64), 0.85, 0.25);
    EXPECT_NEAR(rate(16, 240) / rate(16, 120), 1, 0.2);
}

TEST(Inertia, ASiloEmptiesThroughAFunnel) {
    Box box = silo(12, 60);
    box.place("gravel", {0, 50, 10, 10}).run(150);
    const std::vector<int> heights = box.heights("sand");
    EXPECT_LT(heights[36], heights[14] - 6);
    EXPECT_GT(box.count("gravel", {0, 50, 10, 10}), 95);
}

TEST(Inertia, AnAvalancheGathersSpeed) {
    Box box(220, 240);
    for (int x = 10; x < 70; ++x) box.place("sand", {x, x, 1, 20});
    placeSlope(box, "wall", 220, 20);
    const double start = middleOfSand(box);
    const double halfway = middleOfSand(box.run(50)) - start;
    const double end = middleOfSand(box.run(50)) - start;
    // A block would slide 73 cells sideways: g (sin 45° − tan 33° cos 45°) t² / 2 √2.
    EXPECT_GT(end, 40);
    EXPECT_LT(end, 80);
    EXPECT_GT(end, 3 * halfway);
}

TEST(Inertia, GrainsKeepTheirSpeedOffALedge) {
    Box box(200, 160);
    box.place("wall", {0, 80, 30, 80}).place("sand", {0, 0, 24, 80}).run(50);
    // Had they dropped straight down, they would all be against the cliff.
    EXPECT_GT(box.count("sand", {42, 100, 158, 20}), box.count("sand", {30, 100, 12, 20}));
}

TEST(Inertia, AnAvalancheShovesACrate) {
    Box box(300, 120);
    box.place("sand", {0, 0, 40, 120});
    const BodyId crate = box.add("wood", Rect{80, 110, 10, 10});
    ASSERT_TRUE(box.settle(1500));
    EXPECT_GT(box.body(crate).position.x, 90);
    EXPECT_EQ(box.count("sand"), 4800U);
}

TEST(Inertia, ATrickleLeavesAHeapAsleep) {
    Box box(400, 140);
    for (int y = 20; y < 140; ++y)
        box.place("sand", {200 - (y - 20) * 5 / 3, y, (y - 20) * 10 / 3, 1});
    ASSERT_TRUE(box.settle(300));
    ASSERT_TRUE(box.world.addSource({{199, 0, 2, 1}, box.id("sand"), 30}));
    for (int tick = 0; tick < 20; ++tick)
        EXPECT_FALSE(box.run(10).world.velocityAt({200, 60}) != Vec2{});
}

TEST(Inertia, AClodLeavesAHeapAtItsSlopeStanding) {
    Box box(660, 230);
    for (int row = 0; row < 200; ++row)
        box.place("sand", {330 - row * 8 / 5, 30 + row, row * 16 / 5, 1});
    ASSERT_TRUE(box.settle(300));
    ASSERT_TRUE(box.place("sand", {380, 0, 8, 8}).settle(900));
    EXPECT_GT(std::ranges::max(box.heights("sand")), 195);
}

TEST(Inertia, ADroppedBlockSoonRestsOnAnyFloorUnderAnyGravity) {
    forSeeds(12, [](std::uint64_t seed) {
        const auto floor = static_cast<int>(148 + seed % 4);
        Box box(WorldDef{
            .bounds = Rect{0, 0, 260, 160}, .seed = seed, .gravity = seed % 3 == 0 ? 2000.0 : 300});
        box.place("wall", {0, floor, 260, 160 - floor}).place("sand", {115, 0, 40, 40});
        EXPECT_TRUE(box.settle(500));
        EXPECT_GT(std::ranges::max(box.heights("sand")), 14);
    });
}

/// A river that runs over a bed, and then into a deep lake.
Box river(std::string_view bed, double rate) {
    Box box(260, 90);
    box.place("wall", {0, 44, 100, 46}).place("wall", {250, 46, 4, 44});
    box.place("wall", {0, 32, 10, 12}).place("water", {100, 46, 150, 44});
    for (int x = 10; x < 100; ++x)
        box.place(bed, {x, 32 + (x - 10) * 2 / 15, 1, 12 - (x - 10) * 2 / 15});
    EXPECT_TRUE(box.world.addSource({{0, 16, 8, 14}, box.id("water"), rate}));
    EXPECT_TRUE(box.world.addDrain({.rect = {254, 50, 6, 40}, .rate = 1e5}));
    return box;
}

TEST(Erosion, ARiverCutsItsBedAndDropsItInALake) {
    Box box = river("sand", 500);
    const auto all = static_cast<int>(box.count("sand"));
    box.run(1200);
    EXPECT_LT(box.count("sand", {0, 0, 100, 90}), all / 2);
    EXPECT_GT(box.count("sand", {100, 0, 70, 90}), all / 2);
    EXPECT_LT(box.count("sand", {200, 0, 60, 90}), all / 20);
}

TEST(Erosion, SparesHeavyGrainsAndTheBedOfADeepLake) {
    const MaterialSet materials = builtinsWith("[materials.gravel]\ndensity = 19000");
    const auto left = [&](std::string_view bed) {
        Box box = river(bed, 500);
        EXPECT_TRUE(box.world.setMaterials(materials));
        box.place("silt", {190, 86, 60, 4}).run(400);
        EXPECT_GT(box.count("silt", {180, 84, 70, 6}), 230);
        return box.count(bed, {0, 0, 100, 90});
    };
    EXPECT_GT(left("gravel"), left("sand") + 100);
}

TEST(Inertia, ASaveInMidCollapseGoesOnAsTheWorldDoes) {
    Box box(200, 100);
    box.place("sand", {40, 10, 40, 90}).run(30);
    Box copy(*decodeSave(encodeSave(box.world)));
    EXPECT_EQ(copy.run(60).world.hash(), box.run(60).world.hash());
}

}  // namespace
}  // namespace scree::test
