// What a closed body holds moves with it.
#include <gmock/gmock.h>

#include "engine/worlds.hpp"
#include "geometry/components.hpp"

namespace scree::test {
namespace {

TEST(Contents, NeverHoldTheirVesselUp) {
    for (const std::string_view name : {"water", "sand"}) {
        Box box(200, 200);
        const BodyId jar =
            box.add("empty", box.hollow("iron", {20, 40, 40, 40}, {3, 0, 34, 37}), {.spin = 1});
        const BodyId lid = box.add("iron", Rect{20, 37, 40, 3});
        box.join({JointKind::Weld, lid, jar, {21, 40}});
        const BodyId chest =
            box.add("empty", box.hollow("iron", {120, 40, 46, 46}, {3, 3, 40, 40}));
        box.add("stone", Rect{140, 43, 5, 5});
        for (const Rect inside : {Rect{23, 40, 34, 37}, Rect{123, 43, 40, 40}})
            ASSERT_TRUE(
                box.world.place({.shape = inside, .material = box.id(name), .over = {kEmpty}}));
        ASSERT_TRUE(box.settle(4000)) << name;
        EXPECT_GT(box.body(jar).position.y, 170) << name;
        EXPECT_GT(box.body(chest).position.y, 170) << name;
    }
}

TEST(Contents, ASinkingBellKeepsItsGas) {
    Box box(120, 200, builtinsWith("[materials.mist]\nstate = 'gas'\ndensity = 0.7"));
    box.place("water", {0, 30, 120, 170}).place("empty", {40, 60, 40, 40});
    box.add("empty", box.hollow("iron", {40, 60, 40, 40}, {3, 3, 34, 37}),
            {.velocity = {0, 40}, .kinematic = true});
    box.place("mist", {43, 63, 34, 20}).place("water", {43, 83, 34, 17});
    EXPECT_EQ(box.run(90).count("mist", {43, 123, 34, 37}), 34 * 20);
}

TEST(Contents, ABoxThatIsMadeInALakeTakesInNoneOfTheWaterUnderItsWalls) {
    Box box(120, 120);
    box.place("water", {0, 30, 120, 90}).place("empty", {43, 63, 34, 34});
    box.add("empty", box.hollow("iron", {40, 60, 40, 40}, {3, 3, 34, 34}));
    EXPECT_EQ(box.count("water", {43, 63, 34, 34}), 0);
    EXPECT_EQ(box.world.particleCount(), 0U);
}

TEST(Contents, WaterSurgesForwardsInATankThatStopsAndLeansBackInOneThatSpeedsUp) {
    Box box(400, 60);
    const BodyId tank = box.add("empty", box.hollow("iron", {20, 10, 66, 40}, {3, 3, 60, 34}),
                                {.velocity = {60, 0}, .kinematic = true});
    const auto lean = [&] {
        const auto middle = static_cast<int>(std::lround(box.body(tank).position.x));
        return box.count("water", {middle, 0, 40, 60}) -
               box.count("water", {middle - 40, 0, 40, 60});
    };
    box.place("water", {23, 31, 60, 16}).run(30);
    EXPECT_NEAR(lean(), 0, 40);
    ASSERT_TRUE(box.world.setVelocity(tank, {}, 0));
    box.run(22);
    EXPECT_GT(lean(), 250);
    ASSERT_TRUE(box.settle(3000));
    // At a third of gravity the surface leans by 1 in 3, which puts 300 more cells in the rear
    // half.
    int sum = 0;
    for (int tick = 1; tick <= 100; ++tick) {
        ASSERT_TRUE(box.world.setVelocity(tank, {tick * 100.0 / kTicksPerSecond, 0}, 0));
        box.run(1);
        sum += lean();
    }
    EXPECT_NEAR(sum / 100.0, -300, 120);
    EXPECT_EQ(box.count("water"), 960U);
}

TEST(Contents, AThrownFlaskFliesAsFarAsAnEmptyOne) {
    const auto range = [](int depth) {
        Box box(600, 300);
        const BodyId flask = box.add("empty", box.hollow("wood", {20, 200, 24, 24}, {2, 2, 20, 20}),
                                     {.velocity = {250, -200}, .spin = 2});
        if (depth > 0) box.place("water", {22, 222 - depth, 20, depth});
        return box.run(80).body(flask).position.x;
    };
    EXPECT_NEAR(range(10), range(0), 20);
    EXPECT_NEAR(range(20), range(0), 20);
}

/// How many cells of a material lie in the open part of the world, which holds its first cell.
int countInTheOpen(const Box& box, std::string_view name) {
    const Rect bounds = box.world.def().bounds.value();
    const std::vector<MaterialId> cells = box.cells();
    Mask open{bounds.width, bounds.height};
    for (const MaterialId cell : cells)
        open.cells.push_back(cell == kEmpty || cell == box.id(name) ? 1 : 0);
    const Components parts = findComponents(open, Adjacency::Sides);
    int count = 0;
    for (std::size_t index = 0; index < cells.size(); ++index)
        count += cells[index] == box.id(name) && parts.ofCell[index] == 0 ? 1 : 0;
    return count;
}

constexpr Vec2 kThrow{250, -200};
constexpr Rect kInside{24, 204, 30, 30};

/// Returns its floor.
BodyId throwBoxOfPlanks(Box& box, int wall, double spin) {
    const auto [x, y, side, height] = kInside;
    const auto plank = [&](Rect rect) {
        return box.add("wood", rect, {.velocity = kThrow, .spin = spin});
    };
    const BodyId floor = plank({x - wall, y + side, side + 2 * wall, wall});
    const BodyId lid = plank({x - wall, y - wall, side + 2 * wall, wall});
    for (const int left : {x - wall, x + side}) {
        const BodyId upright = plank({left, y, wall, side});
        box.join({JointKind::Weld, upright, floor, {left + 0.5, 1.0 * (y + side)}});
        box.join({JointKind::Weld, upright, lid, {left + 0.5, 1.0 * y}});
    }
    return floor;
}

TEST(Contents, ABoxOfWeldedPlanksCarriesThemAndSpillsNoneAsItLands) {
    for (const auto& [name, wall, depth, spin] :
         {std::tuple("water", 1, 15, 5.0), std::tuple("water", 3, 30, 0.0),
          std::tuple("sand", 1, 30, 0.0), std::tuple("sand", 3, 15, 5.0)}) {
        SCOPED_TRACE(testing::Message() << name << " in walls of " << wall);
        Box empty(600, 300);
        const BodyId alone = throwBoxOfPlanks(empty, wall, spin);
        Box box(600, 300);
        const BodyId floor = throwBoxOfPlanks(box, wall, spin);
        box.place(name, {kInside.x, kInside.y + kInside.height - depth, kInside.width, depth});
        EXPECT_NEAR(box.run(80).body(floor).position.x, empty.run(80).body(alone).position.x, 5);
        ASSERT_TRUE(box.settle(2000));
        EXPECT_EQ(countInTheOpen(box, name), 0);
    }
}

TEST(Contents, AStoneInAFlaskDoesNotMakeThemBrakeIt) {
    const auto range = [](bool full) {
        Box box(600, 300);
        const BodyId flask = box.add("empty", box.hollow("wood", grow(kInside, 2), {2, 2, 30, 30}),
                                     {.velocity = kThrow});
        box.add("stone", Rect{34, 228, 6, 6}, {.velocity = kThrow});
        if (full) {
            EXPECT_TRUE(
                box.world.place({.shape = kInside, .material = box.id("water"), .over = {kEmpty}}));
        }
        return box.run(80).body(flask).position.x;
    };
    EXPECT_NEAR(range(true), range(false), 15);
}

TEST(Contents, ABellThatIsDroppedFromTheAirKeepsItsGas) {
    for (const int top : {110, 90, 30}) {
        Box box(140, 400, builtinsWith("[materials.mist]\nstate = 'gas'\ndensity = 0.7"));
        box.place("water", {0, 150, 140, 250});
        const BodyId bell = box.add("empty", box.hollow("iron", {50, top, 40, 40}, {3, 3, 34, 37}));
        box.place("mist", {53, top + 3, 34, 20});
        const Point middle = cellUnder(box.run(300).body(bell).position);
        ASSERT_GT(middle.y, 360) << top;
        // Once the bell is sealed on the floor, a cell or two may have to wait for room in it.
        const int held = box.count("mist", {middle.x - 18, middle.y - 16, 36, 42});
        EXPECT_EQ(held, box.count("mist", {0, 0, 140, 400})) << top;
        EXPECT_NEAR(held, 34 * 20, 2) << top;
        EXPECT_EQ(box.count("mist"), 34U * 20) << top;
    }
}

}  // namespace
}  // namespace scree::test
