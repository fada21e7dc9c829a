// Reading the pressure in one cell. What a world remembers between readings must never show.
#include "engine/worlds.hpp"
#include "properties.hpp"

namespace scree::test {
namespace {

float surveyed(const World& world, Point cell) {
    float pressure = -1;
    EXPECT_TRUE(world.readPressures({cell.x, cell.y, 1, 1}, {&pressure, 1}));
    return pressure;
}

World copyOf(const World& world) {
    return *decodeSave(encodeSave(world));
}

TEST(Gauge, SeesEveryChangeToALongRoof) {
    for (const int rise : {0, 1}) {
        Box box(700, 200);
        box.place("water", {0, 20, 700, 180});
        for (int x = 10; x < 700; ++x) box.place("wall", {x, 0, 1, 100 + rise * x / 10});
        const auto expectHead = [&](float head) {
            for (const int x : {690, 650, 690}) EXPECT_EQ(box.world.pressureAt({x, 199}), head);
        };
        expectHead(180);
        const Snapshot open = box.world.snapshot();
        box.place("water", {0, 12, 10, 8});
        expectHead(188);
        // Sealed liquid takes its pressure from its own highest point.
        box.place("wall", {0, 0, 10, 70});
        expectHead(130);
        box.place("water", {300, 40, 5, 100});
        expectHead(160);
        ASSERT_TRUE(box.world.restore(open));
        expectHead(180);
    }
}

TEST(Gauge, AgreesWithASurveyUnderRaggedRoofs) {
    forSeeds(8, [](std::uint64_t seed) {
        Rolls rolls(seed);
        const auto below = [&](std::uint32_t bound) {
            return static_cast<int>(rolls.below(bound));
        };
        Box box(500, 200);
        box.place("water", {0, 20, 500, 180}).place("wall", {10, 0, 490, 30});
        for (int round = 0; round < 40; ++round) {
            box.place("wall", {10 + below(480), 20, 1 + below(40), below(150)});
            for (int query = 0; query < 5; ++query) {
                const Point cell{below(500), 170 + below(30)};
                ASSERT_EQ(box.world.pressureAt(cell), static_cast<float>(cell.y - 19));
                ASSERT_EQ(box.world.pressureAt(cell), surveyed(box.world, cell));
            }
        }
    });
}

TEST(Gauge, ReadsAsItWouldInAWorldThatWasNeverAsked) {
    forSeeds(8, [](std::uint64_t seed) {
        Rolls rolls(seed);
        Box box = randomCave(seed, {"water", "water", "oil", "sand", "gravel", "methane"});
        const Rect bounds = *box.world.def().bounds;
        std::vector<Point> cells(300);
        for (Point& cell : cells) {
            cell = {bounds.x + static_cast<int>(rolls.below(bounds.width)),
                    bounds.y + static_cast<int>(rolls.below(bounds.height))};
        }
        for (int round = 0; round < 30; ++round) {
            const World fresh = copyOf(box.run(3).world);
            std::vector<float> expected;
            expected.reserve(cells.size());
            for (const Point cell : cells) expected.push_back(fresh.pressureAt(cell));
            for (std::size_t index = cells.size(); index-- > 0;)
                ASSERT_EQ(box.world.pressureAt(cells[index]), expected[index]) << round;
        }
    });
}

TEST(Gauge, FeelsALoadFarAboveBeforeItIsWeighed) {
    Box box(400, 500);
    box.place("sand", {0, 100, 400, 400}).run(20);
    const Point deep{200, 499};
    EXPECT_NEAR(box.world.pressureAt(deep), 400 * 1.6, 1);
    box.place("sand", {0, 50, 400, 50});
    EXPECT_NEAR(box.world.pressureAt(deep), 450 * 1.6, 1);

    // This lies over other chunks than the cell's, so its weight has to spread sideways.
    const Point beside{195, 499};
    const float before = box.world.pressureAt(beside);
    const float unweighed = box.place("sand", {0, 0, 190, 50}).world.pressureAt(beside);
    EXPECT_GT(unweighed, before + 10);
    box.place("wall", {0, 300, 400, 1});
    EXPECT_NEAR(box.world.pressureAt(deep), 199 * 1.6, 1);
}

}  // namespace
}  // namespace scree::test
