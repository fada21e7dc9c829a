// What happens as chunks freeze and thaw.
#include "properties.hpp"
#include "streaming/records.hpp"
#include "streaming/support.hpp"
#include "world/simulation.hpp"

namespace scree::test {
namespace {

using testing::HasSubstr;

class Streaming : public testing::Test {
protected:
    Walk open(StreamDef def = stripDef()) {
        return Walk(Stream::open(std::make_unique<MemoryStore>(records), std::move(def)));
    }

    Records records;
};

StreamDef caveDef() {
    return {.materials = builtins(), .generator = caveGenerator(), .execution = {.threads = 1}};
}

TEST_F(Streaming, WalkingAwayFromABusySceneAndBackLosesNothing) {
    Walk walk = open();
    const std::vector<std::uint64_t> counts = walk.furnish().world().counts();
    const std::size_t joints = walk.world().joints().size();
    std::size_t fewestBodies = SIZE_MAX;
    for (int round = 0; round < 4; ++round) {
        for (int tick = 0; tick < 111; ++tick) {
            walk.wander();
            fewestBodies = std::min(fewestBodies, walk.world().bodies().size());
        }
        ASSERT_EQ(walk.look(kStrip).world().counts(), counts);
        EXPECT_EQ(walk.world().characters().size(), 6);
        EXPECT_EQ(walk.world().joints().size(), joints);
    }
    EXPECT_LT(fewestBodies, 15);
}

TEST_F(Streaming, RandomAreasAndMeddlingLoseNothing) {
    forSeeds(6, [&](std::uint64_t seed) {
        records.clear();
        Walk walk = open();
        std::vector<std::uint64_t> counts = walk.furnish().world().counts();
        Rolls rolls(seed);
        const auto anywhere = [&] {
            return Point{kStrip.x + static_cast<int>(rolls.below(kStrip.width)),
                         static_cast<int>(rolls.below(900)) - 450};
        };
        for (int move = 0; move < 40; ++move) {
            std::vector<Rect> areas(rolls.below(4));
            for (Rect& area : areas) area = {anywhere().x, anywhere().y, 200, 100};
            ASSERT_TRUE(walk.stream.setAreas(areas));
            const Line cut{{anywhere().x, -70}, {anywhere().x, 60}, 1};
            for (const Amount& dug : valueOf(walk.world().dig({.shape = cut, .power = 5})))
                counts[dug.material] -= dug.cells;
            for (const BodyState& body : walk.world().bodies()) {
                if (rolls.below(4) == 0) {
                    ASSERT_TRUE(
                        walk.world().setVelocity(body.id, {rolls.between(-900, 900), -200}, 5));
                }
            }
            ASSERT_TRUE(walk.world().explode(
                {.at = centreOf({anywhere().x, 50}), .radius = 25, .temperature = 20}));
            walk.run(static_cast<int>(rolls.below(6)));
        }
        ASSERT_EQ(walk.look(kStrip).world().counts(), counts);
    });
}

TEST_F(Streaming, TheResultDoesNotDependOnTheDiskOrOnCommits) {
    const auto hashAfter = [&](bool background, int delay, int ticksPerCommit) {
        Records own;
        auto store = std::make_unique<MemoryStore>(own);
        store->delay = std::chrono::microseconds(delay);
        StreamDef def = stripDef();
        def.background = background;
        Walk walk(Stream::open(std::move(store), def));
        walk.furnish();
        for (int tick = 1; tick <= 200; ++tick) {
            walk.wander();
            if (tick % ticksPerCommit == 0) walk.stream.startCommit();
        }
        return walk.look(kStrip).world().hash();
    };
    const std::uint64_t expected = hashAfter(false, 0, 1000);
    EXPECT_EQ(hashAfter(true, 0, 7), expected);
    EXPECT_EQ(hashAfter(true, 500, 1000), expected);
}

TEST_F(Streaming, AMovingAreaAlwaysRunsAndThawsItsMarginBitByBit) {
    Walk walk = open({.materials = builtins()});
    Rect view{0, 0, 600, 1000};
    int running = walk.look(view).stream.status().runningChunks;
    for (; view.x < 300; view.x += 10) {
        EXPECT_TRUE(walk.look(view).stream.runs(grow(view, 32)));
        const int before = std::exchange(running, walk.run(1).stream.status().runningChunks);
        EXPECT_LE(running - before, 10) << "a column has 20";
    }
    EXPECT_TRUE(walk.look(view).run(12).stream.runs(grow(view, 128)));
}

TEST_F(Streaming, AnOverloadedShelfBreaksOnceItThaws) {
    StreamDef def{.materials = builtins()};
    def.generator = {
        "shelf", {"empty", "wall", "glass", "sand"}, [](std::uint64_t /*seed*/, Stencil& chunk) {
            for (int index = 0; index < 64 * 64 && chunk.rect == Rect{0, 0, 64, 64}; ++index) {
                const int y = index / 64;
                chunk.materials[index] = index % 64 % 63 == 0 ? 1 : y == 50 ? 2 : y < 50 ? 3 : 0;
            }
        }};
    Walk walk = open(def);
    ASSERT_TRUE(walk.lookAt(0).stream.commit());
    EXPECT_LT(walk.run(1).count("glass"), 62);
    EXPECT_EQ(open(def).run(60).world().hash(), walk.run(59).world().hash());
}

TEST_F(Streaming, ALakeAcrossTheEdgeKeepsItsLevelAndSleeps) {
    Walk walk = open();
    walk.look(kStrip).place("water", {kStrip.x, 20, kStrip.width, 60}).run(5);
    walk.lookAt(0).run(100);
    EXPECT_FALSE(walk.stream.runs({600, 0, 1, 1}));
    EXPECT_TRUE(walk.world().atRest());
    EXPECT_EQ(walk.world().materialAt({250, 20}), walk.id("water"));
    EXPECT_EQ(walk.look(kStrip).count("water"), 60 * kStrip.width);
}

TEST_F(Streaming, SandThatFellOnAFrozenChunkFallsOnWhenItThaws) {
    Walk walk = open({.materials = builtins()});
    walk.lookAt(0).place("sand", {0, 0, 10, 10}).run(200);
    EXPECT_TRUE(walk.world().atRest());
    walk.look({0, 0, 10, 600}).run(300);
    EXPECT_EQ(valueOf(walk.world().countIn(Rect{-200, 700, 400, 100})),
              (std::vector{Amount{walk.id("sand"), 100}}));
}

TEST_F(Streaming, ABodyStopsShortOfTheEdgeAndFliesOnAsItWas) {
    Walk walk = open({.world = {.gravity = 0}, .materials = builtins()});
    const BodyId id = walk.lookAt(0).add("wood", {0, 0, 20, 10}, {.velocity = {900, 0}, .spin = 2});
    const BodyState held = valueOf(walk.run(40).world().body(id));
    EXPECT_TRUE(held.frozen);
    EXPECT_TRUE(walk.world().atRest());
    EXPECT_THAT(errorOf(walk.lookAt(-2000).run(1).world().body(id)), HasSubstr("frozen"));
    const BodyState moving = valueOf(walk.lookAt(200).run(1).world().body(id));
    EXPECT_EQ(moving.velocity, (Vec2{900, 0}));
    EXPECT_EQ(moving.spin, 2);
    EXPECT_NEAR(moving.position.x, held.position.x + 15, 1e-9);
}

TEST_F(Streaming, AChainAcrossTheEdgeFreezesWholeUntilItIsCut) {
    Walk walk = open({.materials = builtins()});
    walk.look({0, 0, 800, 1});
    std::vector<BodyId> links;
    std::vector<JointId> joints;
    for (int link = 0; link < 14; ++link) {
        links.push_back(walk.add("wood", {link * 50, 0, 48, 4}));
        if (link == 0) continue;
        joints.push_back(valueOf(walk.world().addJoint(
            {.first = links[link], .second = links[link - 1], .at = {link * 50 - 1.0, 2}})));
    }
    walk.lookAt(0).run(30);
    for (const BodyId id : links) EXPECT_EQ(valueOf(walk.world().body(id)).position.y, 2);
    EXPECT_EQ(walk.world().bodyAt({10, 1}), links[0]);
    EXPECT_THAT(valueOf(walk.world().dig({Rect{600, 0, 20, 4}})), testing::IsEmpty());
    ASSERT_TRUE(walk.world().removeJoint(joints[0]));
    EXPECT_GT(valueOf(walk.run(20).world().body(links[0])).position.y, 10);
    EXPECT_TRUE(valueOf(walk.world().body(links[1])).frozen);
    EXPECT_GT(valueOf(walk.look({0, 0, 800, 1}).run(20).world().body(links[13])).position.y, 10);
}

TEST_F(Streaming, ASleepingRaftKeepsItsPlaceInTheWaterAndSleepsOn) {
    Walk walk = open();
    const BodyId raft = walk.look(kStrip)
                            .place("water", {kStrip.x, 20, kStrip.width, 60})
                            .add("wood", {280, 14, 80, 10});
    const BodyState before = valueOf(walk.run(900).world().body(raft));
    ASSERT_TRUE(walk.world().atRest());
    for (const int x : {0, -200, -900, -200, 100, 150, 300}) walk.lookAt(x).run(30);
    EXPECT_EQ(valueOf(walk.world().body(raft)).position, before.position);
    EXPECT_EQ(valueOf(walk.world().countIn(Rect{270, 0, 100, 60})).front().material,
              std::min(walk.id("wood"), walk.id("water")));
    EXPECT_EQ(walk.world().bodyAt({350, 20}), raft);
    EXPECT_TRUE(walk.world().atRest());
}

TEST_F(Streaming, AStructureStandsOnASupportThatIsFrozen) {
    Walk walk = open();
    walk.look(kStrip)
        .place("stone", {0, 0, 700, 6})
        .place("stone", {0, 0, 6, 80})
        .place("stone", {694, 0, 6, 80});
    ASSERT_TRUE(walk.run(1).lookAt(0).run(1).world().dig({Rect{0, 40, 6, 40}}));
    EXPECT_THAT(walk.run(30).world().bodies(), testing::IsEmpty());
    EXPECT_THAT(walk.look(kStrip).run(30).world().bodies(), testing::IsEmpty());
}

TEST_F(Streaming, ACutThatFreezesBeforeItIsLookedIntoStillTakesEffect) {
    Walk walk = open();
    walk.lookAt(0).place("stone", {0, 0, 10, 80}).run(1);
    ASSERT_TRUE(walk.world().dig({Rect{0, 40, 10, 10}}));
    EXPECT_EQ(walk.lookAt(900).run(10).lookAt(0).run(5).world().bodies().size(), 1);
}

TEST_F(Streaming, FlowsAndScheduledEditsWaitForTheirChunks) {
    Walk walk = open();
    ASSERT_TRUE(walk.lookAt(0).world().addSource({{0, 0, 8, 1}, walk.id("sand"), 60, 50}));
    ASSERT_TRUE(
        walk.world().place({.shape = Rect{30, 0, 5, 5}, .material = walk.id("wall"), .tick = 20}));
    EXPECT_THAT(walk.run(10).lookAt(900).run(100).world().flows(), testing::IsEmpty());
    EXPECT_EQ(walk.lookAt(0).count("sand"), 10);
    EXPECT_EQ(walk.run(60).count("sand"), 50);
    EXPECT_EQ(walk.count("wall"), 25);
}

TEST_F(Streaming, EditsThatWaitKeepTheirOrderAndTheirBodies) {
    Walk walk = open();
    World& world = walk.lookAt(0).world();
    const BodyId bob = walk.add("iron", {-100, 70, 10, 10});
    ASSERT_TRUE(world.place({.shape = Rect{30, 0, 5, 5}, .material = walk.id("wall"), .tick = 10}));
    ASSERT_TRUE(world.place({.shape = Rect{30, 0, 5, 4}, .tick = 20}));
    const JointId rope = valueOf(
        world.addJoint({.kind = JointKind::Rope, .first = bob, .at = {900, 0}, .tick = 10}));
    EXPECT_EQ(walk.lookAt(900).run(30).lookAt(0).run(2).count("wall"), 5);
    EXPECT_TRUE(world.hasJoint(rope));
}

TEST_F(Streaming, NoRollbackBringsBackWhatHasLeftMemory) {
    Walk walk = open();
    const CharacterId id = valueOf(walk.lookAt(0).world().addCharacter({.position = {150, 80}}));
    const Snapshot before = walk.world().snapshot();
    ASSERT_TRUE(walk.world().steer(id, {{60, 0}}));
    EXPECT_FALSE(walk.run(60).world().character(id));
    EXPECT_FALSE(walk.world().restore(before));
    EXPECT_EQ(walk.lookAt(200).world().characters().size(), 1);
}

int countGenerated(const Stream& stream) {
    return static_cast<int>(
        std::ranges::count(stream.events(), StreamEvent::Kind::Generated, &StreamEvent::kind));
}

TEST_F(Streaming, ASnapshotOutlastsTheStepThatGreetsNewChunks) {
    Walk walk = open({.materials = builtins()});
    const Snapshot before = walk.lookAt(0).world().snapshot();
    EXPECT_EQ(countGenerated(walk.run(1).stream), 36);
    ASSERT_TRUE(walk.world().restore(before));
    EXPECT_EQ(countGenerated(walk.run(1).stream), 36);
    EXPECT_EQ(countGenerated(walk.lookAt(5000).run(1).lookAt(0).run(1).stream), 0);
}

TEST_F(Streaming, WhatAPausedGamePansOverIsNotReported) {
    Walk walk = open({.materials = builtins()});
    for (int x = 0; x <= 20000; x += 2000) walk.lookAt(x * 64);
    EXPECT_EQ(walk.run(1).stream.events().size(), 2 * 36);
    EXPECT_EQ(countGenerated(walk.lookAt(0).run(1).stream), 36);
}

TEST_F(Streaming, WhatIsFrozenKeepsItsTemperatureWhenTheAmbientChanges) {
    Walk walk = open({.world = {.gravity = 0}, .materials = builtins()});
    ASSERT_TRUE(walk.lookAt(0).world().place({Rect{0, 0, 20, 20}, walk.id("stone"), -200}));
    walk.add("iron", {40, 0, 20, 20}, {.temperature = -200});
    ASSERT_TRUE(walk.lookAt(5000).run(1).world().setAmbient(-60));
    const World& world = walk.run(1).lookAt(0).run(1).world();
    EXPECT_NEAR(world.temperatureAt({10, 10}), -200, 3);
    EXPECT_NEAR(world.temperatureAt({50, 10}), -200, 3);
}

TEST_F(Streaming, ASensorDoesNotTakeLeavingMemoryForLeaving) {
    Walk walk = open();
    walk.lookAt(0).add("wood", {100, 70, 10, 10});
    ASSERT_TRUE(walk.world().addCharacter({.position = {50, 80}}));
    const SensorId sensor = valueOf(walk.world().addSensor({Rect{0, 50, 300, 30}}));
    walk.run(100);
    for (int x = -1000; x < 1000; x += 5) {
        const World& world = walk.lookAt(1000 - std::abs(x)).run(1).world();
        ASSERT_EQ(std::ranges::count(world.events(), sensor, &Event::sensor), 0) << x;
    }
    EXPECT_EQ(valueOf(walk.world().sensor(sensor)).inside.size(), 2);
}

TEST_F(Streaming, AJointThatWasTiedToAFrozenChunkGoesIfThatThawsAsAir) {
    Walk walk = open({.world = {.gravity = 0}, .materials = builtins()});
    const BodyId body = walk.lookAt(0).add("wood", {0, 0, 10, 10});
    const JointId rope = valueOf(walk.world().addJoint(
        {.kind = JointKind::Rope, .first = body, .at = {400, 0}, .tied = true}));
    EXPECT_FALSE(walk.look({0, 0, 500, 10}).run(1).world().hasJoint(rope));
}

TEST_F(Streaming, TunedMaterialsReopenAsTheyWere) {
    StreamDef def = caveDef();
    Walk walk = open(def);
    def.materials.materials[walk.id("stone") - 1].temperature = 200;
    ASSERT_TRUE(walk.lookAt(0).world().setMaterials(def.materials));
    ASSERT_TRUE(walk.stream.commit());
    EXPECT_EQ(open(def).world().hash(), walk.world().hash());
}

TEST_F(Streaming, FrozenCellsAreAnEdgeToEveryCall) {
    Walk walk = open({.materials = builtins()});
    World& world = walk.lookAt(0).place("wall", {-1000, 30, 2000, 2}).world();
    EXPECT_EQ(walk.count("wall"), 2 * 6 * 64);
    EXPECT_TRUE(world.addHeat(Rect{100, 0, 400, 50}, 100));
    EXPECT_TRUE(world.explode({.at = {200, 0}}));
    EXPECT_THAT(errorOf(world.addParticle({walk.id("sand"), {500, 0}})), HasSubstr("frozen"));
    EXPECT_EQ(valueOf(world.castRay({0, 0}, {1000, 0})).value_or(CastHit{}).cell, (Point{192, 0}));
    std::vector<Color> pixels(4);
    ASSERT_TRUE(walk.run(2).world().render({190, 0, 4, 1}, pixels));
    EXPECT_THAT(pixels, testing::Each(testing::Field(&Color::a, 0)));
    EXPECT_EQ(walk.look({-900, 0, 1800, 1}).count("wall"), 2 * 6 * 64);
    EXPECT_EQ(valueOf(decodeSave(encodeSave(world))).hash(), world.hash());
}

TEST_F(Streaming, RollbackWorksUntilAChunkFreezesOrThaws) {
    Walk walk = open();
    const Snapshot start = walk.furnish().lookAt(0).run(5).world().snapshot();
    const std::uint64_t hash = walk.run(8).world().hash();
    ASSERT_TRUE(walk.stream.commit());
    ASSERT_TRUE(walk.world().restore(start));
    EXPECT_EQ(walk.run(8).world().hash(), hash);
    EXPECT_THAT(errorOf(walk.lookAt(500).world().restore(start)), HasSubstr("rollbackTicks"));
    EXPECT_FALSE(Box(8, 8).world.restore(start));
    EXPECT_FALSE(walk.world().startRecording());
}

TEST_F(Streaming, RollbackWorksWhileTheAreasMove) {
    StreamDef def = stripDef();
    def.rollbackTicks = 8;
    Records plainRecords;
    Walk plain(Stream::open(std::make_unique<MemoryStore>(plainRecords), def));
    Walk walk = open(def);
    plain.furnish();
    walk.furnish();
    const auto go = [](Walk& who) {
        const auto tick = static_cast<int>(who.world().tick());
        const int x = std::abs(tick * 23 % 1600 - 800) - 400;
        who.lookAt(x).place("sand", {x, -40, 3, 3}).run(1);
    };
    const Snapshot old = walk.world().snapshot();
    for (int round = 0; round < 16; ++round) {
        const Snapshot before = walk.world().snapshot();
        // A wrong guess, which also changes chunks that then freeze or are committed.
        for (int tick = 0; tick < 8; ++tick) {
            const int x = (round * 7 + tick * 5) % 17 * 100 - 800;
            walk.lookAt(x).place("stone", {x, -60, 9, 9}).run(1);
            if (tick == round % 8) walk.stream.commit().check();
        }
        ASSERT_TRUE(walk.world().restore(before));
        for (int tick = 0; tick < 8; ++tick) {
            go(walk);
            go(plain);
            ASSERT_TRUE(std::ranges::equal(walk.stream.events(), plain.stream.events())) << round;
        }
        ASSERT_EQ(walk.world().hash(), plain.world().hash()) << round;
    }
    EXPECT_FALSE(walk.world().restore(old));
    EXPECT_EQ(walk.look(kStrip).run(1).world().hash(), plain.look(kStrip).run(1).world().hash());
}

TEST_F(Streaming, TellsWhatComesAndGoesAndEachChunksFirstRunOnce) {
    using enum StreamEvent::Kind;
    StreamDef def{.materials = builtins()};
    std::vector<StreamEvent> all;
    const auto visit = [&](Walk& walk, int x) {
        const std::span<const StreamEvent> events = walk.lookAt(x).run(1).stream.events();
        all.insert(all.end(), events.begin(), events.end());
    };
    SensorId sensor{};
    {
        Walk walk = open(def);
        sensor = *walk.lookAt(0).world().addSensor({Rect{0, 0, 9, 9}});
        for (const int x : {0, 2000, 0}) visit(walk, x);
        ASSERT_TRUE(walk.stream.commit());
    }
    Walk walk = open(def);
    for (const int x : {0, 2000}) visit(walk, x);
    const auto count = [&](StreamEvent event) { return std::ranges::count(all, event); };
    const Rect origin{0, 0, 64, 64};
    EXPECT_EQ(count({Generated, origin}), 1);
    EXPECT_EQ(count({Thawed, origin}), 3);
    EXPECT_EQ(count({Frozen, origin}), 2);
    EXPECT_EQ(count({.kind = Unloaded, .sensor = sensor}), 2);
    EXPECT_EQ(count({.kind = Loaded, .sensor = sensor}), 1);
}

TEST_F(Streaming, AGeneratorSetsTemperatures) {
    StreamDef def{.materials = builtins()};
    def.generator = {"hot", {"iron"}, [](std::uint64_t /*seed*/, Stencil& chunk) {
                         chunk.temperatures.assign(4096, chunk.rect.x < 1000 ? 300 : 9000);
                     }};
    Walk walk = open(def);
    EXPECT_EQ(walk.lookAt(0).world().temperatureAt({5, 5}), 300);
    EXPECT_THAT(errorOf(walk.stream.setAreas(std::array{Rect{2000, 0, 1, 1}})),
                HasSubstr("temperature is 9000"));
}

TEST_F(Streaming, WhatRidesABodyFreezesWithIt) {
    Walk walk = open();
    const BodyId deck =
        walk.lookAt(0).add("iron", {0, 20, 60, 4}, {.velocity = {120, 0}, .kinematic = true});
    const BodyId crate = walk.add("wood", {5, 10, 10, 10}, {.velocity = {120, 0}});
    walk.run(150).lookAt(-900).run(1).look({0, 0, 800, 1}).run(30);
    EXPECT_NEAR(walk.world().body(crate)->position.x, walk.world().body(deck)->position.x - 20,
                0.5);
}

TEST_F(Streaming, OnlyChunksThatChangedAreStored) {
    StreamDef def{.materials = builtins()};
    def.generator = {"bands", {"empty", "stone"}, [](std::uint64_t /*seed*/, Stencil& chunk) {
                         std::fill_n(chunk.materials.begin(), 640, 1);
                     }};
    Walk walk = open(def);
    for (int x = 0; x < 3000; x += 100) walk.lookAt(x).run(1);
    ASSERT_TRUE(walk.place("empty", {2900, 2, 4, 4}).lookAt(0).run(1).stream.commit());
    const auto isChunk = [](const auto& record) {
        return RecordKey{record.first}.kind() == RecordKey::Kind::Chunk;
    };
    EXPECT_EQ(std::ranges::count_if(records, isChunk), 1);
    EXPECT_EQ(walk.lookAt(2900).world().materialAt({2901, 3}), kEmpty);
    EXPECT_EQ(walk.world().materialAt({2905, 3}), walk.id("stone"));
}

TEST_F(Streaming, ALongWalkKeepsNoMoreChunks) {
    Walk walk = open(caveDef());
    std::size_t most = 0;
    for (int x = 0; x < 9000; x += 30) {
        ASSERT_TRUE(walk.lookAt(x).world().dig({Disc{x, 0, 10}}));
        most = std::max(most, Simulation::of(walk.run(1).world()).grid.chunkCount());
    }
    EXPECT_LT(most, 450);
}

TEST_F(Streaming, PanningWhilePausedFreezesToo) {
    Walk walk = open();
    const std::vector<std::uint64_t> counts = walk.furnish().world().counts();
    for (int x = -1000; x < 1000; x += 50) walk.lookAt(x);
    EXPECT_LT(walk.stream.status().runningChunks, 40);
    EXPECT_EQ(walk.look(kStrip).world().counts(), counts);
}

TEST_F(Streaming, AStoredWorldTakesNewMaterialsByName) {
    {
        Walk walk = open();
        ASSERT_TRUE(
            walk.lookAt(900).place("sand", {900, 70, 10, 10}).lookAt(0).run(1).stream.commit());
    }
    StreamDef def = stripDef();
    def.materials = builtinsWith("[materials.jelly]\ninherits = 'water'");
    std::ranges::reverse(def.materials.materials);
    Walk walk = open(def);
    EXPECT_EQ(walk.lookAt(900).place("jelly", {880, 0, 2, 2}).run(1).count("sand"), 100);
    EXPECT_EQ(walk.count("jelly"), 4);
    def.materials.materials.front().state = State::Powder;
    EXPECT_THAT(errorOf(walk.world().setMaterials(def.materials)), HasSubstr("keep its state"));
}

TEST_F(Streaming, BadCallsAndBadGeneratorsGetErrors) {
    StreamDef def{.materials = builtins(), .generator = {"bad", {"empty", "stoen"}}};
    EXPECT_THAT(errorOf(Stream::open(std::make_unique<MemoryStore>(records), def)),
                HasSubstr("stone"));
    EXPECT_FALSE(Stream::open(std::unique_ptr<Store>(), def));
    def.generator = {"bad", {"empty"}, [](std::uint64_t /*seed*/, Stencil& chunk) {
                         if (chunk.rect.x == 1024) throw std::runtime_error("no luck");
                         if (chunk.rect.x == 2048) chunk.materials[5] = 1;
                         if (chunk.rect.x == -1024) throw Point{};
                         if (chunk.rect.x == 3072) chunk.materials.clear();
                     }};
    Walk walk = open(def);
    const auto errorAt = [&](Rect area) { return errorOf(walk.stream.setAreas({&area, 1})); };
    EXPECT_THAT(errorAt({1024, 128, 1, 1}),
                HasSubstr("[1024, 64] to [1087, 127] cannot be generated: no luck"));
    EXPECT_TRUE(walk.stream.runs({1088, 0, 64, 64}));
    EXPECT_THAT(errorAt({2048, 0, 1, 1}), HasSubstr("beyond its palette"));
    EXPECT_THAT(errorAt({-1024, 0, 1, 1}), HasSubstr("threw"));
    EXPECT_THAT(errorAt({3072, 0, 1, 1}), HasSubstr("4,096"));
    EXPECT_THAT(errorAt({0, 0, 8192, 8192}), HasSubstr("limit"));
    EXPECT_NE(errorAt({0, 0, -1, 5}), "(no error)");
    EXPECT_EQ(errorAt({kMaxCoordinate - 1, -kMaxCoordinate, 1, 1}), "(no error)");
    walk.run(1).world() = Box(8, 8).world;
    EXPECT_THAT(errorOf(walk.stream.commit()), HasSubstr("replaced"));
}

}  // namespace
}  // namespace scree::test
