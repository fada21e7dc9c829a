// Digging, painting, converting, reloading materials, and the events that tell of it all.
#include <numeric>

#include <gmock/gmock.h>

#include "engine/worlds.hpp"
#include "properties.hpp"

namespace scree::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::UnorderedElementsAre;

/// Runs some ticks, and returns their events of one kind.
std::vector<Event> hear(Box& box, int ticks, EventKind kind) {
    std::vector<Event> heard;
    for (int tick = 0; tick < ticks; ++tick) {
        box.run(1);
        std::ranges::copy_if(box.world.events(), std::back_inserter(heard),
                             [&](const Event& event) { return event.kind == kind; });
    }
    return heard;
}

double sizeOf(const std::vector<Event>& events) {
    return std::accumulate(events.begin(), events.end(), 0.0,
                           [](double sum, const Event& event) { return sum + event.size; });
}

MaterialDef& named(MaterialSet& set, std::string_view name) {
    return *std::ranges::find(set.materials, name, &MaterialDef::name);
}

TEST(Painting, AThinLineHasNoGapsAndHoldsWater) {
    Box box(100, 100);
    const MaterialId wall = box.id("wall");
    ASSERT_TRUE(box.world.place({Line{{10, 20}, {50, 60}}, wall}));
    ASSERT_TRUE(box.world.place({Line{{50, 60}, {300, -41}}, wall}));
    box.place("water", {45, 30, 10, 10}).run(300);
    EXPECT_EQ(box.count("water", {0, 0, 100, 61}), 100);

    Box level(100, 100);
    ASSERT_TRUE(level.world.place({Line{{10, 20}, {19, 20}}, wall}));
    ASSERT_TRUE(level.world.place({Line{{50, 50}, {50, 59}, 1}, wall}));
    EXPECT_EQ(level.count("wall"), 10U + 32U);
}

TEST(Painting, OverSomeMaterialsLeavesTheRest) {
    Box box(200, 200);
    box.place("stone", {0, 100, 200, 100});
    const BodyId crate = box.add("wood", Rect{10, 90, 10, 10});
    ASSERT_TRUE(box.world.place(
        {.shape = Rect{-5, 0, 500, 500}, .material = box.id("water"), .over = {kEmpty}}));
    ASSERT_TRUE(box.world.place(
        {.shape = Disc{100, 100, 900}, .material = box.id("ice"), .over = {box.id("stone")}}));
    EXPECT_EQ(box.count("water"), 19900U);
    EXPECT_EQ(box.count("ice"), 20000U);
    EXPECT_EQ(box.body(crate).cells, 100);
}

TEST(Painting, OverABodyReplacesOnlyThePixelsThatItLists) {
    Box box(100, 100);
    Stencil veined{{40, 80, 20, 20}, std::vector(400, box.id("iron"))};
    for (int step = 0; step < 20; ++step) veined.materials[step * 21] = box.id("wood");
    ASSERT_TRUE(box.world.addBody({veined}));
    ASSERT_TRUE(box.world.place(
        {.shape = veined.rect, .material = box.id("stone"), .over = {kEmpty, box.id("wood")}}));
    EXPECT_THAT(*box.world.countIn(veined.rect),
                UnorderedElementsAre(Amount{box.id("stone"), 20}, Amount{box.id("iron"), 380}));
    EXPECT_EQ(box.count("iron"), 380U);
    EXPECT_EQ(box.count("wood"), 0U);
}

TEST(Digging, TakesWhatIsSoftEnoughAndSaysWhat) {
    Box box(100, 100,
            builtinsWith("[materials.soft]\nstate = 'solid'\nhardness = "
                         "0.1\n[materials.hard]\nstate = 'solid'\nhardness = 5"));
    box.place("wall", {0, 90, 100, 10})
        .place("hard", {0, 80, 100, 10})
        .place("soft", {0, 70, 100, 10});
    box.place("sand", {0, 60, 100, 10}).place("water", {0, 50, 100, 10});
    EXPECT_THAT(*box.world.dig({Rect{-10, 0, 20, 200}}),
                ElementsAre(Amount{box.id("sand"), 100}, Amount{box.id("soft"), 100}));
    EXPECT_THAT(*box.world.dig({Rect{0, 0, 10, 100}, 1000}),
                ElementsAre(Amount{box.id("hard"), 100}));
    EXPECT_THAT(*box.world.dig({Rect{0, 0, 20, 100}, 1, {box.id("water")}}),
                ElementsAre(Amount{box.id("water"), 200}));
    EXPECT_THAT(*box.world.countIn(Rect{0, 0, 10, 100}), ElementsAre(Amount{box.id("wall"), 100}));
}

/// Its chunks hold the only copy of their cells, which the first write replaces.
TEST(Digging, WorksInAWorldThatWasJustOpened) {
    Box box(64, 64);
    box.place("stone", {0, 30, 64, 34});
    World opened = *decodeSave(encodeSave(box.world));
    const DigDef hole{Rect{10, 20, 30, 30}, 1000};
    EXPECT_THAT(*opened.dig(hole), ElementsAre(Amount{box.id("stone"), 600}));
    ASSERT_TRUE(box.world.dig(hole));
    EXPECT_EQ(opened.hash(), box.world.hash());
}

TEST(Digging, CutsBodiesAndDropsWhatItUndermines) {
    Box box(100, 100);
    box.place("stone", {40, 40, 10, 60});
    box.add("wood", Rect{0, 90, 30, 10});
    EXPECT_THAT(*box.world.dig({Line{{15, 80}, {15, 200}, 1}}),
                ElementsAre(Amount{box.id("wood"), 30}));
    EXPECT_EQ(box.world.bodies().size(), 2U);
    ASSERT_TRUE(box.world.dig({Rect{35, 60, 20, 5}, 100}));
    const std::vector<Event> splits = hear(box, 1, EventKind::Split);
    ASSERT_EQ(splits.size(), 2U);
    EXPECT_EQ(splits[0].material, box.id("wood"));
    EXPECT_EQ(splits[1].size, 200);
    EXPECT_EQ(splits[1].body, BodyId{});
    EXPECT_EQ(box.body(splits[1].otherBody).cells, 200);
}

TEST(Digging, EveryCellIsInTheWorldOrInTheInventory) {
    forSeeds(12, [](std::uint64_t seed) {
        Rolls rolls(seed);
        Box box = randomCave(seed, {"sand", "water", "gravel"}, "stone");
        const Rect bounds = *box.world.def().bounds;
        const auto anywhere = [&] {
            return Point{bounds.x + static_cast<int>(rolls.below(bounds.width)),
                         bounds.y + static_cast<int>(rolls.below(bounds.height))};
        };
        const auto total = [&] {
            const std::vector<std::uint64_t> counts = box.world.counts();
            return std::accumulate(counts.begin() + 1, counts.end(), std::uint64_t{0});
        };
        std::uint64_t expected = total();
        for (int round = 0; round < 24; ++round) {
            const Point at = anywhere();
            const std::vector<BodyState> bodies = box.world.bodies();
            if (round % 4 == 0) {
                for (const Amount& dug : *box.world.dig({Line{at, anywhere(), 2}, 100}))
                    expected -= dug.cells;
            } else if (round % 4 == 3 && !bodies.empty()) {
                ASSERT_TRUE(box.world.turnIntoTerrain(bodies.back().id));
            } else if (const auto body = box.world.turnIntoBody(Disc{at.x, at.y, 9})) {
                ASSERT_TRUE(box.world.setVelocity(*body, {0, -40}, 5));
            }
            ASSERT_EQ(total(), expected);
            box.run(6);
            ASSERT_EQ(total(), expected);
        }
    });
}

TEST(Converting, ATurnedBodyBecomesSolidTerrainWhereItLies) {
    Box box(100, 100);
    const BodyId id = box.add("wood", Rect{30, 30, 30, 20}, {.temperature = 90, .angle = 0.7});
    EXPECT_EQ(box.world.bodyAt({45, 40}), id);
    ASSERT_TRUE(box.world.turnIntoTerrain(id));
    EXPECT_NEAR(box.world.temperatureAt({45, 40}), 90, 0.1);
    box.run(30);
    EXPECT_EQ(box.world.bodyAt({45, 40}), std::nullopt);
    EXPECT_EQ(box.count("wood"), 600U);
    EXPECT_EQ(box.count("wood", {40, 35, 10, 10}), 100);
    EXPECT_GT(box.count("wood", {20, 20, 50, 40}), 590);

    const Result<BodyId> again = box.world.turnIntoBody(Rect{0, 0, 100, 70});
    ASSERT_TRUE(again);
    box.run(60);
    EXPECT_GT(box.body(*again).position.y, 80);
    EXPECT_THAT(box.world.turnIntoBody(Rect{0, 0, 9, 9}).error().message, HasSubstr("no terrain"));
}

TEST(Heating, AddsToEachCellAndLightsFuel) {
    Box box(60, 60);
    box.place("iron", {0, 50, 10, 10}, 100).place("wood", {40, 50, 10, 10});
    ASSERT_TRUE(box.world.addHeat(Rect{0, 0, 5, 60}, -150));
    EXPECT_NEAR(box.world.temperatureAt({2, 55}), -50, 0.1);
    EXPECT_NEAR(box.world.temperatureAt({7, 55}), 100, 0.1);
    EXPECT_NEAR(box.world.temperatureAt({2, 5}), 20, 0.1);
    ASSERT_TRUE(box.world.addHeat(Disc{45, 50, 3}, 700));
    EXPECT_LT(box.run(900).count("wood"), 90U);
}

TEST(Particles, ThatAreThrownLandAndSplash) {
    Box box(200, 100);
    box.place("water", {0, 80, 200, 20});
    for (int grain = 0; grain < 10; ++grain) {
        ASSERT_TRUE(box.world.addParticle({box.id("sand"), {10, 20.0 + grain}, {150, 0}}));
    }
    const std::vector<Event> splashes = hear(box, 200, EventKind::Splash);
    EXPECT_EQ(box.count("sand", {80, 90, 60, 10}), 10);
    EXPECT_GE(sizeOf(splashes), 5);
    EXPECT_EQ(splashes.at(0).material, box.id("water"));
    EXPECT_NEAR(splashes.at(0).at.y, 80, 2);
    EXPECT_NEAR(box.world.pressureAt({10, 99}), 20, 1);
}

TEST(Events, AFallIsOneImpactAndThenSilence) {
    Box box(100, 100);
    box.place("stone", {0, 90, 100, 10});
    const BodyId lower = box.add("wood", Rect{40, 50, 16, 10});
    std::vector<Event> impacts = hear(box, 200, EventKind::Impact);
    ASSERT_EQ(impacts.size(), 1U);
    EXPECT_EQ(impacts[0].body, lower);
    EXPECT_EQ(impacts[0].material, box.id("wood"));
    EXPECT_EQ(impacts[0].otherMaterial, box.id("stone"));
    EXPECT_NEAR(impacts[0].at.y, 90, 1);
    EXPECT_NEAR(impacts[0].speed, std::sqrt(2 * 300 * 30), 10);

    const BodyId upper = box.add("wood", Rect{40, 40, 16, 10});
    impacts = hear(box, 200, EventKind::Impact);
    ASSERT_FALSE(impacts.empty());
    EXPECT_THAT((std::array{impacts[0].body, impacts[0].otherBody}),
                UnorderedElementsAre(lower, upper));
    EXPECT_LE(impacts.size(), 2U);
}

TEST(Events, AnImpactOfTwoFastBodiesLiesWhereTheyAreAfterIt) {
    for (const double speed : {100, 200, 400}) {
        Box box(WorldDef{.bounds = Rect{0, 0, 900, 240}, .gravity = 0}, withoutReactions());
        box.add("wood", Rect{120, 110, 20, 20});
        box.add("stone", Rect{50, 100, 40, 40}, {.velocity = {speed, 0}});
        const std::vector<Event> impacts = hear(box, 30, EventKind::Impact);
        ASSERT_FALSE(impacts.empty()) << speed;
        EXPECT_THAT((std::array{impacts[0].material, impacts[0].otherMaterial}),
                    UnorderedElementsAre(box.id("wood"), box.id("stone")))
            << speed;
    }
}

TEST(Events, ABodySplashesAsItEnters) {
    Box box(200, 150);
    box.place("water", {0, 90, 200, 60});
    const BodyId crate = box.add("wood", Rect{90, 20, 16, 16});
    std::vector<Event> splashes = hear(box, 400, EventKind::Splash);
    std::erase_if(splashes, [&](const Event& event) { return event.body != crate; });
    ASSERT_FALSE(splashes.empty());
    EXPECT_LE(splashes.size(), 3U);
    EXPECT_EQ(splashes[0].material, box.id("water"));
    EXPECT_NEAR(splashes[0].at.x, 98, 2);
    EXPECT_GT(splashes[0].speed, 150);
}

TEST(Events, SinkingIntoSandIsOneImpactAndStartingUnderWaterNoSplash) {
    Box box(200, 200);
    box.place("sand", {0, 150, 200, 50}).add("iron", Rect{90, 40, 12, 12});
    EXPECT_EQ(hear(box, 200, EventKind::Impact).size(), 1U);
    box.place("water", {0, 20, 200, 100}).run(300);
    const BodyId shot = box.add("iron", Rect{20, 100, 6, 6}, {.velocity = {100, 0}});
    EXPECT_EQ(std::ranges::count(hear(box, 3, EventKind::Splash), shot, &Event::body), 0);
}

TEST(Events, TellOfBlastsJointsAndCrushing) {
    Box box(
        200, 200,
        builtinsWith("[materials.foam]\nstate = 'solid'\ncrush = { above = 20, into = 'ash' }"));
    const BodyId weight = box.add("iron", Rect{20, 20, 10, 10});
    const JointId weak = box.join({.first = weight, .at = {25, 20}, .breaksAbove = 10});
    box.blast({.at = {100, 20}, .radius = 7});
    box.place("foam", {150, 199, 10, 1})
        .place("wall", {149, 100, 1, 100})
        .place("wall", {160, 100, 1, 100});
    box.place("water", {150, 120, 10, 79}).run(1);

    const std::span<const Event> events = box.world.events();
    ASSERT_EQ(events.size(), 3U);
    EXPECT_EQ(events[0], (Event{EventKind::Break, {155, 199.5}, 10, 0, box.id("foam")}));
    EXPECT_EQ(events[1], (Event{EventKind::Explosion, {100, 20}, 7}));
    EXPECT_EQ(events[2].joint, weak);
    EXPECT_NEAR(events[2].at.y, 20, 1);
    EXPECT_TRUE(box.run(1).world.events().empty());
}

TEST(Events, OnlyTheReactionsThatAreListenedTo) {
    const MaterialSet set = builtinsWith(
        "[materials.a]\nstate = 'solid'\n[materials.b]\nstate = 'solid'\n[[reaction]]\nbetween = "
        "['a', 'b']\ninto = ['stone', "
        "'same']");
    for (const bool listens : {false, true}) {
        Box box(200, 50, set);
        box.place("a", {0, 48, 200, 1}).place("b", {0, 49, 200, 1});
        ASSERT_TRUE(box.world.listen(box.id("b"), box.id("a"), listens));
        const std::vector<Event> reactions = hear(box, 3, EventKind::Reaction);
        EXPECT_EQ(reactions.size(), listens ? 4U : 0U);
        EXPECT_EQ(sizeOf(reactions), listens ? 200 : 0);
    }
}

TEST(Events, AreBoundedAndSayHowManyAreMissing) {
    Box box(50, 50);
    for (int blast = 0; blast < 300; ++blast) box.blast({.at = {25, 25}, .radius = 1});
    EXPECT_EQ(box.run(1).world.events().size(), kMaxEventsPerKind);
    EXPECT_EQ(box.world.droppedEvents(), 300 - kMaxEventsPerKind);
    EXPECT_EQ(box.run(1).world.droppedEvents(), 0U);
}

TEST(Reloading, NewRulesTakeHoldInASleepingWorld) {
    Box box({.bounds = Rect{0, 0, 256, 256}, .detach = false});
    box.place("stone", {0, 192, 256, 64})
        .place("glass", {64, 128, 64, 64})
        .place("brick", {200, 20, 10, 10});
    const BodyId crate = box.add("wood", Rect{10, 182, 10, 10});
    ASSERT_TRUE(box.settle(200));
    const MaterialId brick = box.id("brick");

    MaterialSet set{{{.name = "slag"},
                     {.name = "BRICK", .state = State::Powder},
                     {.name = "wood", .density = 1200}},
                    {{"glass", "stone", "slag", "same"}}};
    ASSERT_TRUE(box.world.setMaterials(set));
    EXPECT_EQ(box.id("brick"), brick);
    EXPECT_NEAR(box.body(crate).mass, 120, 1e-9);
    ASSERT_TRUE(box.settle(600));
    EXPECT_EQ(box.count("brick", {0, 170, 256, 22}), 100);
    EXPECT_EQ(box.count("slag"), 64U);
    EXPECT_EQ(box.count("stone"), 64U * 256);
}

TEST(Reloading, WhatStoodOnAMaterialThatHasMeltedFalls) {
    Box box(100, 100);
    box.place("brick", {45, 50, 10, 50}).place("iron", {40, 40, 20, 10}).run(5);
    ASSERT_TRUE(box.world.setMaterials({{{.name = "brick", .state = State::Liquid}}}));
    EXPECT_EQ(box.run(200).count("iron", {0, 70, 100, 30}), 200);
}

TEST(Reloading, KeepsEveryCellOfABusyWorldAndStillSaves) {
    forSeeds(6, [](std::uint64_t seed) {
        Rolls rolls(seed);
        Box box = randomBox(seed, allMaterials());
        for (int round = 0; round < 8; ++round) {
            meddle(box, rolls, {"wood", "iron"});
            box.run(3);
        }
        const std::vector<std::uint64_t> counts = box.world.counts();
        MaterialSet set = builtins();
        std::ranges::reverse(set.materials);
        named(set, "oil").density = 3000;
        named(set, "water").color = {1, 2, 3};
        ASSERT_TRUE(box.world.setMaterials(set));
        ASSERT_EQ(box.world.counts(), counts);
        Box loaded(*decodeSave(encodeSave(box.world)));
        ASSERT_EQ(loaded.run(30).world.hash(), box.run(30).world.hash());
    });
}

TEST(BadEdits, AreRefusedAndChangeNothing) {
    Box box(100, 100);
    box.add("wood", Rect{10, 10, 10, 10});
    World& world = box.world;
    const std::uint64_t before = world.hash();
    const auto message = [](const auto& result) { return result ? "" : result.error().message; };
    const double nan = std::nan("");
    MaterialSet melted = builtins();
    named(melted, "wood") = {.name = "wood", .state = State::Liquid};

    EXPECT_THAT(message(world.dig({Disc{5, 5, -1}})), HasSubstr("radius"));
    EXPECT_THAT(message(world.dig({Rect{}, nan})), HasSubstr("power"));
    EXPECT_THAT(message(world.dig({Rect{}, 1, {999}})), HasSubstr("999"));
    EXPECT_THAT(message(world.place({.shape = Rect{}, .over = {999}})), HasSubstr("999"));
    EXPECT_THAT(message(world.place({Line{{0, 0}, {kMaxCoordinate, 0}}})), HasSubstr("length"));
    EXPECT_THAT(message(world.addHeat(Rect{0, 0, 50, 50}, nan)), HasSubstr("degrees"));
    EXPECT_THAT(message(world.addParticle({1, {nan, 0}})), HasSubstr("position"));
    EXPECT_THAT(message(world.addParticle({1, {-5, 0}})), HasSubstr("outside"));
    EXPECT_THAT(message(world.addParticle({kEmpty, {5, 5}})), HasSubstr("empty"));
    EXPECT_THAT(message(world.turnIntoTerrain(BodyId{7})), HasSubstr("body 7"));
    EXPECT_THAT(message(world.listen(1, 999)), HasSubstr("999"));
    EXPECT_THAT(message(world.setMaterials(melted)), HasSubstr("must stay a solid"));
    EXPECT_THAT(message(world.setMaterials({{{.name = "ash"}, {.name = "ash"}}})),
                HasSubstr("defined twice"));
    EXPECT_THAT(message(world.setMaterials({{}, {{"ash", "nope", "same", "same"}}})),
                HasSubstr("nope"));
    EXPECT_THAT(message(world.takeDirtyRects({0, 0, -1, 5})), HasSubstr("width"));
    EXPECT_THAT(message(world.restore({})), HasSubstr("empty"));
    EXPECT_THAT(message(world.startRecording(0)), HasSubstr("ticksPerHash"));
    EXPECT_EQ(world.hash(), before);
}

}  // namespace
}  // namespace scree::test
