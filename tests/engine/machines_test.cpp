// Round bodies, the joints of machines, bodies' settings, belts and pumps.
#include <cmath>
#include <numbers>

#include <gmock/gmock.h>

#include "base/vec2.hpp"
#include "engine/worlds.hpp"

namespace scree::test {
namespace {

constexpr double kUsualGravity = WorldDef{}.gravity;

MaterialSet withBelts() {
    return builtinsWith(
        "[materials]\nbelt = { inherits = 'wall', surface_speed = 30 }\n"
        "grass = { inherits = 'wall', passable = true }\nledge = { inherits = 'wall', platform = "
        "true }");
}

TEST(Balls, RollDownGentleSlopesAsCylindersDo) {
    for (const auto& [radius, degrees] :
         {std::pair(4, 5.0), std::pair(12, 5.0), std::pair(7, 15.0)}) {
        const Vec2 slope = direction(degrees * std::numbers::pi / 180);
        Box box(500, 200);
        for (int x = 0; x < 500; ++x)
            box.place("wall", {x, 40 + static_cast<int>(x * slope.y / slope.x), 1, 200});
        const BodyId ball =
            box.add("stone", Disc{30, 39 + static_cast<int>(30 * slope.y) - radius, radius});
        const double ideal = 2.0 / 3 * kUsualGravity * slope.y * 2.5 * 2.5 / 2;
        EXPECT_THAT(box.run(150).body(ball).position.x - 30,
                    testing::AllOf(testing::Gt(ideal / 2), testing::Lt(ideal * 1.1)))
            << radius << " on " << degrees;
    }
}

TEST(Balls, StopOnTheFlatAndSoonerOnceTheyAreDamaged) {
    const auto range = [](bool damaged) {
        Box box(600, 40);
        const BodyId ball =
            box.add("stone", Disc{20, 31, 8}, {.velocity = {40, 0}, .spin = 40 / 8.5});
        if (damaged) box.place("empty", {10, 20, 20, 7});
        EXPECT_TRUE(box.settle(1000));
        return box.body(ball).position.x - 20;
    };
    EXPECT_NEAR(range(false), 160, 50);
    EXPECT_LT(range(true), 100);
}

TEST(Machines, JointsAddNoDrag) {
    Box box(1000, 300);
    const BodyId bob = box.add("iron", Disc{160, 90, 4});
    box.join({.kind = JointKind::Rope, .first = bob, .at = {100.5, 10.5}});
    const BodySettings floats{.gravityScale = 0};
    const BodyId first =
        box.add("wood", Rect{10, 200, 10, 10}, {.velocity = {200, 0}, .settings = floats});
    const BodyId second =
        box.add("wood", Rect{20, 200, 10, 10}, {.velocity = {200, 0}, .settings = floats});
    box.join({JointKind::Weld, first, second, {20, 205}});
    double farthest = 0;
    for (box.run(150); box.world.tick() < 260;)
        farthest = std::max(farthest, box.run(1).body(bob).position.x);
    EXPECT_GT(farthest, 157);
    EXPECT_NEAR(box.body(first).velocity.x, 200, 0.1);
}

TEST(Machines, ASliderRunsToItsLimitAndTellsItsTravelAndForce) {
    Box box(200, 200);
    const BodyId car = box.add("iron", Rect{45, 145, 10, 10});
    const JointId slider = box.join({.kind = JointKind::Slider,
                                     .first = car,
                                     .at = {50, 150},
                                     .motor = {25, 1e7},
                                     .axis = Vec2{3, -4},
                                     .limits = JointLimits{0, 50}});
    EXPECT_NEAR(box.run(60).world.joint(slider)->travel, 25, 0.5);
    ASSERT_TRUE(box.settle(300));
    EXPECT_LT(length(box.body(car).position - Vec2{80, 110}), 0.2);
    EXPECT_NEAR(box.world.joint(slider)->force / (box.body(car).mass * kUsualGravity), 1, 0.05);
    ASSERT_TRUE(box.world.setLimits(slider, JointLimits{0, 70}));
    EXPECT_NEAR(box.run(100).world.joint(slider)->travel, 70, 0.2);
}

TEST(Machines, AHingeStopsAtItsLimitAndTellsItsAngle) {
    Box box(200, 200);
    const BodyId arm = box.add("wood", Rect{100, 98, 40, 4}, {.angle = 4 * std::numbers::pi});
    const JointId hinge =
        box.join({.first = arm, .at = {100, 100}, .limits = JointLimits{-0.2, 0.5}});
    ASSERT_TRUE(box.settle(600));
    EXPECT_NEAR(box.world.joint(hinge)->angle, 0.5, 0.04);
}

TEST(Machines, ASpringSagsAsHookeSaidAndARopeReelsIn) {
    Box box(200, 200);
    const BodyId bob = box.add("iron", Rect{45, 95, 10, 10});
    box.join({.kind = JointKind::Spring, .first = bob, .at = {50, 40}, .spring = Spring{1, 1}});
    const BodyId load = box.add("iron", Rect{145, 95, 10, 10});
    ASSERT_TRUE(box.world.setLength(
        box.join({.kind = JointKind::Rope, .first = load, .at = {150, 10}}), 85));
    ASSERT_TRUE(box.settle(900));
    EXPECT_NEAR(box.body(bob).position.y - 100,
                kUsualGravity / (4 * std::numbers::pi * std::numbers::pi), 0.2);
    EXPECT_NEAR(box.body(load).position.y, 95, 0.2);
}

TEST(Machines, ADragFollowsItsTargetButNotThroughAWall) {
    Box box(300, 100);
    box.place("wall", {200, 0, 1, 100});
    const BodyId crate = box.add("wood", Rect{20, 90, 10, 10});
    const JointId drag = box.join({.kind = JointKind::Drag, .first = crate, .at = {25, 95}});
    ASSERT_TRUE(box.run(100).world.setTarget(drag, {120, 30}));
    EXPECT_LT(length(box.run(60).body(crate).position - Vec2{120, 30}), 1);
    ASSERT_TRUE(box.world.setTarget(drag, {290, 30}));
    EXPECT_NEAR(box.run(60).body(crate).position.x, 195, 1);
}

/// Ten planks between two hinges on the world, a second after they were made.
Box hingedBridge() {
    Box box(400, 300);
    std::optional<BodyId> last;
    for (int x = 100; x < 260; x += 16) {
        const BodyId plank = box.add("wood", Rect{x, 100, 16, 3});
        box.join({JointKind::Hinge, plank, std::exchange(last, plank), {1.0 * x, 101.5}});
    }
    box.join({JointKind::Hinge, *last, {}, {260, 101.5}});
    box.run(60);
    return box;
}

TEST(Machines, AHingedBridgeStopsAnIronBlockFromAnyFall) {
    for (const double speed : {150, 400, 600}) {
        Box box = hingedBridge();
        const BodyId block = box.add("iron", Rect{165, 74, 16, 16}, {.velocity = {0, speed}});
        EXPECT_LT(box.run(30).body(block).position.y, 170) << speed;
    }
}

TEST(Machines, AHingedBridgeDoesNotSnapBackThroughASmallBlock) {
    for (const auto& [side, speed] : {std::pair(4, 600.0), std::pair(6, 300.0)}) {
        for (int x = 160; x < 176; ++x) {
            Box box = hingedBridge();
            const BodyId block =
                box.add("iron", Rect{x, 70 + x % 3 * 3, side, side}, {.velocity = {0, speed}});
            EXPECT_LT(box.run(40).body(block).position.y, 130) << side << " at " << x;
        }
    }
}

TEST(Machines, APendulumWithoutFrictionKeepsItsSwing) {
    for (const JointKind kind : {JointKind::Hinge, JointKind::Rope}) {
        Box box(200, 100);
        const Vec2 pivot{100.5, 20.5};
        const BodyId bob = box.add("iron", Disc{135, 55, 4});
        box.join({.kind = kind, .first = bob, .at = pivot, .friction = 0});
        box.run(20 * kTicksPerSecond);
        double widest = 0;
        for (int tick = 0; tick < 3 * kTicksPerSecond; ++tick) {
            const Vec2 arm = box.run(1).body(bob).position - pivot;
            widest = std::max(widest, std::atan2(arm.x, arm.y) * 180 / std::numbers::pi);
        }
        EXPECT_NEAR(widest, 45, 0.3);
    }
}

TEST(Machines, TheCarCrossesItsCourseUpright) {
    Box box(*loadBuiltinScene("car"));
    const BodyState hull = box.run(520).world.bodies().front();
    EXPECT_GT(hull.position.x, 430);
    EXPECT_GT(hull.axis.x, 0.6);
}

TEST(Machines, ATiedJointGoesWithItsTerrain) {
    Box box(100, 100);
    box.place("stone", {0, 0, 100, 10});
    const BodyId lamp = box.add("iron", Disc{50, 40, 3});
    EXPECT_FALSE(
        box.world.addJoint({.kind = JointKind::Rope, .first = lamp, .at = {50, 20}, .tied = true}));
    const JointId rope =
        box.join({.kind = JointKind::Rope, .first = lamp, .at = {50.5, 10}, .tied = true});
    ASSERT_TRUE(box.run(100).world.dig({Rect{55, 5, 5, 5}}));
    EXPECT_TRUE(box.run(1).world.hasJoint(rope));
    ASSERT_TRUE(box.world.dig({Rect{45, 5, 10, 5}}));
    EXPECT_EQ(std::ranges::count(box.run(1).world.events(), rope, &Event::joint), 1);
    EXPECT_GT(box.run(60).body(lamp).position.y, 90);
}

TEST(Machines, ABadJointOrSettingChangesNothing) {
    Box box(100, 100);
    const BodyId body = box.add("wood", Rect{10, 10, 10, 10});
    const JointId weld = box.join({JointKind::Weld, body, {}, {10, 10}});
    const std::uint64_t hash = box.world.hash();
    for (const JointDef& def :
         {JointDef{.kind = JointKind::Slider, .first = body, .axis = Vec2{}},
          JointDef{.kind = JointKind::Wheel, .first = body, .axis = Vec2{NAN, 1}},
          JointDef{.first = body, .limits = JointLimits{1, 0}},
          JointDef{.first = body, .spring = Spring{}}, JointDef{.first = body, .friction = -1},
          JointDef{.kind = JointKind::Spring, .first = body, .spring = Spring{0}}})
        EXPECT_FALSE(box.world.addJoint(def));
    EXPECT_FALSE(box.world.setLimits(weld, JointLimits{}));
    EXPECT_FALSE(box.world.setLength(weld, 3));
    EXPECT_FALSE(box.world.setTarget(JointId{9}, {}));
    EXPECT_FALSE(box.world.configure(body, {.damping = -1}));
    EXPECT_FALSE(box.world.teleport(body, {500, 5}, 0));
    EXPECT_FALSE(box.world.setGravity(-1));
    EXPECT_FALSE(box.world.setAmbient(NAN));
    EXPECT_FALSE(box.world.addPump({.rect = {0, 0, 5, 5}}, {200, 0, 5, 5}));
    EXPECT_EQ(box.world.hash(), hash);
}

TEST(BodySettings, ScaleGravityDampAndKeepItUpright) {
    Box box(400, 400);
    const BodyId light =
        box.add("wood", Rect{10, 200, 10, 10}, {.settings = {.gravityScale = -0.5}});
    const BodyId slow = box.add("wood", Rect{100, 10, 10, 10}, {.settings = {.damping = 10}});
    const BodyId upright =
        box.add("wood", Rect{200, 360, 6, 30}, {.angle = 0.6, .settings = {.fixedRotation = true}});
    box.run(60);
    EXPECT_NEAR(box.body(light).velocity.y, -kUsualGravity / 2, 0.1);
    EXPECT_NEAR(box.body(slow).velocity.y, kUsualGravity / 10 + kUsualGravity / kTicksPerSecond,
                0.5);
    EXPECT_NEAR(box.body(upright).angle, 0.6, 1e-6);
    ASSERT_TRUE(box.world.configure(upright, {}));
    EXPECT_GT(box.run(90).body(upright).angle, 1.4);
    ASSERT_TRUE(box.world.setKinematic(slow, true));
    const Vec2 velocity = box.body(slow).velocity;
    EXPECT_EQ(box.run(10).body(slow).velocity, velocity);
}

TEST(BodySettings, FiltersChooseWhatItMeets) {
    Box box(100, 100);
    box.place("stone", {0, 70, 100, 20});
    const BodySettings apart{{2, 1}};
    box.add("wood", Rect{10, 50, 20, 20}, {.settings = apart});
    const BodyId sibling = box.add("wood", Rect{15, 20, 10, 10}, {.settings = apart});
    const BodyId ghost = box.add("wood", Rect{60, 20, 10, 10}, {.settings = {{4, 0}}});
    ASSERT_TRUE(box.settle(600));
    EXPECT_NEAR(box.body(sibling).position.y, 65, 0.5);
    EXPECT_GT(box.body(ghost).position.y, 95);
    EXPECT_EQ(box.count("wood"), 600U);
}

TEST(BodySettings, DamageKeepsTheOriginAndPiecesInherit) {
    Box box(WorldDef{.bounds = Rect{0, 0, 100, 100}, .gravity = 0});
    box.add("wood", Rect{20, 40, 40, 6}, {.settings = {.filter = {2, 3}, .userData = 1ULL << 60}});
    const BodyId limb = box.add("wood", Rect{20, 80, 7, 2});
    box.place("empty", {30, 30, 2, 30}).place("empty", {20, 80, 1, 1}).run(20);
    EXPECT_EQ(box.body(limb).cells, 13);
    ASSERT_TRUE(box.world.removeBody(limb));
    ASSERT_EQ(box.world.bodies().size(), 2U);
    for (const BodyState& piece : box.world.bodies()) {
        EXPECT_LT(length(piece.origin - Vec2{40, 43}), 1e-3);
        EXPECT_EQ(piece.settings, (BodySettings{.filter = {2, 3}, .userData = 1ULL << 60}));
    }
}

TEST(BodySettings, ATeleportedFlaskTakesItsWaterPastAWall) {
    Box box(200, 100);
    box.place("wall", {100, 0, 5, 100});
    const BodyId flask = box.add("empty", box.hollow("iron", {20, 70, 30, 30}, {3, 3, 24, 24}));
    ASSERT_TRUE(box.place("water", {23, 85, 24, 12}).run(90).world.teleport(flask, {150, 40}, 0));
    EXPECT_EQ(box.count("water", {138, 28, 24, 24}), 288);
    EXPECT_NEAR(box.run(90).body(flask).position.y, 85, 0.5);
}

TEST(Belts, CarryCratesAndSandToTheirEnds) {
    Box box(200, 80, withBelts());
    box.place("wall", {0, 40, 150, 4}).place("belt", {0, 40, 90, 4}).place("belt", {0, 60, 120, 4});
    box.place("sand", {10, 56, 40, 4});
    const BodyId crate = box.add("wood", Rect{10, 30, 10, 10});
    EXPECT_NEAR(box.run(60).body(crate).velocity.x, 30, 0.5);
    ASSERT_TRUE(box.settle(500));
    EXPECT_NEAR(box.body(crate).position.x, 93, 5);
    EXPECT_EQ(box.count("sand", {105, 64, 95, 16}), 160);
}

TEST(Belts, WorkOnABodyToo) {
    Box box(200, 80, withBelts());
    box.add("belt", Rect{0, 60, 150, 4}, {.kinematic = true});
    const BodyId crate = box.add("wood", Rect{10, 50, 10, 10});
    EXPECT_NEAR(box.run(60).body(crate).velocity.x, 30, 0.5);
}

TEST(Passages, ABodyFallsThroughGrassAndLandsOnAPlatformFromAboveOnly) {
    Box box(100, 120, withBelts());
    box.place("grass", {0, 90, 50, 30}).place("ledge", {50, 60, 50, 3});
    const BodyId fallen = box.add("wood", Rect{20, 10, 10, 10});
    const BodyId thrown = box.add("wood", Rect{70, 100, 10, 10}, {.velocity = {0, -220}});
    ASSERT_TRUE(box.settle(400));
    EXPECT_NEAR(box.body(fallen).position.y, 115, 0.5);
    EXPECT_NEAR(box.body(thrown).position.y, 55, 0.5);
}

TEST(Pumps, LiftWaterUpAFullPipeAndStallAgainstACap) {
    Box box(100, 120);
    box.place("water", {0, 100, 40, 20}, 60)
        .place("wall", {40, 40, 60, 80})
        .place("water", {60, 40, 4, 70});
    box.place("wall", {40, 0, 2, 40});
    ASSERT_TRUE(
        box.world.addPump({.rect = {0, 116, 40, 4}, .rate = 120, .total = 300}, {60, 106, 4, 4}));
    ASSERT_TRUE(box.settle(2000));
    EXPECT_EQ(box.count("water", {42, 0, 58, 40}), 300);
    box.place("wall", {60, 50, 4, 2});
    const std::uint64_t water = box.count("water");
    ASSERT_TRUE(box.world.addPump({.rect = {0, 116, 40, 4}, .rate = 120}, {60, 106, 4, 4}));
    ASSERT_TRUE(box.settle(1000));
    EXPECT_EQ(box.count("water"), water);
    EXPECT_GE(box.count("water", {0, 0, 40, 120}), 498);
}

}  // namespace
}  // namespace scree::test
