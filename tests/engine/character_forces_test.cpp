// What bodies, blasts and burial do to characters, and they to bodies (docs/characters.md).
#include <cmath>

#include "engine/course.hpp"

namespace scree::test {
namespace {

TEST(Riding, ALiftCarriesItAnyWay) {
    for (const Vec2 velocity : {Vec2{40, 0}, Vec2{0, -25}, Vec2{-33, 47}, Vec2{500, -700},
                                Vec2{0, 900}, Vec2{0.9, -1.1}}) {
        Course course(WorldDef{});
        const BodyId lift = course.add("iron", Rect{-10, 0, 20, 2}, {.kinematic = true});
        course.enter({3, 0});
        ASSERT_TRUE(course.settle(200));
        ASSERT_TRUE(course.world.setVelocity(lift, velocity, 0));
        const auto path = course.go({}, 200);
        EXPECT_TRUE(always(path, &CharacterState::onGround)) << velocity.x;
        EXPECT_FALSE(ever(path, &CharacterState::crushed));
        EXPECT_EQ(course.now().groundBody, lift);
        EXPECT_LT(length(course.feet() - course.body(lift).position - Vec2{3, -1}), 1.1);
        EXPECT_LT(length(course.now().velocity - velocity), 0.01);
    }
}

TEST(Riding, AJumpComesDownWhereItTookOff) {
    Course course(WorldDef{});
    const BodyId lift = course.add("iron", Rect{-10, 0, 20, 2}, {.kinematic = true});
    course.enter({0, 0});
    ASSERT_TRUE(course.world.setVelocity(lift, {80, -40}, 0));
    course.go({}, 10);
    EXPECT_FALSE(course.go({.jump = 120}, 70)[20].onGround);
    EXPECT_TRUE(course.now().onGround);
    EXPECT_NEAR(course.feet().x, course.body(lift).position.x, 2.5);
}

TEST(Riding, ARisingLiftCatchesItAtAnySpeed) {
    for (const double speed : {30.0, 200.0, 950.0}) {
        Course course(WorldDef{});
        const BodyId lift =
            course.add("iron", Rect{-10, 60, 20, 1}, {.velocity = {0, -speed}, .kinematic = true});
        course.enter({0, 0}, {.height = 6}).go({}, 45);
        EXPECT_TRUE(always(course.go({}, 30), &CharacterState::onGround)) << speed;
        EXPECT_EQ(course.now().groundBody, lift);
    }
}

TEST(Riding, AWheelTurnsItAlong) {
    Course course(WorldDef{});
    course.add("iron", Disc{0, 0, 60}, {.spin = 0.4, .kinematic = true});
    const auto path = course.enter({0.5, -60}).go({}, 90);
    EXPECT_TRUE(always(path, &CharacterState::onGround));
    EXPECT_NEAR(course.feet().x, 60 * std::sin(0.6), 3);
}

TEST(Pushing, ALightCrateMovesAndAHeavyOneDoesNot) {
    const auto pushed = [](std::string_view material, double strength) {
        Course course;
        const BodyId crate = course.add(material, Rect{60, kFloor - 10, 10, 10});
        course.enter({50, kFloor}, {.strength = strength});
        EXPECT_TRUE(course.settle(200));
        EXPECT_TRUE(always(course.go({{40, 0}}, 120), &CharacterState::onGround));
        EXPECT_EQ(course.feet().y, kFloor);
        EXPECT_NEAR(course.body(crate).angle, 0, 0.05);
        return course.body(crate).position.x - 65;
    };
    EXPECT_GT(pushed("wood", 1), 50);
    EXPECT_LT(pushed("stone", 1), 0.5);
    EXPECT_GT(pushed("stone", 4), 40);
}

TEST(Weight, ARaftFloatsLowerAndSleepsUnderIt) {
    Course course = pool();
    const BodyId raft = course.add("wood", Rect{125, 54, 50, 10});
    ASSERT_TRUE(course.settle(2000));
    const double empty = course.body(raft).position.y;
    course.enter({150, 50});
    ASSERT_TRUE(course.settle(2000));
    EXPECT_EQ(course.now().groundBody, raft);
    const double loaded = course.body(raft).position.y;
    // It weighs 76 cells of water, and a raft sleeps within about a cell of its level.
    EXPECT_NEAR(loaded - empty, 76.0 / 50, 1);
    course.go({{30, 0}}, 30);
    course.go({}, 0);
    ASSERT_TRUE(course.settle(2000));
    EXPECT_GT(course.body(raft).angle, 0.03);
    ASSERT_TRUE(course.world.removeCharacter(course.hero));
    ASSERT_TRUE(course.settle(2000));
    EXPECT_LT(course.body(raft).position.y, loaded - 0.8);
}

TEST(Weight, AWeakBridgeBreaksUnderAHeavyOne) {
    for (const bool onCrate : {false, true}) {
        for (const double density : {950.0, 8000.0}) {
            Course course;
            course.place("wall", {0, 60, 100, 40}).place("wall", {150, 60, 150, 40});
            course.place("glass", {100, 60, 50, 2});
            if (onCrate) course.add("wood", Rect{117, 54, 16, 6});
            ASSERT_TRUE(course.settle(300));
            course.enter({onCrate ? 125.0 : 80.0, 54}, {.density = density});
            course.go({{onCrate ? 0.0 : 30.0, 0}}, 200);
            EXPECT_EQ(course.feet().y > 70, density > 1000) << onCrate << " " << density;
        }
    }
}

TEST(Weight, ItStrainsTheJointThatHoldsItsPlank) {
    for (const double spare : {0.9, 1.15}) {
        Course course;
        const BodyId plank = course.add("wood", Rect{100, 50, 40, 4});
        const double breaksAbove = 300 * (course.body(plank).mass + spare * 75.6);
        const JointId weld = course.join(
            {.kind = JointKind::Weld, .first = plank, .at = {120, 52}, .breaksAbove = breaksAbove});
        ASSERT_TRUE(course.settle(300));
        course.enter({120, 50}).go({}, 100);
        EXPECT_EQ(course.world.hasJoint(weld), spare > 1);
    }
}

TEST(Weight, ItDoesNotSpeedUpAFallingPlank) {
    Course course(WorldDef{});
    const BodyId plank = course.add("wood", Rect{-10, 0, 20, 3});
    EXPECT_TRUE(always(course.enter({0, 0}).go({}, 60), &CharacterState::onGround));
    EXPECT_NEAR(course.body(plank).velocity.y, 300, 8);
}

TEST(Shoving, ABodyThatRunsIntoItTakesItAlong) {
    for (const double speed : {10.0, 120.0, 950.0}) {
        Course course(2000);
        const BodyId door = course.add("iron", Rect{40, kFloor - 30, 1, 30}, {.kinematic = true});
        course.enter({66, kFloor});
        ASSERT_TRUE(course.settle(200));
        ASSERT_TRUE(course.world.setVelocity(door, {speed, 0}, 0));
        EXPECT_FALSE(ever(course.go({}, speed < 100 ? 300 : 100), &CharacterState::crushed));
        EXPECT_NEAR(course.feet().x - course.body(door).position.x, 3.5, 2 + speed / 60) << speed;
        EXPECT_GT(course.feet().x, course.body(door).position.x);
    }
}

TEST(Shoving, APistonCrushesItAgainstAWallAndLetsItGo) {
    Course course;
    course.place("wall", {100, 0, 1, kFloor});
    const BodyId piston =
        course.add("iron", Rect{60, 20, 20, 80}, {.velocity = {30, 0}, .kinematic = true});
    course.enter({90, kFloor}).go({}, 36);
    EXPECT_TRUE(course.now().crushed);
    EXPECT_EQ(course.now().box.x, 94);
    ASSERT_TRUE(course.world.setVelocity(piston, {-30, 0}, 0));
    course.go({}, 20);
    EXPECT_FALSE(course.now().crushed);
    EXPECT_TRUE(course.now().onGround);
    EXPECT_EQ(course.now().box.x, 94);
}

TEST(Shoving, ALightCrateSlidesOffItsHeadAndASlabCrushesIt) {
    Course course;
    course.enter({100, kFloor});
    const BodyId crate = course.add("wood", Rect{94, 20, 14, 10});
    EXPECT_FALSE(ever(course.go({}, 200), &CharacterState::crushed));
    EXPECT_NEAR(course.feet().x, 100, 3);
    EXPECT_GT(course.body(crate).position.y, kFloor - 8);
    EXPECT_TRUE(course.settle(200));

    course.enter({200, kFloor}).add("stone", Rect{160, 20, 80, 20});
    ASSERT_TRUE(course.settle(400));
    EXPECT_TRUE(course.now().crushed);
}

TEST(Shoving, ARoofKeepsACrateOffItsHead) {
    Course course;
    course.place("wall", {0, kFloor - 15, 300, 1});
    const BodyId crate = course.enter({100, kFloor}).add("wood", Rect{94, 20, 14, 10});
    ASSERT_TRUE(course.settle(300));
    EXPECT_NEAR(course.body(crate).position.x, 101, 0.1);
}

TEST(Shoving, OnlyAHeavyPlankPinsIt) {
    for (const char* material : {"wood", "iron"}) {
        Course course;
        course.enter({100, kFloor}).add(material, Rect{80, kFloor - 17, 40, 5});
        course.run(1);
        EXPECT_EQ(course.now().crushed, material == std::string_view("iron"));
    }
}

TEST(Burial, ItIsEasedOutOfALittleAndCrushedByMuch) {
    for (const char* material : {"stone", "sand"}) {
        Course course;
        course.enter({150, kFloor});
        ASSERT_TRUE(course.settle(100));
        course.place(material, {0, kFloor - 9, 300, 9}).run(1);
        EXPECT_EQ(course.feet(), (Vec2{150, kFloor - 9}));
        EXPECT_FALSE(course.now().crushed);

        course.place(material, {0, kFloor - 49, 300, 40});
        ASSERT_TRUE(course.settle(200));
        EXPECT_TRUE(always(course.go({{60, 0}, 100}, 5), &CharacterState::crushed));
        EXPECT_EQ(course.feet(), (Vec2{150, kFloor - 9}));
        ASSERT_TRUE(course.settle(200));
        course.place("empty", {0, 0, 300, kFloor - 12}).run(1);
        EXPECT_FALSE(course.now().crushed);
    }
}

TEST(Burial, ItIsNotEasedThroughAWall) {
    Course course;
    course.place("wall", {46, 85, 8, 15}).place("empty", {47, 86, 6, 14});
    course.enter({50, kFloor}).place("stone", {47, kFloor - 1, 6, 1}).run(1);
    EXPECT_TRUE(course.now().crushed);
    EXPECT_EQ(course.feet(), (Vec2{50, kFloor}));
}

TEST(Burial, FreezingWaterLiftsAWader) {
    Course course;
    course.place("water", {0, kFloor - 6, 300, 6});
    course.enter({150, kFloor}).place("water", {0, kFloor - 6, 300, 6}, -150).run(120);
    ASSERT_GT(course.count("ice"), 1500U);
    EXPECT_FALSE(course.now().crushed);
    EXPECT_EQ(course.count("ice", course.now().box), 0);
    EXPECT_LT(course.feet().y, kFloor - 3);
}

TEST(Blasts, ThrowASleeperAwayByItsMassAndItsDistance) {
    const auto thrownBy = [](double offset, double density = CharacterDef{}.density) {
        Course course;
        course.enter({150, kFloor}, {.density = density});
        EXPECT_TRUE(course.settle(60));
        course.blast({.at = {150 + offset, kFloor - 1}, .radius = 20});
        const Vec2 velocity = course.now().velocity;
        const auto path = course.go({}, 20);
        EXPECT_EQ(highest(path) < kFloor - 1, velocity.y < -30) << offset;
        EXPECT_EQ(course.feet().x > 150, velocity.x > 0) << offset;
        return velocity;
    };
    const Vec2 near = thrownBy(-12);
    EXPECT_GT(near.x, 100);
    EXPECT_LT(near.y, -30);
    EXPECT_NEAR(thrownBy(12).x, -near.x, 5);
    EXPECT_NEAR(thrownBy(-12, 2 * CharacterDef{}.density).x, near.x / 2, 1e-6);
    EXPECT_LT(thrownBy(-36).x, near.x / 3);
    EXPECT_EQ(thrownBy(-45), Vec2{});
}

TEST(Blasts, PushItAsTheyDoABodyOfItsShapeAndMass) {
    Course course;
    const BodyId crate = course.add("stone", Rect{117, 40, 6, 14});
    course.enter({180, 54}, {.density = 1000 * course.body(crate).mass / (6 * 14)});
    course.blast({.at = {150, 47}, .radius = 20});
    EXPECT_GT(course.now().velocity.x, 10);
    EXPECT_NEAR(course.now().velocity.x, -course.body(crate).velocity.x, 0.5);
}

TEST(Blasts, DoNotReachItBehindAWall) {
    Course course;
    course.place("wall", {140, 0, 2, kFloor});
    course.enter({150, kFloor}).blast({.at = {135, kFloor - 5}, .radius = 20});
    EXPECT_EQ(course.now().velocity, Vec2{});
}

TEST(Riding, ASnapshotDoesNotCopyTheSleepingBodyThatItWalksOn) {
    Course course;
    const BodyId deck = course.add("wood", Rect{20, 40, 260, 60}, {.kinematic = true});
    course.enter({50, 40}).go({{30, 0}}, 120);
    ASSERT_FALSE(course.body(deck).awake);
    const Snapshot before = course.world.snapshot();
    course.go({{30, 0}}, 2);
    EXPECT_LT(course.world.snapshot().bytesApartFrom(before), 260U * 60);
}

}  // namespace
}  // namespace scree::test
