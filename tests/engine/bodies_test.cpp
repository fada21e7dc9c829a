// How bodies move and collide, and the calls that make them.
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

/// A body that rests on the ground is not swept against it, but one that is struck must be.
TEST(Bodies, AThinFloorHoldsPlanksThatAreStruckAsTheyRest) {
    constexpr int kFloor = 200;
    for (int speed = 300; speed <= 900; speed += 200) {
        for (int x = 40; x <= 50; ++x) {
            Box box(WorldDef{.bounds = Rect{0, 0, 100, 300}}, withoutReactions());
            box.place("wall", {0, kFloor, 100, 1});
            box.add("wood", Rect{30, kFloor - 3, 20, 3});
            box.add("wood", Rect{51, kFloor - 3, 20, 3});
            box.run(5).add("iron", Rect{x, 150 + x % 7, 10, 10}, {.velocity = {0, 1.0 * speed}});
            box.run(30);
            EXPECT_EQ(box.count("empty", {0, kFloor + 1, 100, 99}), 100 * 99) << speed << " " << x;
        }
    }
}

TEST(Bodies, FeelLiquidThatComesWhereThereWasOnlyAir) {
    Box box(64, 64);
    const BodyId id = box.add("wood", Rect{26, 40, 12, 12});
    ASSERT_TRUE(box.settle(200));
    box.place("water", {0, 4, 20, 60}).place("water", {44, 4, 20, 60}).run(600);
    EXPECT_LT(box.body(id).position.y, 32);
}

TEST(Bodies, IceSlidesOverChunkSeamsWithoutCatching) {
    for (const int floor : {64, 70}) {
        Box box(1000, 100);
        box.place("ice", {0, floor, 1000, 100 - floor});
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
    box.join({.kind = JointKind::Rope, .first = crate, .at = {75, -40}, .length = 20});
    for (int tick = 0; tick < 200; ++tick) ASSERT_GT(box.run(1).body(crate).position.y, 0);
    EXPECT_TRUE(box.settle(1000));
    EXPECT_NEAR(box.body(crate).position.y, 5, 0.5);
}

TEST(Bodies, TakeBackTheirOwnVelocityAtTopSpeed) {
    Box box(WorldDef{});
    const BodyId id = box.add("iron", Rect{0, 0, 8, 8}, {.velocity = {300, 900}});
    for (int tick = 0; tick < 100; ++tick)
        ASSERT_TRUE(box.world.setVelocity(id, box.run(1).body(id).velocity, 1));
    EXPECT_NEAR(length(box.body(id).velocity), kMaxBodySpeed, 1e-6);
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
