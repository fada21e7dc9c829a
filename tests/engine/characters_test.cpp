// How characters move, as a game sees it (docs/characters.md).
#include <cmath>

#include "engine/stage.hpp"

namespace scree::test {
namespace {

TEST(Walking, ItFallsLandsAndLetsTheWorldRest) {
    Stage stage;
    stage.enter({50.25, 20});
    EXPECT_FALSE(stage.now().onGround);
    stage.go({}, 60);
    EXPECT_EQ(stage.feet(), (Vec2{50.25, kFloor}));
    EXPECT_EQ(stage.now().box, (Rect{47, kFloor - 14, 6, 14}));
    EXPECT_TRUE(stage.now().onGround);
    EXPECT_EQ(stage.now().ground, stage.id("wall"));
    ASSERT_EQ(stage.events.size(), 1U);
    EXPECT_EQ(stage.events[0].kind, EventKind::Impact);
    EXPECT_NEAR(stage.events[0].speed, std::sqrt(2 * 300 * 80), 5);
    ASSERT_TRUE(stage.settle(30));
    ASSERT_TRUE(stage.world.steer(stage.hero, {}));
    EXPECT_TRUE(stage.world.atRest());

    stage.place("empty", {40, kFloor, 20, 20});
    ASSERT_TRUE(stage.settle(100));
    EXPECT_EQ(stage.feet().y, kFloor + 20);
}

TEST(Walking, SlowSpeedsAddUp) {
    Stage stage;
    stage.enter({50, kFloor}).go({{1.5, 0}}, 100);
    EXPECT_NEAR(stage.feet().x, 52.5, 1e-9);
}

TEST(Walking, ItFollowsHillsWithoutLeavingTheGround) {
    for (const CharacterDef& def : {CharacterDef{}, ball(12)}) {
        for (const double speed : {20.0, 60.0, 300.0}) {
            for (const double slope : {0.2, 1.0, 2.0}) {
                Stage stage;
                stage.heap("wall", 80, 140, [&](int x) {
                    return static_cast<int>(slope * (30 - std::abs(x - 110)));
                });
                const auto path = stage.enter({20, kFloor}, def)
                                      .go({{speed, 0}}, static_cast<int>(60 * 200 / speed));
                EXPECT_TRUE(always(path, &CharacterState::onGround)) << speed << " " << slope;
                EXPECT_FALSE(ever(path, &CharacterState::wallRight));
                EXPECT_NEAR(highest(path), kFloor - 30 * slope, 4);
                EXPECT_GT(stage.feet().x, 170);
                EXPECT_EQ(stage.feet().y, kFloor);
            }
        }
    }
}

TEST(Walking, AStepIsClimbedAndAWallIsNot) {
    Stage stage;
    stage.place("wall", {60, kFloor - 3, 100, 3}).place("wall", {100, kFloor - 7, 20, 4});
    stage.enter({20, kFloor}).go({{60, 0}}, 120);
    EXPECT_EQ(stage.feet(), (Vec2{97, kFloor - 3}));
    EXPECT_TRUE(stage.now().wallRight);
    EXPECT_FALSE(stage.now().wallLeft);
    EXPECT_EQ(stage.now().velocity, Vec2{});
    EXPECT_TRUE(always(stage.go({{-60, 0}}, 120), &CharacterState::onGround));
    EXPECT_EQ(stage.feet(), (Vec2{3, kFloor}));
    EXPECT_TRUE(stage.now().wallLeft);
}

TEST(Walking, LeaningOnAWallIsOneImpact) {
    Stage stage;
    stage.place("wall", {100, 0, 5, kFloor});
    stage.enter({50, kFloor}, {.acceleration = 6000}).go({{120, 0}}, 200);
    EXPECT_EQ(stage.events.size(), 1U);
}

TEST(Jumping, SteeringAgainBeforeTheTickKeepsTheJump) {
    Stage stage;
    stage.enter({50, kFloor}).go({}, 5);
    ASSERT_TRUE(stage.world.steer(stage.hero, {.jump = 120}));
    EXPECT_LT(highest(stage.go({}, 30)), kFloor - 20);
}

TEST(Walking, ItSlidesOnIce) {
    const auto brakingOn = [](std::string_view floor) {
        Stage stage;
        stage.place(floor, {0, kFloor, 300, 4});
        stage.enter({20, kFloor}).go({{60, 0}}, 60);
        const double from = stage.feet().x;
        stage.go({}, 90);
        return stage.feet().x - from;
    };
    EXPECT_LT(brakingOn("stone"), 3);
    EXPECT_GT(brakingOn("ice"), 15);
}

TEST(Walking, AMaskFitsWhereItsBoxWouldNot) {
    CharacterDef boot{.width = 6, .height = 6, .mask = std::vector<std::uint8_t>(36, 1)};
    for (int y = 0; y < 4; ++y) std::fill_n(&boot.mask[6 * y + 2], 4, 0);
    Stage stage;
    stage.place("wall", {60, 0, 20, kFloor - 2});
    stage.enter({20, kFloor}, boot).go({{60, 0}}, 60);
    EXPECT_EQ(stage.now().box.x, 58);
}

TEST(Jumping, ItRisesByItsSpeedOnceAndNotFromTheAir) {
    Stage stage;
    stage.enter({50, kFloor});
    stage.go({.jump = 120}, 10);
    EXPECT_NEAR(highest(stage.go({.jump = 120}, 80)), kFloor - 24, 1.5);
    EXPECT_TRUE(stage.now().onGround);
}

TEST(Jumping, ACeilingStopsIt) {
    Stage stage;
    stage.place("wall", {0, kFloor - 21, 300, 1});
    const auto path = stage.enter({50, kFloor}).go({.jump = 200}, 30);
    EXPECT_TRUE(ever(path, &CharacterState::ceiling));
    EXPECT_EQ(highest(path), kFloor - 6);
    EXPECT_TRUE(stage.now().onGround);
    EXPECT_FALSE(stage.now().ceiling);
}

TEST(Jumping, ALateJumpOffALedgeCounts) {
    for (const int late : {2, 10}) {
        Stage stage;
        stage.place("wall", {0, 40, 50, 2}).run(1);
        stage.enter({40, 40});
        while (stage.now().onGround) stage.go({{60, 0}}, 1);
        stage.go({{60, 0}}, late);
        EXPECT_EQ(highest(stage.go({{60, 0}, 120}, 30)) < 30, late == 2);
    }
}

TEST(Tunnelling, NoSpeedPassesAThinWall) {
    for (const int side : {1, 6, kMaxCharacterSide}) {
        for (int turn = 0; turn < 48; ++turn) {
            Stage stage(WorldDef{.gravity = turn % 2 == 0 ? 300.0 : 0.0});
            // A diamond of cells that touch only at their corners.
            for (int x = -90; x <= 90; ++x) {
                stage.place("wall", {x, 90 - std::abs(x), 1, 1})
                    .place("wall", {x, std::abs(x) - 90, 1, 1});
            }
            stage.enter({0.5, side / 2.0}, {.width = side, .height = side});
            const double speed = turn % 3 == 0 ? 400 : 0.999 * kMaxCharacterSpeed;
            for (int tick = 0; tick < 20; ++tick) {
                const Vec2 velocity = direction(turn * std::numbers::pi / 24) * speed;
                ASSERT_TRUE(stage.world.setVelocity(stage.hero, velocity));
                stage.go({velocity}, 1);
                ASSERT_LT(std::abs(stage.feet().x) + std::abs(stage.feet().y), 92);
            }
            EXPECT_GT(length(stage.feet() - Vec2{0, side / 2.0}), 25);
        }
    }
}

TEST(Powder, StrayGrainsAndFallingSandDoNotSlowIt) {
    Stage clean;
    Stage strewn;
    strewn.place("wall", {30, kFloor - 16, 60, 2});
    for (int x = 35; x < 85; x += 7) strewn.place("sand", {x, kFloor - 1, 1 + x % 4, 1});
    ASSERT_TRUE(strewn.world.addSource({{100, 0, 20, 1}, strewn.id("sand"), 600}));
    strewn.enter({20, kFloor});
    clean.enter({20, kFloor});
    const auto counts = strewn.count("sand");
    const auto path = strewn.go({{120, 0}}, 60);
    clean.go({{120, 0}}, 60);
    EXPECT_GT(strewn.count("sand"), counts + 500);
    EXPECT_EQ(strewn.feet().x, clean.feet().x);
    EXPECT_FALSE(ever(path, &CharacterState::crushed));
}

TEST(Powder, ItWalksOverADune) {
    for (const char* powder : {"sand", "gravel", "snow"}) {
        Stage stage;
        stage.heap(powder, 90, 210, [](int x) { return 30 - std::abs(x - 150) / 2; });
        ASSERT_TRUE(stage.settle(2000));
        const auto cells = stage.cells();
        stage.enter({10, kFloor}, {.stepHeight = 1});
        EXPECT_TRUE(always(stage.go({{60, 0}}, 140), &CharacterState::onGround));
        EXPECT_EQ(stage.now().ground, stage.id(powder));
        EXPECT_NEAR(stage.feet().y, kFloor - stage.heights(powder)[150], 1);
        EXPECT_TRUE(always(stage.go({{60, 0}}, 120), &CharacterState::onGround));
        EXPECT_GT(stage.feet().x, 265);
        EXPECT_EQ(stage.cells(), cells);
    }
}

TEST(Powder, ItRisesWithAHeapThatIsPouredOnIt) {
    Stage stage;
    stage.place("wall", {38, 30, 2, 70}).place("wall", {60, 30, 2, 70});
    ASSERT_TRUE(stage.world.addSource(
        {.rect = {42, 0, 16, 1}, .material = stage.id("sand"), .rate = 200, .total = 800}));
    EXPECT_FALSE(ever(stage.enter({50, kFloor}).go({}, 400), &CharacterState::crushed));
    EXPECT_NEAR(stage.feet().y, kFloor - 40, 4);
    EXPECT_EQ(stage.count("sand"), 800U);
}

TEST(Liquid, ItSplashesFloatsAndSleeps) {
    Stage stage = pool();
    stage.enter({150, 30}, {.density = 700}).go({}, 60);
    ASSERT_EQ(stage.events.size(), 1U);
    EXPECT_EQ(stage.events[0].kind, EventKind::Splash);
    EXPECT_EQ(stage.events[0].material, stage.id("water"));
    EXPECT_NEAR(stage.events[0].at.y, 60, 0.51);
    ASSERT_TRUE(stage.settle(600));
    EXPECT_NEAR(stage.feet().y, 60 + 0.7 * 14, 0.3);
    EXPECT_EQ(stage.now().depth, 10);
    EXPECT_EQ(stage.now().liquid, stage.id("water"));

    stage.place("empty", {60, 60, 180, 5});
    ASSERT_TRUE(stage.settle(600));
    EXPECT_NEAR(stage.feet().y, 65 + 0.7 * 14, 0.3);
}

TEST(Liquid, ACorkComesToRest) {
    for (const int side : {1, 14}) {
        Stage stage = pool();
        stage.enter({150, 20}, {.width = side, .height = side, .density = 10});
        EXPECT_TRUE(stage.settle(300));
        EXPECT_NEAR(stage.feet().y, 60, 0.2);
    }
}

TEST(Liquid, ItClimbsOntoARaft) {
    Stage stage = pool();
    const BodyId raft = stage.add("wood", Rect{125, 56, 80, 10});
    ASSERT_TRUE(stage.settle(2000));
    stage.enter({110, 73}).go({{40, 0}}, 80);
    EXPECT_EQ(stage.now().groundBody, raft);
}

TEST(Liquid, ADenseOneSinksAndCanSwimUp) {
    Stage stage = pool();
    stage.enter({150, 60}, {.density = 1300});
    ASSERT_TRUE(stage.settle(600));
    EXPECT_EQ(stage.feet().y, kFloor);
    stage.go({{0, -60}}, 180);
    EXPECT_LT(stage.now().depth, 14);
}

TEST(Liquid, ItDivesAndSwimsSlowerThanItWalks) {
    const auto distanceIn = [](std::string_view liquid) {
        Stage stage = pool(4, liquid);
        stage.enter({80, 74}).go({{60, 30}}, 60);
        return stage.feet() - Vec2{80, 74};
    };
    EXPECT_NEAR(distanceIn("water").x, 41, 4);
    EXPECT_GT(distanceIn("water").y, 10);
    EXPECT_LT(distanceIn("mud").x, 20);
}

TEST(Liquid, ItClimbsOutAtALowBankOnly) {
    for (const char* liquid : {"water", "mud"}) {
        for (const int bank : {0, 6, 20}) {
            Stage stage = pool(bank, liquid);
            stage.enter({220, 74}).go({{60, 0}}, 300);
            EXPECT_EQ(stage.feet().x, bank < 20 ? 297 : 237) << liquid << " " << bank;
        }
    }
}

TEST(Liquid, ItJumpsFromTheSurfaceButNotFromBelow) {
    Stage stage = pool();
    stage.enter({150, 73});
    EXPECT_LT(highest(stage.go({.jump = 150}, 40)), 55);
    stage.enter({100, 90});
    EXPECT_GT(highest(stage.go({.jump = 150}, 20)), 88);
}

TEST(Touching, ItKnowsWhatItWadesInAndLeansOn) {
    Stage stage;
    stage.place("water", {0, kFloor - 5, 53, 5}).place("iron", {53, 80, 4, 20}, 90);
    stage.enter({50, kFloor});
    const std::vector<Touching> found = *stage.world.touching(stage.hero);
    ASSERT_EQ(found.size(), 3U);
    EXPECT_TRUE(std::ranges::is_sorted(found, {}, &Touching::material));
    const auto of = [&](std::string_view name) {
        return *std::ranges::find(found, stage.id(name), &Touching::material);
    };
    EXPECT_EQ(of("water").cells, 7 * 5);
    EXPECT_EQ(of("water").depth, 5);
    EXPECT_EQ(of("iron").cells, 14);
    EXPECT_EQ(of("iron").depth, 0);
    EXPECT_NEAR(of("iron").temperature, 90, 0.1);
    EXPECT_EQ(of("wall").cells, 6);
    EXPECT_EQ(stage.now().depth, 5);
    stage.go({{-60, 0}}, 30);
    EXPECT_NEAR(stage.now().velocity.x, -54, 2);
    EXPECT_TRUE(stage.now().onGround);
}

TEST(Riding, ALiftCarriesItAnyWay) {
    for (const Vec2 velocity : {Vec2{40, 0}, Vec2{0, -25}, Vec2{-33, 47}, Vec2{500, -700},
                                Vec2{0, 900}, Vec2{0.9, -1.1}}) {
        Stage stage(WorldDef{});
        const BodyId lift = stage.add("iron", Rect{-10, 0, 20, 2}, {.kinematic = true});
        stage.enter({3, 0});
        ASSERT_TRUE(stage.settle(200));
        ASSERT_TRUE(stage.world.setVelocity(lift, velocity, 0));
        const auto path = stage.go({}, 200);
        EXPECT_TRUE(always(path, &CharacterState::onGround)) << velocity.x;
        EXPECT_FALSE(ever(path, &CharacterState::crushed));
        EXPECT_EQ(stage.now().groundBody, lift);
        EXPECT_LT(length(stage.feet() - stage.body(lift).position - Vec2{3, -1}), 1.1);
        EXPECT_LT(length(stage.now().velocity - velocity), 0.01);
    }
}

TEST(Riding, AJumpComesDownWhereItTookOff) {
    Stage stage(WorldDef{});
    const BodyId lift = stage.add("iron", Rect{-10, 0, 20, 2}, {.kinematic = true});
    stage.enter({0, 0});
    ASSERT_TRUE(stage.world.setVelocity(lift, {80, -40}, 0));
    stage.go({}, 10);
    EXPECT_FALSE(stage.go({.jump = 120}, 70)[20].onGround);
    EXPECT_TRUE(stage.now().onGround);
    EXPECT_NEAR(stage.feet().x, stage.body(lift).position.x, 2);
}

TEST(Riding, ARisingLiftCatchesItAtAnySpeed) {
    for (const double speed : {30.0, 200.0, 950.0}) {
        Stage stage(WorldDef{});
        const BodyId lift =
            stage.add("iron", Rect{-10, 60, 20, 1}, {.velocity = {0, -speed}, .kinematic = true});
        stage.enter({0, 0}, {.height = 6}).go({}, 45);
        EXPECT_TRUE(always(stage.go({}, 30), &CharacterState::onGround)) << speed;
        EXPECT_EQ(stage.now().groundBody, lift);
    }
}

TEST(Riding, AWheelTurnsItAlong) {
    Stage stage(WorldDef{});
    stage.add("iron", Disc{0, 0, 60}, {.spin = 0.4, .kinematic = true});
    const auto path = stage.enter({0.5, -60}).go({}, 90);
    EXPECT_TRUE(always(path, &CharacterState::onGround));
    EXPECT_NEAR(stage.feet().x, 60 * std::sin(0.6), 3);
}

TEST(Pushing, ALightCrateMovesAndAHeavyOneDoesNot) {
    const auto pushed = [](std::string_view material, double strength) {
        Stage stage;
        const BodyId crate = stage.add(material, Rect{60, kFloor - 10, 10, 10});
        stage.enter({50, kFloor}, {.strength = strength});
        EXPECT_TRUE(stage.settle(200));
        EXPECT_TRUE(always(stage.go({{40, 0}}, 120), &CharacterState::onGround));
        EXPECT_EQ(stage.feet().y, kFloor);
        EXPECT_NEAR(stage.body(crate).angle, 0, 0.05);
        return stage.body(crate).position.x - 65;
    };
    EXPECT_GT(pushed("wood", 1), 50);
    EXPECT_LT(pushed("stone", 1), 0.5);
    EXPECT_GT(pushed("stone", 4), 40);
}

TEST(Weight, ARaftFloatsLowerAndSleepsUnderIt) {
    Stage stage = pool();
    const BodyId raft = stage.add("wood", Rect{125, 54, 50, 10});
    ASSERT_TRUE(stage.settle(2000));
    const double empty = stage.body(raft).position.y;
    stage.enter({150, 50});
    ASSERT_TRUE(stage.settle(2000));
    EXPECT_EQ(stage.now().groundBody, raft);
    const double loaded = stage.body(raft).position.y;
    // It weighs 76 cells of water, and a raft sleeps within about a cell of its level.
    EXPECT_NEAR(loaded - empty, 76.0 / 50, 1);
    stage.go({{30, 0}}, 30);
    stage.go({}, 0);
    ASSERT_TRUE(stage.settle(2000));
    EXPECT_GT(stage.body(raft).angle, 0.03);
    ASSERT_TRUE(stage.world.removeCharacter(stage.hero));
    ASSERT_TRUE(stage.settle(2000));
    EXPECT_LT(stage.body(raft).position.y, loaded - 0.8);
}

TEST(Weight, AWeakBridgeBreaksUnderAHeavyOne) {
    for (const bool onCrate : {false, true}) {
        for (const double density : {950.0, 8000.0}) {
            Stage stage;
            stage.place("wall", {0, 60, 100, 40}).place("wall", {150, 60, 150, 40});
            stage.place("glass", {100, 60, 50, 2});
            if (onCrate) stage.add("wood", Rect{117, 54, 16, 6});
            ASSERT_TRUE(stage.settle(300));
            stage.enter({onCrate ? 125.0 : 80.0, 54}, {.density = density});
            stage.go({{onCrate ? 0.0 : 30.0, 0}}, 200);
            EXPECT_EQ(stage.feet().y > 70, density > 1000) << onCrate << " " << density;
        }
    }
}

TEST(Weight, ItStrainsTheJointThatHoldsItsPlank) {
    for (const double spare : {0.9, 1.15}) {
        Stage stage;
        const BodyId plank = stage.add("wood", Rect{100, 50, 40, 4});
        const double breaksAbove = 300 * (stage.body(plank).mass + spare * 75.6);
        const JointId weld = stage.join(
            {.kind = JointKind::Weld, .first = plank, .at = {120, 52}, .breaksAbove = breaksAbove});
        ASSERT_TRUE(stage.settle(300));
        stage.enter({120, 50}).go({}, 100);
        EXPECT_EQ(stage.world.hasJoint(weld), spare > 1);
    }
}

TEST(Weight, ItDoesNotSpeedUpAFallingPlank) {
    Stage stage(WorldDef{});
    const BodyId plank = stage.add("wood", Rect{-10, 0, 20, 3});
    EXPECT_TRUE(always(stage.enter({0, 0}).go({}, 60), &CharacterState::onGround));
    EXPECT_NEAR(stage.body(plank).velocity.y, 300, 8);
}

TEST(Shoving, ABodyThatRunsIntoItTakesItAlong) {
    for (const double speed : {10.0, 120.0, 950.0}) {
        Stage stage(2000);
        const BodyId door = stage.add("iron", Rect{40, kFloor - 30, 1, 30}, {.kinematic = true});
        stage.enter({66, kFloor});
        ASSERT_TRUE(stage.settle(200));
        ASSERT_TRUE(stage.world.setVelocity(door, {speed, 0}, 0));
        EXPECT_FALSE(ever(stage.go({}, speed < 100 ? 300 : 100), &CharacterState::crushed));
        EXPECT_NEAR(stage.feet().x - stage.body(door).position.x, 3.5, 2 + speed / 60) << speed;
        EXPECT_GT(stage.feet().x, stage.body(door).position.x);
    }
}

TEST(Shoving, APistonCrushesItAgainstAWallAndLetsItGo) {
    Stage stage;
    stage.place("wall", {100, 0, 1, kFloor});
    const BodyId piston =
        stage.add("iron", Rect{60, 20, 20, 80}, {.velocity = {30, 0}, .kinematic = true});
    stage.enter({90, kFloor}).go({}, 36);
    EXPECT_TRUE(stage.now().crushed);
    EXPECT_EQ(stage.now().box.x, 94);
    ASSERT_TRUE(stage.world.setVelocity(piston, {-30, 0}, 0));
    stage.go({}, 20);
    EXPECT_FALSE(stage.now().crushed);
    EXPECT_TRUE(stage.now().onGround);
    EXPECT_EQ(stage.now().box.x, 94);
}

TEST(Shoving, ALightCrateSlidesOffItsHeadAndASlabCrushesIt) {
    Stage stage;
    stage.enter({100, kFloor});
    const BodyId crate = stage.add("wood", Rect{94, 20, 14, 10});
    EXPECT_FALSE(ever(stage.go({}, 200), &CharacterState::crushed));
    EXPECT_NEAR(stage.feet().x, 100, 3);
    EXPECT_GT(stage.body(crate).position.y, kFloor - 8);
    EXPECT_TRUE(stage.settle(200));

    stage.enter({200, kFloor}).add("stone", Rect{160, 20, 80, 20});
    ASSERT_TRUE(stage.settle(400));
    EXPECT_TRUE(stage.now().crushed);
}

TEST(Shoving, ARoofKeepsACrateOffItsHead) {
    Stage stage;
    stage.place("wall", {0, kFloor - 15, 300, 1});
    const BodyId crate = stage.enter({100, kFloor}).add("wood", Rect{94, 20, 14, 10});
    ASSERT_TRUE(stage.settle(300));
    EXPECT_NEAR(stage.body(crate).position.x, 101, 0.1);
}

TEST(Shoving, OnlyAHeavyPlankPinsIt) {
    for (const char* material : {"wood", "iron"}) {
        Stage stage;
        stage.enter({100, kFloor}).add(material, Rect{80, kFloor - 17, 40, 5});
        stage.run(1);
        EXPECT_EQ(stage.now().crushed, material == std::string_view("iron"));
    }
}

TEST(Burial, ItIsEasedOutOfALittleAndCrushedByMuch) {
    for (const char* material : {"stone", "sand"}) {
        Stage stage;
        stage.enter({150, kFloor});
        ASSERT_TRUE(stage.settle(100));
        stage.place(material, {0, kFloor - 9, 300, 9}).run(1);
        EXPECT_EQ(stage.feet(), (Vec2{150, kFloor - 9}));
        EXPECT_FALSE(stage.now().crushed);

        stage.place(material, {0, kFloor - 49, 300, 40});
        ASSERT_TRUE(stage.settle(200));
        EXPECT_TRUE(always(stage.go({{60, 0}, 100}, 5), &CharacterState::crushed));
        EXPECT_EQ(stage.feet(), (Vec2{150, kFloor - 9}));
        ASSERT_TRUE(stage.settle(200));
        stage.place("empty", {0, 0, 300, kFloor - 12}).run(1);
        EXPECT_FALSE(stage.now().crushed);
    }
}

TEST(Burial, ItIsNotEasedThroughAWall) {
    Stage stage;
    stage.place("wall", {46, 85, 8, 15}).place("empty", {47, 86, 6, 14});
    stage.enter({50, kFloor}).place("stone", {47, kFloor - 1, 6, 1}).run(1);
    EXPECT_TRUE(stage.now().crushed);
    EXPECT_EQ(stage.feet(), (Vec2{50, kFloor}));
}

TEST(Burial, FreezingWaterLiftsAWader) {
    Stage stage;
    stage.place("water", {0, kFloor - 6, 300, 6});
    stage.enter({150, kFloor}).place("water", {0, kFloor - 6, 300, 6}, -150).run(120);
    ASSERT_GT(stage.count("ice"), 1500U);
    EXPECT_FALSE(stage.now().crushed);
    EXPECT_EQ(stage.count("ice", stage.now().box), 0);
    EXPECT_LT(stage.feet().y, kFloor - 3);
}

}  // namespace
}  // namespace scree::test
