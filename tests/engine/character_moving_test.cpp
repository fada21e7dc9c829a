// How characters walk, jump and swim (docs/characters.md).
#include <cmath>

#include "engine/course.hpp"

namespace scree::test {
namespace {

TEST(Walking, ItFallsLandsAndLetsTheWorldRest) {
    Course course;
    course.enter({50.25, 20});
    EXPECT_FALSE(course.now().onGround);
    course.go({}, 60);
    EXPECT_EQ(course.feet(), (Vec2{50.25, kFloor}));
    EXPECT_EQ(course.now().box, (Rect{47, kFloor - 14, 6, 14}));
    EXPECT_TRUE(course.now().onGround);
    EXPECT_EQ(course.now().ground, course.id("wall"));
    ASSERT_EQ(course.events.size(), 1U);
    EXPECT_EQ(course.events[0].kind, EventKind::Impact);
    EXPECT_NEAR(course.events[0].speed, std::sqrt(2 * 300 * 80), 5);
    ASSERT_TRUE(course.settle(30));
    ASSERT_TRUE(course.world.steer(course.hero, {}));
    EXPECT_TRUE(course.world.atRest());

    course.place("empty", {40, kFloor, 20, 20});
    ASSERT_TRUE(course.settle(100));
    EXPECT_EQ(course.feet().y, kFloor + 20);
}

TEST(Walking, SlowSpeedsAddUp) {
    Course course;
    course.enter({50, kFloor}).go({{1.5, 0}}, 100);
    EXPECT_NEAR(course.feet().x, 52.5, 1e-9);
}

TEST(Walking, ItFollowsHillsWithoutLeavingTheGround) {
    for (const CharacterDef& def : {CharacterDef{}, ball(12)}) {
        for (const double speed : {20.0, 60.0, 300.0}) {
            for (const double slope : {0.2, 1.0, 2.0}) {
                Course course;
                course.heap("wall", 80, 140, [&](int x) {
                    return static_cast<int>(slope * (30 - std::abs(x - 110)));
                });
                const auto path = course.enter({20, kFloor}, def)
                                      .go({{speed, 0}}, static_cast<int>(60 * 200 / speed));
                EXPECT_TRUE(always(path, &CharacterState::onGround)) << speed << " " << slope;
                EXPECT_FALSE(ever(path, &CharacterState::wallRight));
                EXPECT_NEAR(highest(path), kFloor - 30 * slope, 4);
                EXPECT_GT(course.feet().x, 170);
                EXPECT_EQ(course.feet().y, kFloor);
            }
        }
    }
}

TEST(Walking, AStepIsClimbedAndAWallIsNot) {
    Course course;
    course.place("wall", {60, kFloor - 3, 100, 3}).place("wall", {100, kFloor - 7, 20, 4});
    course.enter({20, kFloor}).go({{60, 0}}, 120);
    EXPECT_EQ(course.feet(), (Vec2{97, kFloor - 3}));
    EXPECT_TRUE(course.now().wallRight);
    EXPECT_FALSE(course.now().wallLeft);
    EXPECT_EQ(course.now().velocity, Vec2{});
    EXPECT_TRUE(always(course.go({{-60, 0}}, 120), &CharacterState::onGround));
    EXPECT_EQ(course.feet(), (Vec2{3, kFloor}));
    EXPECT_TRUE(course.now().wallLeft);
}

TEST(Walking, LeaningOnAWallIsOneImpact) {
    Course course;
    course.place("wall", {100, 0, 5, kFloor});
    course.enter({50, kFloor}, {.acceleration = 6000}).go({{120, 0}}, 200);
    EXPECT_EQ(course.events.size(), 1U);
}

TEST(Jumping, SteeringAgainBeforeTheTickKeepsTheJump) {
    Course course;
    course.enter({50, kFloor}).go({}, 5);
    ASSERT_TRUE(course.world.steer(course.hero, {.jump = 120}));
    EXPECT_LT(highest(course.go({}, 30)), kFloor - 20);
}

TEST(Walking, ItSlidesOnIce) {
    const auto brakingOn = [](std::string_view floor) {
        Course course;
        course.place(floor, {0, kFloor, 300, 4});
        course.enter({20, kFloor}).go({{60, 0}}, 60);
        const double from = course.feet().x;
        course.go({}, 90);
        return course.feet().x - from;
    };
    EXPECT_LT(brakingOn("stone"), 3);
    EXPECT_GT(brakingOn("ice"), 15);
}

TEST(Walking, AMaskFitsWhereItsBoxWouldNot) {
    CharacterDef boot{.width = 6, .height = 6, .mask = std::vector<std::uint8_t>(36, 1)};
    for (int y = 0; y < 4; ++y) std::fill_n(&boot.mask[6 * y + 2], 4, 0);
    Course course;
    course.place("wall", {60, 0, 20, kFloor - 2});
    course.enter({20, kFloor}, boot).go({{60, 0}}, 60);
    EXPECT_EQ(course.now().box.x, 58);
}

TEST(Jumping, ItRisesByItsSpeedOnceAndNotFromTheAir) {
    Course course;
    course.enter({50, kFloor});
    course.go({.jump = 120}, 10);
    EXPECT_NEAR(highest(course.go({.jump = 120}, 80)), kFloor - 24, 1.5);
    EXPECT_TRUE(course.now().onGround);
}

TEST(Jumping, ACeilingStopsIt) {
    Course course;
    course.place("wall", {0, kFloor - 21, 300, 1});
    const auto path = course.enter({50, kFloor}).go({.jump = 200}, 30);
    EXPECT_TRUE(ever(path, &CharacterState::ceiling));
    EXPECT_EQ(highest(path), kFloor - 6);
    EXPECT_TRUE(course.now().onGround);
    EXPECT_FALSE(course.now().ceiling);
}

TEST(Jumping, ALateJumpOffALedgeCounts) {
    for (const int late : {2, 10}) {
        Course course;
        course.place("wall", {0, 40, 50, 2}).run(1);
        course.enter({40, 40});
        while (course.now().onGround) course.go({{60, 0}}, 1);
        course.go({{60, 0}}, late);
        EXPECT_EQ(highest(course.go({{60, 0}, 120}, 30)) < 30, late == 2);
    }
}

TEST(Tunnelling, NoSpeedPassesAThinWall) {
    for (const int side : {1, 6, kMaxCharacterSide}) {
        for (int turn = 0; turn < 48; ++turn) {
            Course course(WorldDef{.gravity = turn % 2 == 0 ? 300.0 : 0.0});
            // A diamond of cells that touch only at their corners.
            for (int x = -90; x <= 90; ++x) {
                course.place("wall", {x, 90 - std::abs(x), 1, 1})
                    .place("wall", {x, std::abs(x) - 90, 1, 1});
            }
            course.enter({0.5, side / 2.0}, {.width = side, .height = side});
            const double speed = turn % 3 == 0 ? 400 : 0.999 * kMaxCharacterSpeed;
            for (int tick = 0; tick < 20; ++tick) {
                const Vec2 velocity = direction(turn * std::numbers::pi / 24) * speed;
                ASSERT_TRUE(course.world.setVelocity(course.hero, velocity));
                course.go({velocity}, 1);
                ASSERT_LT(std::abs(course.feet().x) + std::abs(course.feet().y), 92);
            }
            EXPECT_GT(length(course.feet() - Vec2{0, side / 2.0}), 25);
        }
    }
}

TEST(Powder, StrayGrainsAndFallingSandDoNotSlowIt) {
    Course clean;
    Course strewn;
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
        Course course;
        course.heap(powder, 90, 210, [](int x) { return 30 - std::abs(x - 150) / 2; });
        ASSERT_TRUE(course.settle(2000));
        const auto cells = course.cells();
        course.enter({10, kFloor}, {.stepHeight = 1});
        EXPECT_TRUE(always(course.go({{60, 0}}, 140), &CharacterState::onGround));
        EXPECT_EQ(course.now().ground, course.id(powder));
        EXPECT_NEAR(course.feet().y, kFloor - course.heights(powder)[150], 1);
        EXPECT_TRUE(always(course.go({{60, 0}}, 120), &CharacterState::onGround));
        EXPECT_GT(course.feet().x, 265);
        EXPECT_EQ(course.cells(), cells);
    }
}

TEST(Powder, ItRisesWithAHeapThatIsPouredOnIt) {
    Course course;
    course.place("wall", {38, 30, 2, 70}).place("wall", {60, 30, 2, 70});
    ASSERT_TRUE(course.world.addSource(
        {.rect = {42, 0, 16, 1}, .material = course.id("sand"), .rate = 200, .total = 800}));
    EXPECT_FALSE(ever(course.enter({50, kFloor}).go({}, 400), &CharacterState::crushed));
    EXPECT_NEAR(course.feet().y, kFloor - 40, 4);
    EXPECT_EQ(course.count("sand"), 800U);
}

TEST(Liquid, ItSplashesFloatsAndSleeps) {
    Course course = pool();
    course.enter({150, 30}, {.density = 700}).go({}, 60);
    ASSERT_EQ(course.events.size(), 1U);
    EXPECT_EQ(course.events[0].kind, EventKind::Splash);
    EXPECT_EQ(course.events[0].material, course.id("water"));
    EXPECT_NEAR(course.events[0].at.y, 60, 0.51);
    ASSERT_TRUE(course.settle(600));
    EXPECT_NEAR(course.feet().y, 60 + 0.7 * 14, 0.3);
    EXPECT_EQ(course.now().depth, 10);
    EXPECT_EQ(course.now().liquid, course.id("water"));

    course.place("empty", {60, 60, 180, 5});
    ASSERT_TRUE(course.settle(600));
    EXPECT_NEAR(course.feet().y, 65 + 0.7 * 14, 0.3);
}

TEST(Liquid, ACorkComesToRest) {
    for (const int side : {1, 14}) {
        Course course = pool();
        course.enter({150, 20}, {.width = side, .height = side, .density = 10});
        EXPECT_TRUE(course.settle(300));
        EXPECT_NEAR(course.feet().y, 60, 0.2);
    }
}

TEST(Liquid, ItClimbsOntoARaft) {
    Course course = pool();
    const BodyId raft = course.add("wood", Rect{125, 56, 80, 10});
    ASSERT_TRUE(course.settle(2000));
    course.enter({110, 73}).go({{40, 0}}, 80);
    EXPECT_EQ(course.now().groundBody, raft);
}

TEST(Liquid, ADenseOneSinksAndCanSwimUp) {
    Course course = pool();
    course.enter({150, 60}, {.density = 1300});
    ASSERT_TRUE(course.settle(600));
    EXPECT_EQ(course.feet().y, kFloor);
    course.go({{0, -60}}, 180);
    EXPECT_LT(course.now().depth, 14);
}

TEST(Liquid, ItDivesAndSwimsSlowerThanItWalks) {
    const auto distanceIn = [](std::string_view liquid) {
        Course course = pool(4, liquid);
        course.enter({80, 74}).go({{60, 30}}, 60);
        return course.feet() - Vec2{80, 74};
    };
    EXPECT_NEAR(distanceIn("water").x, 41, 4);
    EXPECT_GT(distanceIn("water").y, 10);
    EXPECT_LT(distanceIn("mud").x, 20);
}

TEST(Liquid, ItClimbsOutAtALowBankOnly) {
    for (const char* liquid : {"water", "mud"}) {
        for (const int bank : {0, 6, 20}) {
            Course course = pool(bank, liquid);
            course.enter({220, 74}).go({{60, 0}}, 300);
            EXPECT_EQ(course.feet().x, bank < 20 ? 297 : 237) << liquid << " " << bank;
        }
    }
}

TEST(Liquid, ItJumpsFromTheSurfaceButNotFromBelow) {
    Course course = pool();
    course.enter({150, 73});
    EXPECT_LT(highest(course.go({.jump = 150}, 40)), 55);
    course.enter({100, 90});
    EXPECT_GT(highest(course.go({.jump = 150}, 20)), 88);
}

TEST(Touching, ItKnowsWhatItWadesInAndLeansOn) {
    Course course;
    course.place("water", {0, kFloor - 5, 53, 5}).place("iron", {53, 80, 4, 20}, 90);
    course.enter({50, kFloor});
    const std::vector<Touching> found = *course.world.touching(course.hero);
    ASSERT_EQ(found.size(), 3U);
    EXPECT_TRUE(std::ranges::is_sorted(found, {}, &Touching::material));
    const auto of = [&](std::string_view name) {
        return *std::ranges::find(found, course.id(name), &Touching::material);
    };
    EXPECT_EQ(of("water").cells, 7 * 5);
    EXPECT_EQ(of("water").depth, 5);
    EXPECT_EQ(of("iron").cells, 14);
    EXPECT_EQ(of("iron").depth, 0);
    EXPECT_NEAR(of("iron").temperature, 90, 0.1);
    EXPECT_EQ(of("wall").cells, 6);
    EXPECT_EQ(course.now().depth, 5);
    course.go({{-60, 0}}, 30);
    EXPECT_NEAR(course.now().velocity.x, -54, 5);
    EXPECT_TRUE(course.now().onGround);
}

}  // namespace
}  // namespace scree::test
