// Characters among each other, bodies, casts and sensors.
#include <gmock/gmock.h>

#include "engine/course.hpp"

namespace scree::test {
namespace {

using testing::ElementsAre;

TEST(Encounters, SolidCharactersBlockAndStandOnEachOther) {
    Course course;
    const CharacterId other =
        *course.world.addCharacter({.position = {100, kFloor}, .solid = true});
    const CharacterId above = *course.world.addCharacter({.position = {100, 50}, .solid = true});
    course.enter({50, kFloor}, {.solid = true}).go({{120, 0}}, 60);
    EXPECT_EQ(course.feet().x, 94);
    EXPECT_EQ(std::ranges::count(course.events, other, &Event::otherCharacter), 1);
    EXPECT_EQ(course.world.character(above)->position.y, kFloor - 14);
    ASSERT_TRUE(course.world.removeCharacter(other));
    EXPECT_GT(course.go({{120, 0}}, 10).back().position.x, 104);
    EXPECT_EQ(course.run(60).world.character(above)->position.y, kFloor);
}

TEST(Encounters, SolidCharactersThatBeginInOnePlaceCanPart) {
    Course course;
    ASSERT_TRUE(course.world.addCharacter({.position = {100, kFloor}, .solid = true}));
    EXPECT_FALSE(ever(course.enter({100, kFloor}, {.solid = true}).go({{60, 0}}, 30),
                      &CharacterState::crushed));
    EXPECT_GT(course.feet().x, 120);
}

TEST(Encounters, ASolidCharacterPropsUpACrateUntilItLeaves) {
    Course course;
    const BodyId crate = course.add("wood", Rect{95, 60, 10, 10});
    ASSERT_TRUE(course.enter({100, kFloor}, {.solid = true}).settle(300));
    EXPECT_NEAR(course.body(crate).position.y, kFloor - 14 - 5, 0.6);
    ASSERT_TRUE(course.world.teleport(course.hero, {200, kFloor}));
    EXPECT_NEAR(course.run(60).body(crate).position.y, kFloor - 5, 0.5);
}

TEST(Encounters, EveryShellThatStrikesACharacterNamesBoth) {
    for (int shot = 0; shot < 24; ++shot) {
        Course course;
        course.enter({150.0 + shot, kFloor}, {.solid = shot % 2 == 0}).run(20);
        const BodyId shell =
            course.add("iron", Disc{60, kFloor - 8, 1 + shot % 3},
                       {.velocity = {120.0 + 35 * shot, 0}, .settings = {.gravityScale = 0}});
        course.go({}, 60);
        EXPECT_GE(std::ranges::count(course.events, shell, &Event::body), 1) << shot;
    }
}

TEST(Encounters, AFilterLetsACharacterAndABodyPassEachOther) {
    Course course;
    const BodyId crate =
        course.add("iron", Rect{80, kFloor - 20, 20, 20}, {.settings = {.filter = {2, 1}}});
    course.enter({50, kFloor}, {.filter = {4, 1}}).go({{60, 0}}, 80);
    EXPECT_GT(course.feet().x, 120);
    EXPECT_NEAR(course.body(crate).position.x, 90, 0.01);
}

TEST(Encounters, CastsSeeCharactersAndHeedFilters) {
    Course course;
    const BodyId crate =
        course.add("wood", Rect{150, kFloor - 20, 20, 20}, {.settings = {.filter = {4, 1}}});
    course.enter({100, kFloor}, {.filter = {2, 1}});
    const auto cast = [&](const CastFilter& filter) {
        return course.world.castRay({0, 95}, {400, 95}, filter)->value();
    };
    EXPECT_EQ(cast({}).body, crate);
    const CastHit hit = cast({.characters = true});
    EXPECT_EQ(hit.character, course.hero);
    EXPECT_EQ(hit.point, (Vec2{97, 95}));
    EXPECT_EQ(hit.normal, (Vec2{-1, 0}));
    EXPECT_EQ(cast({.characters = true, .ignoredCharacter = course.hero}).body, crate);
    EXPECT_EQ(cast({.characters = true, .filter = {1, 1}}).point.x, 300);
    EXPECT_NEAR(
        course.world.castBox({4, 4}, {100, 0}, {100, 100}, {.characters = true})->value().share,
        0.84, 1e-9);
}

TEST(Encounters, SensorsTellWhatComesAndGoesAndSurviveASave) {
    Course course;
    const SensorId door = *course.world.addSensor({Rect{80, 0, 10, kFloor}});
    const BodyId crate = course.add("wood", Rect{82, 10, 4, 4}, {.kinematic = true});
    course.enter({50, kFloor}).go({{60, 0}}, 35);
    EXPECT_THAT(*course.world.overlaps(Rect{80, 0, 10, kFloor}),
                ElementsAre(Overlap{{}, course.hero}, Overlap{crate}));
    EXPECT_THAT(*course.world.overlaps(Disc{78, 6, 5}), testing::IsEmpty());
    course.world = *decodeSave(encodeSave(course.world));
    course.go({{60, 0}}, 35);
    ASSERT_EQ(course.events.size(), 2U);
    EXPECT_EQ(std::pair(course.events[0].kind, course.events[0].sensor),
              std::pair(EventKind::Enter, door));
    EXPECT_EQ(course.events[1].kind, EventKind::Leave);
    ASSERT_TRUE(course.world.removeBody(crate));
    EXPECT_EQ(std::ranges::count(course.run(1).world.events(), crate, &Event::body), 1);
}

TEST(Encounters, NoSensorEventIsLostToTheLimit) {
    Course course;
    for (int index = 0; index < 300; ++index)
        ASSERT_TRUE(course.world.addSensor({Rect{0, 0, 100, kFloor}}));
    course.enter({50, kFloor}).go({}, 3);
    EXPECT_EQ(course.events.size(), 300U);
}

TEST(Stances, ItCrouchesAndCannotStandUpUnderARoof) {
    Course course;
    course.place("wall", {60, 0, 40, kFloor - 8});
    course.enter({50, kFloor}, {.userData = 7});
    CharacterDef def = *course.world.characterDef(course.hero);
    def.height = 7;
    ASSERT_TRUE(course.world.configure(course.hero, def));
    course.go({{60, 0}}, 30);
    def.height = 14;
    EXPECT_FALSE(course.world.configure(course.hero, def));
    course.go({{60, 0}}, 40);
    EXPECT_TRUE(course.world.configure(course.hero, def));
    EXPECT_EQ(course.feet().y, kFloor);
    EXPECT_EQ(course.now().userData, 7U);
}

TEST(Stances, ItFliesAndHovers) {
    Course course;
    course.enter({50, kFloor}, {.flies = true}).go({{30, -40}}, 60);
    EXPECT_NEAR(course.feet().y, kFloor - 40, 4);
    course.go({}, 10);
    EXPECT_TRUE(course.settle(60));
    EXPECT_LT(course.feet().y, kFloor - 35);
}

TEST(Stances, SteeringDoesNotBrakeAKnockInTheAir) {
    Course course;
    ASSERT_TRUE(course.enter({50, kFloor}).world.setVelocity(course.hero, {150, -150}));
    EXPECT_EQ(course.go({}, 50).back().velocity.x, 150);
    EXPECT_TRUE(course.settle(100));
}

TEST(Stances, ItPassesGrassJumpsThroughAPlatformAndRidesABelt) {
    Course course(
        WorldDef{.bounds = Rect{0, 0, 300, kFloor}},
        builtinsWith("[materials]\ngrass = { inherits = 'wall', passable = true }\n"
                     "ledge = { inherits = 'wall', platform = true, surface_speed = 20 }"));
    course.place("grass", {60, 80, 20, 20}).place("ledge", {90, 76, 200, 4});
    course.enter({50, kFloor}).go({{60, 0}}, 60);
    EXPECT_GT(course.feet().x, 100);
    EXPECT_EQ(course.world.castRay({0, 90}, {99, 90})->has_value(), false);
    course.go({.jump = 150}, 70);
    EXPECT_EQ(course.feet().y, 76);
    EXPECT_EQ(course.now().velocity.x, 20);
    course.go({{0, 1}}, 40);
    EXPECT_EQ(course.feet().y, kFloor);
}

TEST(Stances, OneTickOfDownDropsItThroughAPlatform) {
    Course course(WorldDef{.bounds = Rect{0, 0, 300, kFloor}},
                  builtinsWith("[materials]\nledge = { inherits = 'wall', platform = true }"));
    course.place("ledge", {0, 60, 200, 3});
    course.enter({50, 60}).go({}, 10);
    course.go({{0, 1}}, 1);
    EXPECT_EQ(course.go({}, 60).back().position.y, kFloor);
}

TEST(Encounters, ACrateInGrassStopsCastsAndWalkersAndFeelsBlasts) {
    Course course(WorldDef{.bounds = Rect{0, 0, 300, kFloor}},
                  builtinsWith("[materials]\ngrass = { inherits = 'wall', passable = true }"));
    const BodyId crate = course.place("grass", {70, 80, 90, 20}).add("iron", Rect{110, 60, 14, 14});
    const CastHit hit = course.run(150).world.castRay({0, 95}, {299, 95})->value();
    EXPECT_EQ(hit.body, crate);
    EXPECT_EQ(hit.material, course.id("iron"));
    EXPECT_EQ(course.world.bodyAt({116, 95}), crate);
    EXPECT_LT(course.enter({50, kFloor}).go({{60, 0}}, 120).back().position.x, 115);
    course.go({}, 60);
    course.blast({.at = course.body(crate).position + Vec2{17, 0}, .radius = 8, .power = 0.1});
    EXPECT_LT(course.body(crate).velocity.x, -0.1);
}

TEST(Encounters, ACastFindsABodyInsideOneThatItPasses) {
    Box box(200, 100);
    const BodyId outer = box.add("wood", Rect{100, 80, 20, 20}, {.settings = {.filter = {2, 1}}});
    const BodyId inner = box.add("iron", Rect{107, 60, 6, 6}, {.settings = {.filter = {4, 1}}});
    const World& world = box.run(120).world;
    EXPECT_EQ(world.castRay({50, 97}, {190, 97}, {.ignored = outer})->value().body, inner);
    EXPECT_EQ(world.castRay({50, 97}, {190, 97}, {.filter = {~0U, 4}})->value().body, inner);
}

TEST(Encounters, AWorldIsNotAtRestWhileASensorHasNews) {
    Box box(100, 100);
    box.add("wood", Rect{40, 90, 10, 10});
    ASSERT_TRUE(box.settle(300));
    ASSERT_TRUE(box.world.addSensor({Rect{30, 80, 30, 20}}));
    EXPECT_FALSE(box.world.atRest());
    EXPECT_TRUE(box.run(1).world.atRest());
}

TEST(Stances, AFloodCarriesItButItsOwnWakeDoesNot) {
    Course flood(400);
    flood.place("water", {0, 20, 90, 80});
    flood.enter({110, kFloor}).go({}, 90);
    EXPECT_GT(flood.feet().x, 160);
    Course lake = pool();
    lake.enter({70, 90}).go({{60, 0}}, 150);
    EXPECT_LT(lake.now().velocity.x, 55);
}

TEST(Stances, ARiderKeepsItsPixelOnADeck) {
    for (const Vec2 velocity : {Vec2{37, 0}, Vec2{-11, -7}, Vec2{90, 23}}) {
        Course course(WorldDef{});
        const BodyId deck = course.add("iron", Rect{-30, 0, 60, 4}, {.kinematic = true});
        ASSERT_TRUE(course.enter({0.3, 0}).run(30).world.setVelocity(deck, velocity, 0));
        for (int tick = 0; tick < 120; ++tick) {
            const Rect box = course.go({}, 1).back().box;
            ASSERT_TRUE(course.world.bodyAt({box.x - 27, box.y + 14}) &&
                        !course.world.bodyAt({box.x - 28, box.y + 14}))
                << tick;
        }
    }
}

}  // namespace
}  // namespace scree::test
