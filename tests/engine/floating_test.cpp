// How bodies float in liquid, and rest on powder or carry it.
#include <cmath>

#include <gmock/gmock.h>

#include "base/vec2.hpp"
#include "engine/worlds.hpp"

namespace scree::test {
namespace {

TEST(Carrying, APlatformTakesItsHeapAlong) {
    Box box(300, 100);
    const BodyId platform = box.add("iron", Rect{10, 60, 60, 4}, {.kinematic = true});
    ASSERT_TRUE(box.place("sand", {32, 50, 16, 10}).settle(500));
    ASSERT_TRUE(box.world.setVelocity(platform, {30, 0}, 0));
    EXPECT_EQ(box.run(300).count("sand", {160, 0, 60, 60}), 160);
}

TEST(Carrying, AClosedBoxFallsWithItsLoadAndKeepsItIn) {
    for (const auto& [load, depth] : {std::pair("sand", 32), std::pair("water", 16)}) {
        Box box(200, 160);
        const BodyId id = box.add("empty", box.hollow("iron", {40, 20, 40, 40}, {4, 4, 32, 32}),
                                  {.velocity = {30, 0}});
        ASSERT_TRUE(box.place(load, {44, 56 - depth, 32, depth}).settle(2000)) << load;
        const Point centre = cellUnder(box.body(id).position);
        EXPECT_NEAR(centre.y, 140, 1) << load;
        EXPECT_NEAR(box.count(load, {centre.x - 18, 122, 36, 36}), 32 * depth, 10) << load;
    }
}

TEST(Floating, ABodyNearlyAsDenseAsWaterStillReachesTheSurface) {
    Box box(100, 140, builtinsWith("[materials.wood]\ndensity = 980"));
    box.place("water", {0, 60, 100, 80});
    const BodyId id = box.add("wood", Rect{40, 90, 16, 16});
    ASSERT_TRUE(box.settle(4000));
    EXPECT_LT(box.body(id).position.y, 70);
}

TEST(Floating, DepthFollowsTheRatioOfDensities) {
    for (const auto& [liquid, density] :
         {std::pair("water", 1000.0), std::pair("oil", 800.0), std::pair("mud", 1500.0)}) {
        Box box(300, 120);
        box.place(liquid, {0, 60, 300, 60});
        const BodyId id = box.add("wood", Rect{110, 30, 80, 20});
        ASSERT_TRUE(box.settle(3000)) << liquid;
        const int surface = 120 - box.heights(liquid)[20];
        EXPECT_NEAR(box.body(id).position.y + 10 - surface, 20 * 600 / density, 1.5) << liquid;
        EXPECT_NEAR(box.body(id).angle, 0, 0.04) << liquid;
    }
}

TEST(Floating, WoodRisesFromTheBedAndFollowsAFallingLevel) {
    Box box(120, 160);
    box.place("water", {0, 60, 120, 100});
    const BodyId id = box.add("wood", Rect{40, 150, 40, 10});
    EXPECT_EQ(box.count("water", {0, 0, 120, 160}), 12000);
    ASSERT_TRUE(box.settle(3000));
    EXPECT_NEAR(box.body(id).position.y, 59, 2);
    ASSERT_TRUE(box.world.addDrain({{0, 159, 10, 1}, kEmpty, 300, 6000}));
    ASSERT_TRUE(box.settle(4000));
    EXPECT_NEAR(box.body(id).position.y, 109, 2);
}

TEST(Floating, AnIronHullStaysDryAndSinksDeeperWithCargo) {
    Box box(240, 160);
    box.place("water", {0, 90, 240, 70});
    const BodyId boat = box.add("empty", box.hollow("iron", {70, 50, 100, 40}, {1, 0, 98, 39}));
    ASSERT_TRUE(box.settle(3000));
    const double unladen = box.body(boat).position.y;
    const int middle = static_cast<int>(box.body(boat).position.x);
    EXPECT_EQ(box.count("water", {middle - 45, 0, 90, 96}), 0);

    // 480 more is 4.8 cells of draught, less the 2 by which the pool rises.
    ASSERT_TRUE(box.place("sand", {middle - 30, 85, 60, 5}).settle(3000));
    EXPECT_NEAR(box.body(boat).position.y - unladen, 2.8, 1.5);
}

TEST(Floating, ABoatOfWeldedPlanksStaysDry) {
    Box box(160, 120);
    box.place("water", {0, 60, 160, 60});
    const BodyId floor = box.add("wood", Rect{40, 45, 80, 4});
    for (const int x : {40, 117}) {
        const BodyId side = box.add("wood", Rect{x, 32, 3, 13});
        box.join({JointKind::Weld, floor, side, {x + 1.5, 45}});
    }
    box.add("stone", Rect{76, 37, 8, 8});
    ASSERT_TRUE(box.settle(3000));
    const Vec2 middle = box.body(floor).position;
    const Rect hold{static_cast<int>(middle.x) - 34, 0, 68, static_cast<int>(middle.y)};
    EXPECT_LT(box.count("water", hold), 20);
    EXPECT_EQ(box.count("water"), 160 * 60);
}

TEST(Floating, AHullFoundersWhereverItIsHoledButNotWhenItLosesAMast) {
    for (const Rect cut : {Rect{118, 85, 4, 30}, Rect{95, 85, 6, 30}, Rect{60, 66, 20, 2}}) {
        // With momentum the pool would slosh for most of a minute.
        Box box(WorldDef{.bounds = Rect{0, 0, 240, 200}, .momentum = false});
        box.place("water", {0, 90, 240, 110});
        box.add("empty", box.hollow("iron", {70, 40, 100, 50}, {1, 0, 98, 49}));
        ASSERT_TRUE(box.run(200).place("empty", cut).settle(6000));
        EXPECT_EQ(box.count("iron", {0, 0, 240, 110}) > 0, cut.height == 2) << cut.x;
    }
}

TEST(Floating, ARaftGoesWithACurrentAndStaysPutWithout) {
    Box box(300, 160);
    box.place("wall", {0, 100, 120, 60})
        .place("wall", {118, 40, 2, 60})
        .place("water", {0, 60, 118, 40});
    const BodyId raft = box.add("wood", Rect{40, 56, 28, 8});
    ASSERT_TRUE(box.settle(1000));
    EXPECT_NEAR(box.body(raft).position.x, 54, 3);
    EXPECT_GT(box.place("empty", {118, 40, 2, 60}).run(120).body(raft).position.x, 68);
}

TEST(Floating, WithoutMomentumABodyThatSinksDeepDownLeavesTheSurfaceLevel) {
    Box box(WorldDef{.bounds = Rect{0, 0, 240, 200}, .momentum = false});
    box.place("water", {0, 40, 240, 160}).add("iron", Rect{80, 70, 70, 3}, {.angle = 0.3});
    for (int round = 0; round < 10; ++round) {
        EXPECT_EQ(box.run(15).count("water", {0, 0, 240, 36}), 0) << round;
    }
}

TEST(Floating, ACupHoldsWaterAndWeighsMoreForIt) {
    const auto holds = [](double strength) {
        Box box(100, 200);
        const BodyId cup = box.add("empty", box.hollow("wood", {30, 60, 40, 30}, {2, 0, 36, 28}));
        box.place("water", {32, 68, 36, 20});
        box.join({.kind = JointKind::Weld,
                  .first = cup,
                  .at = {50, 89},
                  .breaksAbove = strength * WorldDef{}.gravity});
        return box.run(100).count("water", {32, 60, 36, 28}) == 720;
    };
    // The cup weighs 115.
    EXPECT_TRUE(holds(900));
    EXPECT_FALSE(holds(770));
}

TEST(Powder, StrayGrainsArePushedAsideAndAHardFallDigsIn) {
    Box box(200, 200);
    box.place("sand", {10, 199, 30, 1})
        .place("wall", {60, 150, 2, 50})
        .place("sand", {62, 150, 138, 50});
    const BodyId onGrains = box.add("wood", Rect{15, 185, 12, 12});
    const BodyId laid = box.add("stone", Rect{80, 138, 12, 12});
    const BodyId dropped = box.add("stone", Rect{150, 0, 12, 12});
    std::size_t thrown = 0;
    for (int tick = 0; tick < 100; ++tick)
        thrown = std::max(thrown, box.run(1).world.particleCount());
    ASSERT_TRUE(box.settle(1000));
    EXPECT_GT(thrown, 10U);
    EXPECT_NEAR(box.body(onGrains).position.y, 194, 0.5);
    EXPECT_NEAR(box.body(laid).position.y, 144, 1);
    EXPECT_NEAR(box.body(dropped).position.y, 154, 7);
    EXPECT_EQ(box.count("sand", {0, 0, 200, 200}), 30 + 138 * 50);
}

TEST(Powder, APileTopplesALoosePlankButNotABlock) {
    for (const int side : {-1, 1}) {
        const auto shifted = [&](std::string_view material, int width) {
            Box box(200, 100);
            box.place("sand", {side > 0 ? 0 : 140, 50, 60, 50});
            const BodyId id = box.add(material, Rect{side > 0 ? 60 : 140 - width, 45, width, 55});
            const double start = box.body(id).position.x;
            EXPECT_TRUE(box.settle(3000));
            return side * (box.body(id).position.x - start);
        };
        EXPECT_GT(shifted("wood", 2), 15);
        EXPECT_NEAR(shifted("stone", 30), 0, 1);
    }
}

TEST(Powder, ABuriedBodyStaysPutAndACrateFollowsSandThatDrains) {
    Box box(100, 200);
    box.place("sand", {0, 100, 100, 100});
    const BodyId buried = box.add("wood", Rect{10, 150, 14, 14}, {.angle = 0.5});
    ASSERT_TRUE(box.settle(1000));
    EXPECT_EQ(box.count("sand", {0, 0, 100, 200}), 10000);
    EXPECT_NEAR(box.body(buried).position.y, 157, 1);

    const BodyId crate = box.add("wood", Rect{70, 80, 10, 10});
    ASSERT_TRUE(box.settle(1000));
    ASSERT_TRUE(box.world.addDrain({{70, 199, 10, 1}, box.id("sand"), 300, 3000}));
    ASSERT_TRUE(box.settle(3000));
    EXPECT_GT(box.body(crate).position.y, 120);
}

}  // namespace
}  // namespace scree::test
