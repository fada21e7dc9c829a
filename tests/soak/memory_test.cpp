// A steady tick allocates nothing, and a busy cell is small.
#include <gtest/gtest.h>

#include <scree/occlusion.hpp>

#include "base/rect.hpp"
#include "engine/worlds.hpp"
#include "soak/heap.hpp"

namespace scree::test {
namespace {

class Memory : public testing::Test {
protected:
    void SetUp() override {
        if (!kHeapIsWatched) GTEST_SKIP() << "the sanitizers have their own heap";
    }

    /// A tick that is the busiest so far may still grow a list, so this counts ticks.
    static int ticksThatAllocate(int ticks, const auto& step) {
        int count = 0;
        for (int tick = 0; tick < ticks; ++tick) {
            const std::size_t before = allocations();
            step();
            count += allocations() == before ? 0 : 1;
        }
        return count;
    }

    static int ticksThatAllocateAgain(World& world, int ticks) {
        const Snapshot start = world.snapshot();
        int count = ticks;
        // Bodies trade their lists and keep the longer ones, so those take a few runs to grow.
        for (int run = 0; run < 17 && count > 0; ++run) {
            world.restore(start).check();
            world.step();
            count = ticksThatAllocate(ticks, [&] { world.step(); });
        }
        return count;
    }
};

World stirredCrates() {
    Box box(WorldDef{.bounds = Rect{0, 0, 256, 256}}, builtins(), {.threads = 1});
    for (int index = 0; index < 150; ++index)
        box.add("wood", Rect{8 + index % 20 * 12, 90 + index / 20 * 12, 8, 8});
    box.add("iron", Rect{88, 206, 80, 6}, {.spin = 2, .kinematic = true});
    const BodyId wheel = box.add("iron", Rect{20, 12, 20, 4});
    box.join({.kind = JointKind::Hinge, .first = wheel, .at = {30, 14}, .motor = {3, 1e9}});
    return std::move(box.world);
}

// Making or reshaping a body does allocate, so in these worlds nothing breaks.
TEST_F(Memory, ATickThatHasRunBeforeAllocatesNothing) {
    Box fire(WorldDef{.bounds = Rect{0, 0, 256, 128}, .detach = false}, builtins(), {.threads = 1});
    fire.place("oil", {0, 110, 256, 18}).place("wood", {100, 40, 30, 70});
    fire.place("fire", {60, 108, 120, 2});
    std::vector<World> worlds;
    worlds.push_back(std::move(fire.world));
    worlds.push_back(stirredCrates());
    for (const char* scene : {"hourglass", "vessels"})
        worlds.push_back(*loadBuiltinScene(scene, {{.threads = 1}}));

    for (World& world : worlds) {
        for (int tick = 0; tick < 100; ++tick) world.step();
        EXPECT_EQ(ticksThatAllocateAgain(world, 99), 0) << "world " << &world - worlds.data();
        EXPECT_FALSE(world.atRest());
    }
}

TEST_F(Memory, APileOfThousandsAllocatesNothing) {
    Box box(WorldDef{.bounds = Rect{0, 0, 8000, 48}}, builtins(), {.threads = 1});
    for (int index = 0; index < 5000; ++index)
        box.add("wood", Rect{index % 1000 * 8, 8 + index / 1000 * 8, 8, 8});
    box.run(3);
    EXPECT_EQ(ticksThatAllocateAgain(box.world, 2), 0);
    EXPECT_FALSE(box.world.atRest());
}

TEST_F(Memory, AWorldThatIsClearedGivesItsChunksBack) {
    Box box(WorldDef{.gravity = 0}, builtins(), {.threads = 1});
    const std::size_t before = heapBytes();
    constexpr Rect kSea{0, 0, 8192, 8192};
    box.place("water", kSea).run(70);
    const std::size_t full = heapBytes() - before;
    box.place("empty", kSea).run(200);
    EXPECT_LT(heapBytes() - before, full / 5);
}

TEST_F(Memory, AFountainWithARaftAndAWalkerAllocatesNothing) {
    Box box(WorldDef{.bounds = Rect{0, 0, 256, 128}}, builtins(), {.threads = 1});
    box.place("water", {0, 90, 150, 38}).place("wall", {150, 88, 8, 40});
    box.add("wood", Rect{90, 84, 24, 6});
    ASSERT_TRUE(box.world.addSource({{20, 4, 4, 1}, box.id("water"), 120}));
    ASSERT_TRUE(box.world.addSource({{220, 4, 2, 1}, box.id("sand"), 30}));
    ASSERT_TRUE(box.world.addDrain({{158, 126, 98, 2}, kEmpty, 6000}));
    ASSERT_TRUE(box.world.steer(*box.world.addCharacter({{200, 128}}), {{-30, 0}}));
    box.run(1500);
    // A splash is chaotic, so now and then a tick is the busiest so far.
    EXPECT_LE(ticksThatAllocate(1200, [&] { box.world.step(); }), 12);
}

TEST_F(Memory, TracingChangedTerrainAllocatesNothing) {
    Box box(WorldDef{.bounds = Rect{0, 0, 128, 128}}, builtins(), {.threads = 1});
    box.place("wall", {0, 100, 128, 28});
    const BodyId crate = box.add("wood", Rect{20, 90, 10, 10});
    const auto notch = [&] {
        int count = 0;
        for (int tick = 0; tick < 200; ++tick) {
            box.place(tick % 2 == 0 ? "empty" : "wall", {24, 100, 2, 2});
            count += ticksThatAllocate(1, [&] { box.world.step(); });
        }
        return count;
    };
    notch();
    EXPECT_EQ(notch(), 0);
    EXPECT_TRUE(box.body(crate).awake);
}

TEST_F(Memory, ThatRunsOutAnywhereInAStepOfBodiesThrows) {
    int failures = 0;
    for (bool reached = true; reached; ++failures) {
        Box box(WorldDef{.bounds = Rect{0, 0, 64, 64}}, builtins(), {.threads = 1});
        for (int index = 0; index < 6; ++index) box.add("wood", Rect{20, 56 - 8 * index, 8, 8});
        recycled::release();
        const std::size_t doomed = allocations() + failures + 1;
        failAllocation(doomed);
        bool threw = false;
        try {
            box.world.step();
        } catch (const std::bad_alloc&) {
            threw = true;
        }
        reached = allocations() >= doomed;
        failAllocation(0);
        ASSERT_TRUE(reached || !threw);
    }
    EXPECT_GT(failures, 20);
}

TEST_F(Memory, CountsEveryWayToTheHeap) {
    struct alignas(64) Wide {};
    void* volatile block = nullptr;
    EXPECT_EQ(ticksThatAllocate(1, [&] { block = std::malloc(1); }), 1);
    std::free(block);
    const auto use = [&](const auto& owner) { block = owner.get(); };
    EXPECT_EQ(ticksThatAllocate(1, [&] { use(std::make_unique<int>()); }), 1);
    EXPECT_EQ(ticksThatAllocate(1, [&] { use(std::make_unique<Wide>()); }), 1);
}

TEST_F(Memory, SteadyRainAllocatesNothing) {
    occlusion::Scene scene = *occlusion::Scene::create(1, {.threads = 1});
    ASSERT_TRUE(scene.addMesh({{{-9, 0, -9}, {9, 0, -9}, {0, 0, 9}}, {0, 1, 2}}));
    ASSERT_TRUE(scene.addEmitter({.pose = {{0, 4, 0}}, .size = {4, 4}, .rate = 3000, .speed = 9}));
    const auto step = [&] { scene.step(1.0 / 60).check(); };
    for (int tick = 0; tick < 200; ++tick) step();
    EXPECT_EQ(ticksThatAllocate(200, step), 0);
}

/// The most bytes for each cell that a world of warm sand, water and oil takes as they fall.
std::size_t bytesPerBusyCell(bool momentum) {
    constexpr Rect kBounds{0, 0, 1024, 512};
    const std::size_t before = heapBytes();
    Box box(WorldDef{.bounds = kBounds, .momentum = momentum}, builtins(), {.threads = 1});
    {
        const std::array choices{kEmpty, box.id("sand"), box.id("water"), box.id("oil")};
        Stencil noise{kBounds, std::vector<MaterialId>(area(kBounds))};
        Rolls rolls(1);
        for (MaterialId& cell : noise.materials) cell = choices.at(rolls.below(4));
        EXPECT_TRUE(box.world.place({std::move(noise), kEmpty, 60}));
    }
    std::size_t most = 0;
    for (int round = 0; round < 10; ++round) {
        box.run(8);
        most = std::max(most, heapBytes() - before);
    }
    return most / cellCount(kBounds);
}

TEST_F(Memory, ABusyCellTakesUnder16Bytes) {
    const std::size_t bytes = bytesPerBusyCell(false);
    EXPECT_GE(bytes, 5U);
    EXPECT_LT(bytes, 16U);
}

TEST_F(Memory, FrothThatFlowsTakesUnder128BytesACell) {
    EXPECT_LT(bytesPerBusyCell(true), 128U);
}

TEST_F(Memory, AFloodTakesUnder44BytesACellAndGivesThemBack) {
    const std::size_t before = heapBytes();
    Box box(WorldDef{.bounds = Rect{0, 0, 1024, 512}}, builtins(), {.threads = 1});
    box.place("water", {0, 12, 600, 500}).run(60);
    EXPECT_LT((heapBytes() - before) / (600 * 500), 44U);
    box.place("empty", {0, 0, 1024, 512}).run(300);
    EXPECT_LT((heapBytes() - before) / (600 * 500), 4U);
}

}  // namespace
}  // namespace scree::test
