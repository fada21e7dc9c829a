// All that runs on several threads, for ThreadSanitizer (scripts/soak). It cannot see how oneTBB
// synchronises, so these bring a parallel-for of plain threads.
#include <unistd.h>

#include <atomic>
#include <thread>

#include <gtest/gtest.h>

#include <scree/occlusion.hpp>
#include <scree/streaming.hpp>

#include "engine/worlds.hpp"

namespace scree::test {
namespace {

void onThreeThreads(std::size_t count, const std::function<void(std::size_t)>& task) {
    constexpr std::size_t kThreads = 3;
    std::vector<std::jthread> threads;
    threads.reserve(kThreads);
    for (std::size_t first = 0; first < kThreads; ++first) {
        threads.emplace_back([&, first] {
            for (std::size_t index = first; index < count; index += kThreads) task(index);
        });
    }
}

/// Runs `work` on plain threads while it also runs alone on another, and compares the hashes.
void expectOneResult(const std::function<std::uint64_t(const Execution&)>& work) {
    std::atomic<int> shared = 0;
    std::uint64_t alone = 0;
    std::jthread other([&] { alone = work({.threads = 1}); });
    const std::uint64_t together = work({.parallelFor = [&](std::size_t count, const auto& task) {
        ++shared;
        onThreeThreads(count, task);
    }});
    other.join();
    EXPECT_EQ(together, alone);
    EXPECT_GT(shared, 0);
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
