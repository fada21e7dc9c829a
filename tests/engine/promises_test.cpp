// Nothing is lost; one seed gives one result; rest is free; materials are data.
#include <algorithm>
#include <thread>

#include <fmt/format.h>

#include "engine/worlds.hpp"
#include "properties.hpp"
#include "world/simulation.hpp"

namespace scree::test {
namespace {

TEST(NothingIsLost, RandomWorldsKeepEveryCellAndComeToRest) {
    forSeeds(8, [](std::uint64_t seed) {
        Box box = randomBox(seed, kInert, {}, withoutReactions());
        const std::vector<std::uint64_t> before = box.world.counts();
        for (int round = 0; round < 10; ++round) ASSERT_EQ(box.run(7).world.counts(), before);
        ASSERT_TRUE(box.settle(20000));
        ASSERT_EQ(box.world.counts(), before);
    });
}

const std::vector<std::string> kSolids = {"wood", "iron", "glass", "stone", "pumice"};

TEST(NothingIsLost, RandomBodiesCutsAndBlastsAccountForEveryCellOnEveryTick) {
    forSeeds(6, [](std::uint64_t seed) {
        const std::vector<std::string> names = {"empty", "empty", "empty", "sand",
                                                "water", "oil",   "stone", "methane"};
        Box box = randomBox(seed, names, {}, withoutReactions());
        Rolls rolls(seed);
        std::vector<std::uint64_t> expected = matterIn(box.world);
        for (int tick = 0; tick < 160; ++tick) {
            if (tick % 4 == 0 && meddle(box, rolls, kSolids)) expected = matterIn(box.world);
            ASSERT_EQ(matterIn(box.run(1).world), expected);
        }
    });
}

TEST(NothingIsLost, ABodyAddsItsOwnCellsAndACutTakesOnlyWhatItCovers) {
    forSeeds(6, [](std::uint64_t seed) {
        Box box = randomBox(seed, kInert, {}, withoutReactions());
        std::vector<std::uint64_t> expected = matterIn(box.run(5).world);
        box.add("iron", Rect{-5, -5, 20, 10}, {.angle = static_cast<double>(seed % 7)});
        expected[box.id("iron")] += 200;
        ASSERT_EQ(matterIn(box.world), expected);

        const Rect cut{4, -30, 3, 60};
        const auto shown = static_cast<std::uint64_t>(box.count("iron", cut));
        const std::uint64_t taken = 200 - box.place("empty", cut).count("iron");
        ASSERT_TRUE(taken + 6 >= shown && taken <= 80U);
        ASSERT_EQ(box.count("iron", cut), 0);
    });
}

TEST(OneResult, BodiesOnAnyInstructionSetAwakeOrNotAndAcrossSaves) {
    forSeeds(5, [](std::uint64_t seed) {
        std::vector<std::string> names = allMaterials();
        names.insert(names.end(), 20, "empty");
        Box box = randomBox(seed, names);
        Box twin = randomBox(seed, names, {.isa = "scalar"});
        Rolls rolls(seed);
        Rolls twinRolls(seed);
        for (int tick = 0; tick < 150; ++tick) {
            if (tick % 5 == 0 && tick < 70) {
                meddle(box, rolls, {"wood", "ice", "iron", "glass"});
                meddle(twin, twinRolls, {"wood", "ice", "iron", "glass"});
            }
            if (tick % 15 == 0) twin.world = *decodeSave(encodeSave(twin.world));
            wakeEverything(twin.world);
            ASSERT_EQ(box.run(1).world.hash(), twin.run(1).world.hash());
        }
    });
}

TEST(OneResult, EveryInstructionSetMatchesTheScalarRules) {
    forSeeds(8, [](std::uint64_t seed) {
        Box oracle = randomBox(seed, allMaterials(), {.isa = "scalar"});
        oracle.run(40);
        for (const std::string& isa : supportedIsas()) {
            if (isa == "scalar") continue;
            Box box = randomBox(seed, allMaterials(), {.isa = isa});
            ASSERT_EQ(box.run(40).world.hash(), oracle.world.hash());
            ASSERT_EQ(box.world.awakeChunks(), oracle.world.awakeChunks());
        }
    });
}

TEST(OneResult, MaterialsThatShareAFilterEntryMatchTheScalarRules) {
    std::string toml;
    std::vector<std::string> names;
    for (int index = 0; index < 300; ++index) {
        const MaterialDef& parent = builtins().materials[index * 7 % builtins().materials.size()];
        names.push_back(fmt::format("m{}", index));
        toml += fmt::format("[materials.m{}]\ninherits = '{}'\ndensity = {}\n", index, parent.name,
                            parent.density * (1 + index / 500.0));
        toml += fmt::format(
            "[[reaction]]\nbetween = ['m{}', '{}']\ninto = ['ash', 'same']\n"
            "chance = 0.01\n",
            index, index % 9 == 0 ? "empty" : "tag:corrodes");
    }
    const MaterialSet set = builtinsWith(toml);
    forSeeds(3, [&](std::uint64_t seed) {
        ASSERT_TRUE(randomBox(seed, names, {}, set).run(30).world.hash() ==
                    randomBox(seed, names, {.isa = "scalar"}, set).run(30).world.hash());
    });
    // Few enough for each chunk to get filters of its own.
    forSeeds(12, [&](std::uint64_t seed) {
        Rolls rolls(seed);
        std::vector<std::string> few = {"empty", "fire", "sand"};
        while (few.size() < 9) few.push_back(names[rolls.below(300)]);
        ASSERT_TRUE(randomBox(seed, few, {}, set).run(30).world.hash() ==
                    randomBox(seed, few, {.isa = "scalar"}, set).run(30).world.hash());
    });
}

TEST(OneResult, AnyThreadCount) {
    const auto hashOn = [](int threads) {
        Result<World> world = loadBuiltinScene("showcase", {.execution = {.threads = threads}});
        return Box(*std::move(world)).run(200).world.hash();
    };
    const std::uint64_t expected = hashOn(1);
    EXPECT_EQ(hashOn(2), expected);
    EXPECT_EQ(hashOn(7), expected);
}

TEST(OneResult, TwoWorldsRunOnTwoThreadsAtOnce) {
    std::uint64_t other = 0;
    std::thread thread([&] { other = randomBox(5, allMaterials()).run(100).world.hash(); });
    const std::uint64_t own = randomBox(5, allMaterials()).run(100).world.hash();
    thread.join();
    EXPECT_EQ(own, other);
}

TEST(OneResult, AcrossASaveAtAnyTick) {
    forSeeds(10, [](std::uint64_t seed) {
        Box box = randomBox(seed, allMaterials());
        box.run(static_cast<int>(seed % 150));
        Box loaded(*decodeSave(encodeSave(box.world)));
        ASSERT_EQ(loaded.world.hash(), box.world.hash());
        ASSERT_EQ(loaded.run(120).world.hash(), box.run(120).world.hash());
        ASSERT_EQ(loaded.world.awakeChunks(), box.world.awakeChunks());
    });
}

TEST(OneResult, AnotherSeedGivesAnotherWorld) {
    const auto pour = [](std::uint64_t seed) {
        Box box(WorldDef{.bounds = Rect{0, 0, 64, 64}, .seed = seed});
        return box.place("sand", {25, 0, 10, 40}).run(100).cells();
    };
    EXPECT_EQ(pour(1), pour(1));
    EXPECT_NE(pour(1), pour(2));
}

TEST(RestIsFree, ForcingEveryChunkAwakeChangesNoCell) {
    forSeeds(10, [](std::uint64_t seed) {
        const std::vector<std::string> names = seed % 2 == 0 ? allMaterials() : kInert;
        Box lazy = randomBox(seed, names);
        Box eager = randomBox(seed, names);
        for (int tick = 0; tick < 500; ++tick) {
            // Cuts that disturb what has fallen asleep.
            if (tick % 150 == 149) {
                for (Box* box : {&lazy, &eager}) box->place("empty", {-20, tick / 10, 50, 3});
            }
            lazy.world.step();
            wakeEverything(eager.world);
            eager.world.step();
        }
        ASSERT_EQ(lazy.world.hash(), eager.world.hash());
    });
}

TEST(RestIsFree, ASleepingColumnFallsAsOneAcrossChunks) {
    Box lazy(64, 640);
    Box eager(64, 640);
    for (Box* box : {&lazy, &eager}) {
        box->place("wall", {0, 600, 64, 1}).place("sand", {0, 0, 64, 600}).run(200);
        ASSERT_TRUE(box->world.atRest());
        box->place("empty", {0, 600, 64, 1});
    }
    wakeEverything(eager.world);
    EXPECT_EQ(lazy.run(1).world.hash(), eager.run(1).world.hash());
    EXPECT_EQ(lazy.run(10).count("sand", {0, 0, 64, 4}), 0);
}

TEST(RestIsFree, DeepRockAndEmptySpaceKeepNoChunks) {
    Box box(32768, 32768);
    box.place("stone", {0, 16384, 32768, 16384});
    EXPECT_LE(box.world.awakeChunks(), 512);
    ASSERT_TRUE(box.settle(5));
    box.run(130);
    EXPECT_EQ(Simulation::of(box.world).grid.chunkCount(), 0U);
    EXPECT_EQ(box.count("stone"), 32768U * 16384U);
}

TEST(RestIsFree, AGrainFallsThroughAnEndlessWorldInBoundedMemory) {
    Box box(WorldDef{});
    box.place("sand", {-1000000, -500, 1, 1}).run(3000);
    EXPECT_EQ(box.count("sand", {-1000000, 10000, 1, 2000}), 1);
    EXPECT_LE(Simulation::of(box.world).grid.chunkCount(), 40U);
}

TEST(MaterialsAreData, TheLastOfTheMostMaterialsWorks) {
    MaterialSet set;
    for (int index = 1; index < kMaxMaterials; ++index) {
        set.materials.push_back(
            {.name = fmt::format("m{}", index), .state = State::Liquid, .density = 500.0 + index});
    }
    set.reactions.push_back({"m8191", "m4000", "m8190", "same"});
    Box box(1, 3, set);
    box.place("m8191", {0, 0, 1, 1}).place("m1", {0, 1, 1, 1}).place("m4000", {0, 2, 1, 1});
    ASSERT_TRUE(box.settle(200));
    EXPECT_EQ(box.cells(), (std::vector<MaterialId>{1, 4000, 8190}));

    set.materials.push_back({.name = "one too many"});
    EXPECT_FALSE(World::create({}, set));
}

TEST(MaterialsAreData, CloseDensitiesSortWhileRanksLast) {
    Box box(1, 2, builtinsWith("[materials.heavy]\ninherits = 'water'\ndensity = 1000.01"));
    box.place("heavy", {0, 0, 1, 1}).place("water", {0, 1, 1, 1}).run(50);
    EXPECT_EQ(box.cells().back(), box.id("heavy"));
}

}  // namespace
}  // namespace scree::test
