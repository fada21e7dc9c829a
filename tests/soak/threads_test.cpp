// All that runs on several threads, for ThreadSanitizer (scripts/soak).
#include <unistd.h>

#include <latch>
#include <thread>

#include <gtest/gtest.h>

#include <scree/occlusion.hpp>
#include <scree/streaming.hpp>

#include "base/workers.hpp"
#include "engine/worlds.hpp"

namespace scree::test {
namespace {

/// Runs `work` on three threads while it also runs alone on another, and compares the hashes.
void expectOneResult(const std::function<std::uint64_t(const Execution&)>& work) {
    std::uint64_t alone = 0;
    std::jthread other([&] { alone = work({.threads = 1}); });
    const std::uint64_t together = work({.threads = 3});
    other.join();
    EXPECT_EQ(together, alone);
}

TEST(Threads, OfAPoolTakeEachIndexOnceAndPassOnAFailure) {
    Workers workers({.threads = 5});
    for (std::size_t count = 0; count < 300; ++count) {
        std::optional<Workers::StayAwake> shift;
        if (count % 3 == 0) shift.emplace(workers);
        std::vector<int> taken(count);
        for (int pass = 0; pass < 4; ++pass)
            workers.run(count, true, [&](std::size_t index) { ++taken[index]; });
        EXPECT_EQ(taken, std::vector(count, 4));
    }
    const auto failing = [](std::size_t index) {
        if (index == 40) throw std::bad_alloc();
    };
    EXPECT_THROW(workers.run(50, true, failing), std::bad_alloc);
}

TEST(Threads, OfAPoolRunSideBySide) {
    Workers workers({.threads = 3});
    std::latch all(3);
    std::array<std::thread::id, 3> ids;
    workers.run(ids.size(), true, [&](std::size_t index) {
        ids[index] = std::this_thread::get_id();
        all.arrive_and_wait();
    });
    EXPECT_EQ(std::set(ids.begin(), ids.end()).size(), ids.size());
}

TEST(Threads, ShareATickAndItsDrawing) {
    expectOneResult([](const Execution& execution) {
        World world = *loadBuiltinScene("showcase", {execution});
        const Rect bounds = *world.def().bounds;
        for (int top = 0; const char* name : {"water", "sand", "fire"})
            world.place({Rect{0, top += 40, bounds.width, 30}, *world.findMaterial(name)}).check();
        std::vector<Color> pixels(static_cast<std::size_t>(bounds.width) * bounds.height);
        Snapshot snapshot;
        for (int tick = 0; tick < 60; ++tick) {
            world.step();
            if (tick % 7 == 0) snapshot = world.snapshot();
            if (tick % 20 == 0) world.render(bounds, pixels).check();
        }
        return world.hash();
    });
}

TEST(Threads, StreamBesideTheTick) {
    std::atomic<int> opened = 0;
    expectOneResult([&](const Execution& execution) {
        const auto file = std::filesystem::temp_directory_path() /
                          ("scree-threads-" + std::to_string(getpid() * 2 + opened++));
        std::uint64_t hash = 0;
        {
            Stream stream = *Stream::open(
                file, {.generator = caveGenerator(), .execution = execution, .background = true});
            const MaterialId sand = *stream.world().findMaterial("sand");
            for (int tick = 0; tick < 60; ++tick) {
                const int x = 30 * std::min(tick, 60 - tick);
                stream.setAreas(std::vector{Rect{x, 0, 500, 300}}).check();
                stream.world().place({Rect{x, 5 * tick, 500, 2}, sand}).check();
                stream.step().check();
                if (tick % 10 == 0) stream.startCommit();
            }
            stream.commit().check();
            hash = stream.world().hash();
        }
        std::filesystem::remove(file);
        return hash;
    });
}

TEST(Threads, ShareRainAndItsMap) {
    expectOneResult([](const Execution& execution) {
        occlusion::Scene scene = *occlusion::Scene::create(1, execution);
        const occlusion::MeshId roof =
            *scene.addMesh({{{-9, 0, -9}, {9, 1, -9}, {0, 0, 9}}, {0, 1, 2}});
        (void)*scene.addEmitter({.pose = {{0, 2, 0}},
                                 .size = {8, 8},
                                 .count = 50000,
                                 .speed = 9,
                                 .response = occlusion::Response::Splash});
        for (int tick = 0; tick < 8; ++tick) {
            scene.moveMesh(roof, {.origin = {0.1 * tick, 0, 0}}).check();
            scene.step(0.04).check();
        }
        return scene.hash();
    });
}

}  // namespace
}  // namespace scree::test
