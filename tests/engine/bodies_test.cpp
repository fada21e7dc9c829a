// How bodies move, float, rest on powder and hang from joints.
#include <cmath>
#include <numbers>

#include <gmock/gmock.h>

#include "base/vec2.hpp"
#include "engine/worlds.hpp"

namespace scree::test {
namespace {

using ::testing::HasSubstr;

constexpr double kGravity = WorldDef{}.gravity;

Box weightless(int width, int height) {
    return Box(WorldDef{.bounds = Rect{0, 0, width, height}, .gravity = 0});
}

TEST(Bodies, MassAndCentreComeFromThePixels) {
    Box box = weightless(64, 64);
    const Stencil hammer{{10, 10, 3, 1}, {box.id("wood"), box.id("wood"), box.id("iron")}};
    const BodyId id = box.add("empty", hammer);
    EXPECT_DOUBLE_EQ(box.body(id).mass, 9.07);
    EXPECT_NEAR(box.body(id).position.x, (0.6 * 10.5 + 0.6 * 11.5 + 7.87 * 12.5) / 9.07, 1e-4);

    // A 12 × 6 block has an inertia of mass × (12² + 6²) / 12.
    const BodyId block = box.add("wood", Rect{30, 30, 12, 6});
    ASSERT_TRUE(box.world.applyImpulse(block, {0, 43.2}, Vec2{41, 33}));
    EXPECT_NEAR(box.body(block).velocity.y, 1, 1e-9);
    EXPECT_NEAR(box.body(block).spin, 5.0 / 15, 1e-9);
    ASSERT_TRUE(box.world.applyTorque(block, -43.2 * 5 * kTicksPerSecond));
    EXPECT_NEAR(box.body(block).spin, 0, 1e-9);
}

TEST(Bodies, AForceCanHoldOneUp) {
    Box box(64, 200);
    const BodyId id = box.add("iron", Rect{20, 20, 8, 8});
    for (int tick = 0; tick < 100; ++tick) {
        ASSERT_TRUE(box.world.applyForce(id, {0, -box.body(id).mass * kGravity}));
        box.run(1);
    }
    EXPECT_NEAR(box.body(id).position.y, 24, 0.01);
    EXPECT_NEAR(box.run(30).body(id).position.y, 24 + kGravity / 8, 1.5);
}

TEST(Bodies, ArtTurnsWithTheBody) {
    Box box = weightless(32, 32);
    Stencil flag{
        {10, 10, 10, 10}, std::vector(100, box.id("wood")), std::vector(100, Color{1, 2, 3})};
    flag.art[0] = {200, 0, 0};
    box.add("empty", flag, {.angle = std::numbers::pi / 2});
    std::array<Color, 10> top;
    ASSERT_TRUE(box.world.render({10, 10, 10, 1}, top));
    EXPECT_EQ(top.front(), (Color{1, 2, 3}));
    EXPECT_EQ(top.back(), (Color{200, 0, 0}));
}

TEST(Bodies, AStackStandsAndSleepsAndWakesWhenItsBaseGoes) {
    Box box(100, 200);
    std::vector<BodyId> stack;
    for (int level = 1; level <= 8; ++level)
        stack.push_back(box.add("wood", Rect{56, 200 - 12 * level, 16, 12}));
    ASSERT_TRUE(box.settle(300));
    EXPECT_NEAR(box.body(stack.back()).position.x, 64, 0.5);
    EXPECT_NEAR(box.body(stack.back()).position.y, 110, 1.5);
    EXPECT_FALSE(box.body(stack.back()).awake);

    ASSERT_TRUE(box.world.removeBody(stack.front()));
    ASSERT_TRUE(box.settle(600));
    EXPECT_NEAR(box.body(stack.back()).position.y, 122, 1.5);
    EXPECT_EQ(box.count("wood"), 7U * 16 * 12);
}

TEST(Bodies, AThrownOneKnocksASleeperAway) {
    Box box = weightless(300, 64);
    const BodyId target = box.add("wood", Rect{150, 27, 10, 10});
    ASSERT_TRUE(box.settle(100));
    const BodyId shot = box.add("wood", Rect{10, 27, 10, 10}, {.velocity = {900, 0}});
    box.run(12);
    EXPECT_NEAR(box.body(shot).velocity.x + box.body(target).velocity.x, 900, 1);
    EXPECT_GT(box.body(target).position.x, box.body(shot).position.x + 9);
}

TEST(Bodies, IceSlidesOverChunkSeamsWithoutCatching) {
    for (const int floor : {64, 70}) {
        Box box(1000, 100);
        box.place("ice", {0, floor, 1000, 5});
        const BodyId id = box.add("ice", Rect{4, floor - 6, 14, 6}, {.velocity = {200, 0}});
        const BodyState end = box.run(180).body(id);
        EXPECT_NEAR(end.velocity.x, 200 - 0.03 * kGravity * 3, 2);
        EXPECT_NEAR(end.angle, 0, 0.02);
    }
}

TEST(Bodies, MoveAlikeAtTheOriginAndFarFromIt) {
    Box box{WorldDef{}};
    std::vector<BodyId> ids;
    const std::array offsets = {0, 1 << 20, -(1 << 28)};
    for (const int at : offsets) {
        box.place("wall", {at, at + 100, 200, 1});
        ids.push_back(
            box.add("iron", Rect{at + 50, at + 60, 20, 8}, {.angle = 0.3, .velocity = {30, 0}}));
    }
    ASSERT_TRUE(box.settle(400));
    for (std::size_t index = 0; index < ids.size(); ++index) {
        const Vec2 local =
            box.body(ids[index]).position - cornerOf({offsets[index], offsets[index]});
        EXPECT_NEAR(local.x, box.body(ids[0]).position.x, 0.05);
        EXPECT_NEAR(local.y, 96, 0.2);
    }
}

TEST(Bodies, OneMadeInsideRockStaysThereUntilItIsDugOut) {
    Box box(64, 200);
    box.place("stone", {0, 0, 64, 200});
    const BodyId id = box.add("iron", Rect{20, 20, 10, 10});
    ASSERT_TRUE(box.settle(100));
    EXPECT_EQ(box.body(id).position.y, 25);
    ASSERT_TRUE(box.world.place({box.hollow("empty", {10, 10, 30, 100}, {10, 10, 10, 10})}));
    ASSERT_TRUE(box.settle(500));
    EXPECT_EQ(box.count("iron"), 100U);
}

TEST(Bodies, ALiftCarriesACrateAndSand) {
    Box box(100, 200);
    const BodyId lift = box.add("iron", Rect{10, 180, 80, 4}, {.kinematic = true});
    const BodyId crate = box.add("wood", Rect{14, 170, 10, 10});
    ASSERT_TRUE(box.place("sand", {50, 170, 16, 10}).settle(500));
    ASSERT_TRUE(box.world.setVelocity(lift, {0, -30}, 0));
    box.run(200);
    ASSERT_TRUE(box.world.setVelocity(lift, {}, 0));
    ASSERT_TRUE(box.settle(500));
    EXPECT_NEAR(box.body(lift).position.y, 82, 0.01);
    EXPECT_NEAR(box.body(crate).position.y, 75, 0.5);
    EXPECT_EQ(box.count("sand", {0, 0, 100, 80}), 160);
}

TEST(Bodies, SleepersFallWhenALiftDropsAway) {
    Box box(100, 300);
    const BodyId lift = box.add("iron", Rect{20, 100, 60, 6}, {.kinematic = true});
    box.add("wood", Rect{40, 90, 10, 10});
    const BodyId top = box.add("wood", Rect{40, 80, 10, 10});
    ASSERT_TRUE(box.settle(200));
    ASSERT_TRUE(box.world.setVelocity(lift, {0, 200}, 0));
    ASSERT_TRUE(box.run(30).world.setVelocity(lift, {}, 0));
    ASSERT_TRUE(box.settle(1000));
    EXPECT_NEAR(box.body(top).position.y, 185, 1);
}

TEST(Bodies, AChippedRotorKeepsItsPivot) {
    Box box(200, 200);
    const BodyId rotor = box.add("iron", Rect{70, 97, 60, 6}, {.spin = 3, .kinematic = true});
    box.place("empty", {70, 90, 8, 20}).run(100);
    EXPECT_EQ(box.body(rotor).position, (Vec2{100, 100}));
    EXPECT_EQ(box.body(rotor).cells, 312);
}

TEST(Bodies, OneSqueezedThroughTheEdgeStaysInTheWorld) {
    constexpr int kFar = 1000000;
    Box box(WorldDef{.bounds = Rect{kFar, kFar, 100, 100}});
    const BodyId chip = box.add("wood", Rect{kFar + 50, kFar + 98, 2, 2});
    box.add("iron", Rect{kFar + 20, kFar + 30, 60, 60}, {.velocity = {0, 600}, .kinematic = true});
    EXPECT_LT(box.run(30).body(chip).position.y, kFar + 120);
    EXPECT_EQ(decodeSave(encodeSave(box.world))->hash(), box.world.hash());
}

TEST(Bodies, AHeavyBlockRestsOnALightCrateAndAPlugSlidesDownItsShaft) {
    Box box(200, 200);
    box.place("wall", {120, 0, 80, 200}).place("empty", {140, 0, 40, 200});
    box.add("wood", Rect{52, 184, 16, 16});
    const BodyId block = box.add("iron", Rect{30, 84, 60, 60});
    const BodyId plug = box.add("iron", Rect{140, 100, 40, 6});
    ASSERT_TRUE(box.settle(500));
    EXPECT_NEAR(box.body(block).position.y, 154, 0.5);
    EXPECT_NEAR(box.body(plug).position.y, 197, 0.1);
}

TEST(Bodies, ARopeCannotPullOneOutOfTheWorld) {
    Box box(160, 120);
    const BodyId crate = box.add("wood", Rect{70, 110, 10, 10});
    const JointId rope =
        box.join({.kind = JointKind::Rope, .first = crate, .at = {75, -40}, .length = 20});
    for (int tick = 0; tick < 200; ++tick) ASSERT_GT(box.run(1).body(crate).position.y, 0);
    EXPECT_FALSE(box.world.hasJoint(rope));
    EXPECT_TRUE(box.settle(1000));
    EXPECT_NEAR(box.body(crate).position.y, 115, 0.5);
}

TEST(Bodies, TakeBackTheirOwnVelocityAtTopSpeed) {
    Box box(WorldDef{});
    const BodyId id = box.add("iron", Rect{0, 0, 8, 8}, {.velocity = {300, 900}});
    for (int tick = 0; tick < 100; ++tick)
        ASSERT_TRUE(box.world.setVelocity(id, box.run(1).body(id).velocity, 1));
    EXPECT_NEAR(length(box.body(id).velocity), kMaxBodySpeed, 1e-6);
}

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
        Box box(240, 200);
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

TEST(Floating, ABodyThatSinksDeepDownLeavesTheSurfaceLevel) {
    Box box(240, 200);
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
                  .breaksAbove = strength * kGravity});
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

TEST(Joints, AMotorTurnsAtItsSpeedUnlessItIsTooWeak) {
    Box box(200, 200);
    const BodyId arm = box.add("iron", Rect{100, 98, 40, 4});
    const double holding = box.body(arm).mass * kGravity * 20;
    const JointId hinge = box.join({.first = arm, .at = {100, 100}, .motor = {-1, 2 * holding}});
    EXPECT_NEAR(box.run(60).body(arm).angle, -1, 0.05);
    ASSERT_TRUE(box.world.setMotor(hinge, {-1, holding / 2}));
    ASSERT_TRUE(box.settle(3000));
    EXPECT_GT(std::sin(box.body(arm).angle), 0.8);
}

TEST(Joints, ARopeIsSlackUntilItsLengthAndAPendulumComesToRest) {
    Box box(200, 200);
    const BodyId bob = box.add("iron", Disc{130, 30, 4});
    box.join({.kind = JointKind::Rope, .first = bob, .at = {100, 20}, .length = 80});
    EXPECT_NEAR(box.run(20).body(bob).position.x, 130.5, 0.01);
    ASSERT_TRUE(box.settle(4000));
    EXPECT_NEAR(box.body(bob).position.x, 100, 1);
    EXPECT_NEAR(box.body(bob).position.y, 100, 0.2);
}

TEST(Joints, RopesThatAreFarTooShortReelABodyIn) {
    Box box(200, 400);
    const BodyId lift = box.add("wood", Rect{80, 380, 40, 6});
    for (const double x : {85.0, 95.0, 105.0, 115.0})
        box.join({JointKind::Rope, lift, {}, {x, 20}, Vec2{x, 383}, 30});
    EXPECT_LT(box.run(60).body(lift).position.y, 51);
    EXPECT_EQ(box.world.joints().size(), 4U);
}

TEST(Joints, ATangleThatCannotBeSolvedSnapsAndDoesNotHangInTheAir) {
    Box box(1024, 512);
    std::vector<BodyId> bodies;
    for (int index = 0; index < 12; ++index) {
        const Rect rect{10 + index * 40, 20 + index * 137 % 400, 4 + index % 2 * 8, 4};
        const BodyId body = box.add(index % 2 == 0 ? "pumice" : "iron", rect);
        for (const BodyId other : bodies)
            box.join({JointKind::Weld, body, other, box.body(body).position});
        box.join({.kind = JointKind::Rope,
                  .first = body,
                  .at = {1000.0 - index * 40, 500},
                  .length = 1});
        bodies.push_back(body);
    }
    const std::size_t joints = box.world.joints().size();
    std::size_t snapped = 0;
    int stuckTicks = 0;
    for (int tick = 0; tick < 200; ++tick) {
        snapped +=
            std::ranges::count(box.run(1).world.events(), EventKind::JointBroken, &Event::kind);
        const BodyState state = box.body(bodies[0]);
        if (state.awake && state.velocity == Vec2{} && state.spin == 0) ++stuckTicks;
    }
    EXPECT_GT(snapped, 0U);
    EXPECT_EQ(box.world.joints().size(), joints - snapped);
    EXPECT_LT(stuckTicks, 100);
}

TEST(Joints, AWeldHoldsThroughManyTurns) {
    Box box = weightless(200, 200);
    const BodyId first = box.add("wood", Rect{80, 95, 20, 10}, {.angle = 3.1});
    const BodyId second = box.add("wood", Rect{100, 95, 20, 10});
    box.join({JointKind::Weld, first, second, {100, 100}});
    box.join({.first = first, .at = {100, 100}, .motor = {6, kMaxForce}});
    box.run(300);
    EXPECT_NEAR(box.body(second).angle, 30, 0.5);
    EXPECT_NEAR(box.body(first).angle - box.body(second).angle, 3.1, 0.02);
}

TEST(Joints, AWeldHoldsAtTheEndOfALongArm) {
    Box box(1000, 400);
    const BodyId chip = box.add("wood", Rect{100, 100, 2, 2});
    box.join({JointKind::Weld, chip, {}, {900, 300}});
    ASSERT_TRUE(box.settle(200));
    EXPECT_LT(length(box.body(chip).position - Vec2{101, 101}), 0.1);
}

TEST(Joints, ALightChainBearsAHeavyWeight) {
    Box box(100, 200);
    std::optional<BodyId> above;
    for (int y = 10; y <= 90; y += 8) {
        const BodyId link =
            y < 90 ? box.add("wood", Rect{49, y, 3, 8}) : box.add("iron", Rect{35, y, 31, 30});
        box.join({JointKind::Hinge, link, above, {50.5, static_cast<double>(y)}});
        above = link;
    }
    EXPECT_NEAR(box.run(30).body(*above).position.y, 105, 2);
}

TEST(Angles, TheSeriesMatchesTheLibrary) {
    for (int step = -500; step <= 500; ++step) {
        const double angle = step * 0.173;
        EXPECT_NEAR(direction(angle).x, std::cos(angle), 1e-13);
        EXPECT_NEAR(direction(angle).y, std::sin(angle), 1e-13);
    }
}

TEST(BodyCalls, BadOnesAreRefusedAndChangeNothing) {
    Box box(2000, 100);
    const MaterialId wood = box.id("wood");
    const BodyId gone = box.add("wood", Rect{0, 0, 5, 5});
    const BodyId live = box.add("wood", Rect{20, 0, 5, 5});
    const BodyId later = box.add("wood", Rect{40, 0, 5, 5}, {.tick = 9});
    const JointId lost = box.join({JointKind::Hinge, live, gone, {10, 2}});
    const JointId weld = box.join({JointKind::Weld, live, {}, {22, 2}});
    World& world = box.world;
    ASSERT_TRUE(world.removeBody(gone));
    const std::uint64_t before = world.hash();
    const auto refused = [](const auto& result, const char* words) {
        ASSERT_FALSE(result) << words;
        EXPECT_THAT(result.error().message, HasSubstr(words));
    };
    refused(world.addBody({Stencil{{0, 0, 1, 2}, {kEmpty, Stencil::kKeep}}}), "empty");
    refused(world.addBody({Rect{-9, 0, 5, 5}, wood}), "no cell inside");
    refused(world.addBody({Rect{0, 0, kMaxBodySide + 1, 1}, wood}), "limit is 1024");
    refused(world.addBody({Rect{0, 0, 5, 5}, box.id("sand")}), "'sand'");
    refused(world.addBody({.shape = Rect{0, 0, 5, 5}, .material = wood, .angle = NAN}), "angle");
    refused(world.setVelocity(live, {NAN, 0}, 0), "velocity");
    refused(world.applyImpulse(live, {0, INFINITY}), "impulse");
    refused(world.applyForce(live, {1, 0}, Vec2{NAN, 0}), "from the body");
    refused(world.applyTorque(live, NAN), "torque");
    refused(world.applyForce(gone, {1, 0}), "no longer exists");
    refused(world.body(later), "until tick 9");
    refused(world.removeBody(gone), "no longer exists");
    refused(world.addJoint({JointKind::Hinge, live, BodyId{99}}), "no body 99");
    refused(world.addJoint({JointKind::Hinge, live, live}), "itself");
    refused(world.addJoint({.first = live, .at = {NAN, 0}}), "at is");
    refused(world.removeJoint(lost), "no longer exists");
    refused(world.setMotor(weld, {1, 1}), "only a hinge");
    refused(world.explode({.radius = NAN}), "radius");
    refused(world.explode({.flame = wood}), "gas");
    EXPECT_EQ(world.hash(), before);
}

TEST(BodyCalls, AJointWaitsForItsBodyAndEitherCanBeCalledOff) {
    Box box(100, 100);
    const BodyId kept = box.add("wood", Rect{10, 10, 5, 5}, {.tick = 5});
    const BodyId dropped = box.add("wood", Rect{40, 10, 5, 5}, {.tick = 5});
    const JointId holds = box.join({JointKind::Weld, kept, {}, {12, 12}});
    const JointId orphan = box.join({JointKind::Weld, dropped, {}, {42, 12}});
    ASSERT_TRUE(box.world.removeBody(dropped));
    EXPECT_FALSE(box.world.hasJoint(holds));
    ASSERT_TRUE(box.settle(200));
    EXPECT_TRUE(box.world.hasJoint(holds));
    EXPECT_FALSE(box.world.hasJoint(orphan));
    EXPECT_EQ(box.count("wood", {10, 10, 5, 5}), 25);
    EXPECT_EQ(box.count("wood"), 25U);
}

}  // namespace
}  // namespace scree::test
