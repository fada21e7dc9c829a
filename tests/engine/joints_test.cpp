// How bodies hang from hinges, welds and ropes.
#include <cmath>

#include <gmock/gmock.h>

#include "base/dice.hpp"
#include "base/vec2.hpp"
#include "engine/worlds.hpp"

namespace scree::test {
namespace {

TEST(Joints, AMotorTurnsAtItsSpeedUnlessItIsTooWeak) {
    Box box(200, 200);
    const BodyId arm = box.add("iron", Rect{100, 98, 40, 4});
    const double holding = box.body(arm).mass * WorldDef{}.gravity * 20;
    const JointId hinge =
        box.join({.first = arm, .at = {100, 100}, .motor = {-1, 2 * holding}, .friction = 0.5});
    EXPECT_NEAR(box.run(60).body(arm).angle, -1, 0.05);
    ASSERT_TRUE(box.world.setMotor(hinge, {-1, holding / 2}));
    ASSERT_TRUE(box.settle(3000));
    EXPECT_GT(std::sin(box.body(arm).angle), 0.8);
}

TEST(Joints, ARopeIsSlackUntilItsLengthAndAPendulumComesToRest) {
    Box box(200, 200);
    const BodyId bob = box.add("iron", Disc{130, 30, 4});
    box.join(
        {.kind = JointKind::Rope, .first = bob, .at = {100, 20}, .length = 80, .friction = 0.2});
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

TEST(Joints, ATangleNeverHangsInTheAirAndEachJointThatSnapsIsReported) {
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
    EXPECT_EQ(box.world.joints().size(), joints - snapped);
    EXPECT_LT(stuckTicks, 100);
}

TEST(Joints, ATangleOnTheGroundStrikesNothingFarAway) {
    constexpr double kFarthest = 2000;
    for (std::uint64_t seed = 1; seed <= 12; ++seed) {
        Rolls rolls(seed);
        Box box(200, 100);
        box.place("stone", {0, 60, 200, 40});
        std::vector<BodyId> bodies;
        for (int index = 0; index < 8; ++index) {
            const Rect rect{10 + index * 23, 56, 2 + static_cast<int>(rolls.below(20)), 4};
            bodies.push_back(box.add(index % 2 == 0 ? "pumice" : "iron", rect));
        }
        for (int tick = 0; tick < 60; ++tick) {
            const BodyId first = bodies[rolls.below(4)];
            const Vec2 at{rolls.between(0, 200), rolls.between(0, 100)};
            box.join({JointKind::Weld, first, bodies[4 + rolls.below(4)], at});
            box.join({.kind = JointKind::Rope, .first = first, .at = at, .length = 1});
            for (const Event& event : box.run(1).world.events())
                ASSERT_LT(length(event.at), kFarthest) << "seed " << seed;
        }
    }
}

TEST(Joints, AWeldHoldsThroughManyTurns) {
    Box box(WorldDef{.bounds = Rect{0, 0, 200, 200}, .gravity = 0});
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

}  // namespace
}  // namespace scree::test
