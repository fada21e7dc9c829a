// Snapshots, recordings and dirty rectangles, under every kind of input that a game can give.
#include <filesystem>
#include <fstream>
#include <thread>

#include <random>

#include <gmock/gmock.h>

#include "engine/worlds.hpp"
#include "properties.hpp"
#include "world/simulation.hpp"

namespace scree::test {
namespace {

using testing::HasSubstr;

void ignore(const auto& /*result*/) {}

void driveCharacters(Box& box, Rolls& rolls, Vec2 at) {
    World& world = box.world;
    const std::vector<CharacterState> characters = world.characters();
    if (characters.size() < 3) ignore(world.addCharacter({.position = at}));
    for (const CharacterState& character : characters) {
        const std::uint32_t roll = rolls.below(80);
        if (roll < 10)
            ignore(world.steer(character.id, {{rolls.between(-90, 90), 0}, roll * 15.0}));
        if (roll == 10) ignore(world.teleport(character.id, at));
        if (roll == 11) ignore(world.setVelocity(character.id, {0, -200}));
        if (roll == 12) ignore(world.removeCharacter(character.id));
    }
}

/// One tick of a random game. Its inputs depend only on the seed and on the world.
void play(Box& box, std::uint64_t seed) {
    World& world = box.world;
    Rolls rolls(mix64(seed + world.tick()));
    const Rect bounds = *world.def().bounds;
    const Point at{bounds.x + static_cast<int>(rolls.below(bounds.width)),
                   bounds.y + static_cast<int>(rolls.below(bounds.height))};
    const Disc disc{at.x, at.y, 7};
    const std::vector<BodyState> bodies = world.bodies();
    driveCharacters(box, rolls, centreOf(at));
    switch (rolls.below(28)) {
        case 0:
            ignore(world.dig({Line{at, {0, 0}, 2}, 50}));
            break;
        case 1:
            ignore(world.addHeat(disc, 900));
            break;
        case 2:
            ignore(world.addParticle({box.id("lava"), centreOf(at), {90, -90}}));
            break;
        case 3:
            ignore(world.turnIntoBody(disc));
            break;
        case 4:
            ignore(world.turnIntoTerrain(bodies.empty() ? BodyId{} : bodies[0].id));
            break;
        case 5:
            ignore(world.place({disc, box.id("oil"), {}, world.tick() + 5, {kEmpty}}));
            break;
        case 6:
            ignore(world.place(
                {Rect{at.x - 40, at.y - 40, 80, 80}, box.id(at.x % 2 == 0 ? "empty" : "stone")}));
            break;
        case 7:
            ignore(world.addSource({{at.x, at.y, 3, 3}, box.id("sand"), 200, 30}));
            break;
        case 8:
            ignore(world.place({Stencil{{at.x, at.y, 1, 1}, {box.id("stone")}, {{9, 8, 7}}}}));
            break;
        case 9:
            ignore(world.addDrain({{at.x, at.y, 9, 9}, kEmpty, 200, 30}));
            break;
        case 10:
        case 11:
        case 12:
        case 13:
        case 14:
        case 15:
            meddle(box, rolls, {"wood", "glass", "iron"});
            break;
        default:
            break;
    }
    world.step();
}

Box randomGame(std::uint64_t seed) {
    Box box = seed % 2 == 0 ? randomBox(seed, allMaterials(), {.threads = 2})
                            : randomCave(seed, {"sand", "water", "lava", "wood"}, "stone");
    ignore(box.world.listen(box.id("water"), box.id("lava")));
    return box;
}

std::vector<Event> eventsOf(const Box& box) {
    return {box.world.events().begin(), box.world.events().end()};
}

TEST(Rollback, RunningEightTicksAgainGivesTheSameWorldAndEvents) {
    forSeeds(10, [](std::uint64_t seed) {
        Box plain = randomGame(seed);
        Box box = randomGame(seed);
        for (int round = 0; round < 9; ++round) {
            const Snapshot before = box.world.snapshot();
            for (int tick = 0; tick < 8; ++tick) {
                play(box, round % 2 == 0 ? seed : seed + 1);
                if (round % 3 == 0) ignore(box.world.snapshot());
            }
            ASSERT_TRUE(box.world.restore(before));
            ASSERT_EQ(box.world.hash(), plain.world.hash());
            for (int tick = 0; tick < 8; ++tick) {
                play(box, seed);
                play(plain, seed);
                ASSERT_EQ(eventsOf(box), eventsOf(plain));
            }
            ASSERT_EQ(box.world.hash(), plain.world.hash());
        }
    });
}

TEST(Rollback, GoesToAnySnapshotInAnyOrderAndInAnyWorld) {
    forSeeds(6, [](std::uint64_t seed) {
        Rolls rolls(seed);
        std::vector<Snapshot> snapshots;
        std::vector<std::uint64_t> hashes;
        Box box = randomGame(seed);
        for (int tick = 0; tick < 70; ++tick) {
            snapshots.push_back(box.world.snapshot());
            hashes.push_back(box.world.hash());
            play(box, seed);
        }
        for (int jump = 0; jump < 12; ++jump) {
            if (jump == 4) box = Box(8, 8);
            if (jump == 8) {
                ASSERT_TRUE(box.world.setMaterials({{{.name = "new"}}}));
            }
            const std::uint32_t when = rolls.below(65);
            ASSERT_TRUE(box.world.restore(snapshots[when]));
            ASSERT_EQ(box.world.hash(), hashes[when]);
            for (int tick = 0; tick < 4; ++tick) play(box, seed);
            ASSERT_EQ(box.world.hash(), hashes[when + 4]);
        }
    });
}

TEST(Rollback, AFirstSnapshotHoldsWhatSleptAndChangedLongBefore) {
    forSeeds(8, [](std::uint64_t seed) {
        Rolls rolls(seed);
        const auto any = [&](int limit) { return static_cast<int>(rolls.below(limit)); };
        Box box(700, 400);
        box.place("stone", {0, 128, 700, 272});
        const std::array names = {"empty", "stone", "wall", "water", "sand", "empty"};
        for (int edit = 0; edit < 12; ++edit) {
            const int side = edit % 3 == 0 ? 130 : 9;
            box.place(names.at(any(names.size())), {any(700), 128 + any(272), side, side});
            // Art that changes no cell, and so wakes nothing.
            const Stencil dab{{any(700), 399, 1, 1}, {box.id("stone")}, {Color{9, 9, 9}}};
            ASSERT_TRUE(box.world.place({dab}));
            box.run(any(90));
        }
        Box copy(8, 8);
        ASSERT_TRUE(copy.world.restore(box.world.snapshot()));
        ASSERT_EQ(copy.world.hash(), box.world.hash());
    });
}

TEST(Rollback, AWorldTooWideToFileStillHasAWholeFirstSnapshot) {
    const MaterialTable materials(builtins(), fromCelsius(20));
    const MaterialId wall = Box(8, 8).id("wall");
    constexpr Rect kLimits{0, 0, 1 << 20, 1 << 20};
    constexpr int kPages = History<ChunkImage>::kMostFiledPages + 10;
    Grid grid(materials, kLimits);
    for (int page = kPages; page-- > 0;) grid.fill({page % 100 * 8, page / 100 * 8}, wall);
    Grid copy(materials, kLimits);
    copy.restore(grid.capture(), [](Point /*chunk*/) {});
    EXPECT_EQ(copy.entries().size(), kPages);
}

TEST(Rollback, WakesNothingAndSharesWhatLiesStill) {
    Box box(1024, 512);
    for (int x = 0; x < 1024; x += 32) box.place("stone", {x, 256, 9, 256});
    const BodyId crate = box.add("wood", Rect{15, 500, 10, 12});
    ASSERT_TRUE(box.settle(300));
    const Grid& grid = Simulation::of(box.world).grid;
    const CellBlock* far = grid.view({15, 5}).cells;
    const std::uint64_t hash = box.world.hash();

    const Snapshot still = box.world.snapshot();
    box.blast({.at = {20, 495}}).run(100);
    ASSERT_TRUE(box.world.restore(still));
    EXPECT_TRUE(box.world.atRest());
    EXPECT_EQ(box.world.hash(), hash);
    EXPECT_EQ(box.body(crate).cells, 120);
    EXPECT_EQ(grid.view({15, 5}).cells, far);
}

TEST(Worlds, TwoRunOnTwoThreadsFromOneSnapshot) {
    Box alone = randomGame(2);
    const Snapshot start = alone.world.snapshot();
    const auto finish = [&](Box& box) {
        EXPECT_TRUE(box.world.restore(start));
        for (int tick = 0; tick < 80; ++tick) play(box, 2);
    };
    finish(alone);
    Box first(8, 8);
    Box second(8, 8);
    std::thread other(finish, std::ref(first));
    finish(second);
    other.join();
    EXPECT_EQ(first.world.hash(), alone.world.hash());
    EXPECT_EQ(second.world.hash(), alone.world.hash());
}

class Recording : public testing::Test {
protected:
    void TearDown() override { std::filesystem::remove(file); }

    /// Plays all of the file, and returns the error or else the last hash.
    std::string outcome() const {
        Result<Replay> replay = Replay::open(file, {.threads = 1, .isa = "scalar"});
        if (!replay) return replay.error().message;
        while (!replay->finished()) {
            if (const Status status = replay->step(); !status) return status.error().message;
        }
        return std::to_string(replay->world().hash());
    }

    const std::filesystem::path file =
        std::filesystem::temp_directory_path() /
        ("scree-recording-" + std::to_string(std::random_device()()));
};

TEST_F(Recording, ReplaysEveryKindOfCallAndLeavesOutWhatWasRolledBack) {
    forSeeds(5, [&](std::uint64_t seed) {
        Box box = randomGame(seed);
        box.run(5);
        ASSERT_TRUE(box.world.startRecording());
        for (int round = 0; round < 10; ++round) {
            const Snapshot before = box.world.snapshot();
            for (int tick = 0; tick < 3; ++tick) play(box, seed + 1);
            if (round % 5 == 3)
                ignore(box.world.setMaterials({{{.name = std::to_string(round) + "x"}}}));
            if (round % 2 == 0) ignore(box.world.restore(before));
            for (int tick = 0; tick < 6; ++tick) play(box, seed);
        }
        box.place("sand", {0, 0, 2, 2});
        ASSERT_TRUE(saveRecording(box.world, file));
        ASSERT_EQ(Replay::open(file)->world().tick(), 5U);
        ASSERT_EQ(outcome(), std::to_string(box.world.hash()));
    });
}

TEST_F(Recording, BeginsAfreshAtASnapshotFromAnAbandonedFuture) {
    Box box = randomGame(2);
    ASSERT_TRUE(box.world.startRecording());
    const Snapshot early = box.run(3).world.snapshot();
    const Snapshot late = box.place("sand", {0, 0, 9, 9}).run(4).world.snapshot();
    ASSERT_TRUE(box.world.restore(early));
    box.run(30);
    ASSERT_TRUE(box.world.restore(late));
    ASSERT_TRUE(saveRecording(box.run(5).world, file));
    EXPECT_EQ(Replay::open(file)->world().tick(), 7U);
    EXPECT_EQ(outcome(), std::to_string(box.world.hash()));
}

TEST_F(Recording, NamesTheFirstTickThatDiffers) {
    for (const int ticksPerHash : {1, 10}) {
        Box box(50, 50);
        ASSERT_TRUE(box.world.startRecording(ticksPerHash));
        box.run(16);
        // Behind the recording's back.
        Simulation::of(box.world).edit(0, PlaceDef{Rect{0, 0, 1, 1}, box.id("sand")});
        ASSERT_TRUE(saveRecording(box.run(30).world, file));
        EXPECT_THAT(outcome(),
                    HasSubstr(ticksPerHash == 1 ? "tick 17 is the first" : "tick 20 is the first"));
    }
    EXPECT_THAT(outcome(), HasSubstr("tick 10 matched"));
}

TEST_F(Recording, IsNotMistakenForASave) {
    Box box(8, 8);
    EXPECT_THAT(saveRecording(box.world, file).error().message, HasSubstr("not recording"));
    ASSERT_TRUE(saveWorld(box.world, file));
    EXPECT_THAT(outcome(), HasSubstr("a save, not a recording"));
    ASSERT_TRUE(box.world.startRecording() && saveRecording(box.world, file));
    EXPECT_THAT(loadWorld(file).error().message, HasSubstr("scree replay"));
    std::ofstream(file, std::ios::app) << "more";
    EXPECT_THAT(outcome(), HasSubstr("damaged"));
}

/// A game's texture, of which it redraws only what it is told to.
struct Screen {
    void update(World& world, Rect wanted) {
        Screen moved{wanted, std::vector<Color>(area(wanted)),
                     std::vector<std::uint8_t>(area(wanted))};
        const Rect kept = intersect(view, wanted);
        for (int y = kept.y; y < kept.y + kept.height; ++y) {
            const Point first{kept.x, y};
            std::copy_n(&colors[indexIn(view, first)], kept.width,
                        &moved.colors[indexIn(wanted, first)]);
            std::copy_n(&glow[indexIn(view, first)], kept.width,
                        &moved.glow[indexIn(wanted, first)]);
        }
        *this = std::move(moved);
        for (const Rect rect : *world.takeDirtyRects(view)) draw(world, rect);
    }

    void draw(const World& world, Rect rect) {
        const std::size_t first = indexIn(view, {rect.x, rect.y});
        ASSERT_TRUE(world.render(rect, std::span(colors).subspan(first),
                                 {.glow = std::span(glow).subspan(first),
                                  .stride = static_cast<std::size_t>(view.width)}));
    }

    Rect view;
    std::vector<Color> colors;
    std::vector<std::uint8_t> glow;
};

TEST(DirtyRects, DrawingOnlyThemEqualsDrawingEverything) {
    forSeeds(12, [](std::uint64_t seed) {
        Rolls rolls(seed);
        Box box = randomGame(seed);
        Rect view = grow(*box.world.def().bounds, -6);
        Screen screen;
        Snapshot earlier = box.world.snapshot();
        for (int frame = 0; frame < 70; ++frame) {
            for (std::uint32_t tick = rolls.below(3); tick > 0; --tick) play(box, seed);
            if (frame % 7 == 0) meddle(box, rolls, {"wood"});
            if (frame % 9 == 0) view.x += static_cast<int>(rolls.below(21)) - 10;
            if (frame % 9 == 1) view.y += static_cast<int>(rolls.below(21)) - 10;
            if (frame % 20 == 10) earlier = box.world.snapshot();
            if (frame % 20 == 15) ignore(box.world.restore(earlier));
            if (frame == 60)
                ignore(box.world.setMaterials({{{.name = "stone", .color = {1, 2, 3}}}}));
            screen.update(box.world, view);
            Screen whole = screen;
            whole.draw(box.world, view);
            ASSERT_TRUE(whole.colors == screen.colors && whole.glow == screen.glow);
        }
    });
}

TEST(DirtyRects, AreNoneAtRestAndSmallForOneGrain) {
    Box box(500, 300);
    box.place("water", {0, 200, 500, 100}).add("wood", Rect{50, 190, 20, 10});
    const Rect view{0, 0, 500, 300};
    EXPECT_THAT(*box.world.takeDirtyRects(view), testing::ElementsAre(view));
    ASSERT_TRUE(box.settle(2000) && box.world.takeDirtyRects(view));
    EXPECT_TRUE(box.run(5).world.takeDirtyRects(view)->empty());
    box.place("sand", {300, 20, 1, 1}).run(1);
    std::int64_t cells = 0;
    for (const Rect rect : *box.world.takeDirtyRects(view)) cells += area(rect);
    EXPECT_LT(cells, 120);
}

}  // namespace
}  // namespace scree::test
