// Levelling and flow rates.
#include <algorithm>
#include <numeric>

#include "engine/worlds.hpp"
#include "properties.hpp"

namespace scree::test {
namespace {

/// The topmost cell of a material in a column, or -1.
int surfaceAt(const Box& box, std::string_view name, int x) {
    const int height = box.world.def().bounds->height;
    for (int y = 0; y < height; ++y) {
        if (box.count(name, {x, y, 1, 1}) > 0) return y;
    }
    return -1;
}

/// Two arms, 20 wide, joined at the bottom by a pipe. Without momentum it levels, and does not
/// swing.
Box uTube(int pipe, std::string_view liquid = "water") {
    Box box(WorldDef{.bounds = Rect{0, 0, 150, 200}, .momentum = false});
    box.place("wall", {0, 0, 150, 200})
        .place("empty", {10, 0, 20, 190})
        .place("empty", {120, 0, 20, 190});
    box.place(liquid, {10, 190 - pipe, 130, pipe}).place(liquid, {10, 20, 20, 170});
    return box;
}

std::uint64_t ticksToRest(Box box) {
    EXPECT_TRUE(box.settle(20000));
    return box.world.tick();
}

TEST(Levelling, RandomCavesOfWaterOilAndSandComeToRestWithNothingLost) {
    forSeeds(25, [](std::uint64_t seed) {
        Box box = randomCave(seed, {"water", "water", "oil", "sand"});
        const std::vector<std::uint64_t> before = box.world.counts();
        ASSERT_TRUE(box.settle(12000));
        ASSERT_EQ(box.world.counts(), before);
        const std::vector<MaterialId> cells = box.cells();
        wakeEverything(box.world);
        ASSERT_EQ(box.run(20).cells(), cells);
    });
}

/// The largest difference in height between the open surfaces of one connected body of water.
int worstTilt(const Box& box) {
    const int width = box.world.def().bounds->width;
    std::vector<MaterialId> cells = box.cells();
    const MaterialId water = box.id("water");
    const MaterialId seen = Stencil::kKeep;
    int worst = 0;
    for (int start = 0; start < std::ssize(cells); ++start) {
        if (cells[start] != water) continue;
        // The scan meets a body's highest cell first. A cave's rim is rock, so no index runs out.
        cells[start] = seen;
        for (std::vector<int> open = {start}; !open.empty();) {
            const int cell = open.back();
            open.pop_back();
            for (const int next : {cell - 1, cell + 1, cell - width, cell + width}) {
                if (cells[next] == kEmpty)
                    worst = std::max(worst, next / width - start / width + 1);
                if (cells[next] != water) continue;
                cells[next] = seen;
                open.push_back(next);
            }
        }
    }
    return worst;
}

TEST(Levelling, WaterInRandomCavesEndsLevelWithinOneCell) {
    forSeeds(25, [](std::uint64_t seed) {
        Box box = randomCave(seed, {"water"});
        ASSERT_TRUE(box.settle(8000));
        ASSERT_LE(worstTilt(box), 1);
    });
}

TEST(Levelling, AUTubeLevelsFasterThroughAWiderPipeAndWhenThinner) {
    Box box = uTube(8);
    ASSERT_TRUE(box.settle(600));
    EXPECT_NEAR(surfaceAt(box, "water", 20), 101, 1);
    EXPECT_NEAR(surfaceAt(box, "water", 130), 101, 1);
    EXPECT_GT(ticksToRest(uTube(2)), 3 * box.world.tick());
    EXPECT_GT(ticksToRest(uTube(8, "mud")), 5 * box.world.tick());
}

TEST(Levelling, AnUprightPipeIsAThroatToo) {
    const auto ticksThrough = [](int pipe) {
        Box box = uTube(10);
        box.place("wall", {120, 150, 20, 30}).place("empty", {126, 150, pipe, 30});
        return ticksToRest(std::move(box));
    };
    EXPECT_GT(ticksThrough(2), 2 * ticksThrough(8));
}

TEST(Levelling, TwoPipesCarryMoreThanOne) {
    Box two = uTube(2);
    two.place("water", {30, 170, 90, 2});
    EXPECT_LT(ticksToRest(std::move(two)), ticksToRest(uTube(2)) * 2 / 3);
}

TEST(Levelling, OilBalancesWaterByDensityInASlantedTube) {
    Box box(300, 160);
    box.place("wall", {0, 0, 300, 160});
    for (int y = 0; y < 140; ++y) {
        box.place(y < 70 ? (y < 20 ? "empty" : "oil") : "water", {5 + y, y, 12, 1});
        box.place(y < 70 ? "empty" : "water", {283 - y, y, 12, 1});
    }
    ASSERT_TRUE(box.settle(5000));
    int oilTop = 160;
    int waterTop = 160;
    for (int x = 0; x < 150; ++x) {
        if (const int y = surfaceAt(box, "oil", x); y >= 0) oilTop = std::min(oilTop, y);
        if (const int y = surfaceAt(box, "water", x + 150); y >= 0)
            waterTop = std::min(waterTop, y);
    }
    EXPECT_NEAR(waterTop - oilTop, 50 * 0.2, 2);
}

TEST(Levelling, SixtyRaggedLayersSortThemselves) {
    MaterialSet set;
    for (int layer = 0; layer < 60; ++layer) {
        set.materials.push_back(
            {.name = std::to_string(layer), .state = State::Liquid, .density = 500.0 + 50 * layer});
    }
    Box box(60, 130, set);
    for (int layer = 0; layer < 60; ++layer) {
        for (int x = 0; x < 60; x += 4)
            box.place(std::to_string(layer), {x, 5 + 2 * layer + (x * 7 + layer) % 3, 4, 130});
    }
    ASSERT_TRUE(box.settle(8000));
    EXPECT_EQ(box.count("59", {0, 128, 60, 2}), 120);
}

TEST(Outflow, AHoleFourTimesDeeperDrainsTwiceAsFastInAWallOrAFloor) {
    const auto drained = [](int depth, bool inFloor) {
        Box box(500, 500);
        box.place("wall", {0, 0, 402, 172}).place("empty", {0, 0, 400, 170});
        box.place("water", {0, 170 - depth, 400, depth});
        box.place("empty", inFloor ? Rect{200, 170, 4, 2} : Rect{400, 166, 2, 4}).run(150);
        return static_cast<double>(400 * depth - box.count("water", {0, 0, 400, 170}));
    };
    for (const bool inFloor : {false, true}) {
        EXPECT_NEAR(drained(160, inFloor) / drained(40, inFloor), 2, 0.5) << inFloor;
    }
}

TEST(Flow, ADamBreakTravelsClimbsTheFarWallAndEndsLevel) {
    Box box(400, 150);
    box.place("water", {0, 50, 100, 100}).run(40);
    EXPECT_GT(box.count("water", {160, 0, 240, 150}), 100);
    EXPECT_EQ(box.count("water", {300, 0, 100, 150}), 0);
    EXPECT_GT(box.run(120).heights("water").back(), 35);
    ASSERT_TRUE(box.settle(2000));
    EXPECT_EQ(box.heights("water"), std::vector<int>(400, 25));
}

TEST(Flow, PilesUpNeitherToTheLeftNorToTheRight) {
    Box box(401, 100);
    const std::vector<int> heights = box.place("water", {180, 20, 41, 80}).run(40).heights("water");
    const int left = std::accumulate(heights.begin(), heights.begin() + 200, 0);
    EXPECT_NEAR(left, std::accumulate(heights.begin() + 201, heights.end(), 0), 30);
}

TEST(Levelling, OneDropWakesLittleOfAWideLake) {
    Box box(4096, 100);
    ASSERT_TRUE(box.place("water", {0, 40, 4096, 60}).settle(40));
    box.place("water", {2000, 30, 1, 1});
    int mostAwake = 0;
    for (int tick = 0; tick < 80; ++tick)
        mostAwake = std::max(mostAwake, box.run(1).world.awakeChunks());
    EXPECT_LE(mostAwake, 4);
    EXPECT_TRUE(box.settle(200));
}

TEST(Levelling, ReachesFarBeyondItsFirstLook) {
    // A heap at one end of a long lake, and two basins that only a long pipe joins.
    Box lake(WorldDef{.bounds = Rect{0, 0, 5000, 40}, .momentum = false});
    ASSERT_TRUE(lake.place("water", {0, 20, 5000, 20}).settle(40));
    ASSERT_TRUE(lake.place("water", {0, 10, 500, 10}).settle(20000));
    EXPECT_EQ(lake.heights("water"), std::vector<int>(5000, 21));

    Box pipe(WorldDef{.bounds = Rect{0, 0, 3000, 60}, .momentum = false});
    ASSERT_TRUE(pipe.place("water", {0, 40, 3000, 20}).place("wall", {10, 0, 2980, 54}).settle(40));
    ASSERT_TRUE(pipe.place("water", {0, 10, 10, 30}).settle(3000));
    EXPECT_NEAR(surfaceAt(pipe, "water", 2995), 25, 1);
}

TEST(Levelling, CanBeSwitchedOff) {
    Box box(WorldDef{.bounds = Rect{0, 0, 150, 200}, .pressure = false});
    ASSERT_TRUE(box.world.place({Stencil{{0, 0, 150, 200}, uTube(8).cells()}}));
    ASSERT_TRUE(box.settle(500));
    EXPECT_EQ(surfaceAt(box, "water", 20), 20);
}

}  // namespace
}  // namespace scree::test
