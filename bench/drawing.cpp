// The cost of drawing a busy 1920×1080 world, whole and in small parts (docs/benchmarks.md).
#include <cmath>
#include <string_view>
#include <vector>

#include "measure.hpp"

namespace scree::bench {
namespace {

constexpr Setup kDrawn{1920, 1080};
/// After so many the world is rolled back, so that it stays as busy.
constexpr int kFramesDrawn = 20;

/// Rock with hollows 400 cells wide and 270 high. Each holds water, lava or burning oil.
std::string_view cavernAt(int x, int y) {
    const double across = (x % 480 - 240) / 210.0 + 0.1 * std::sin(y / 17.0);
    const double down = (y % 360 - 180) / 140.0 + 0.1 * std::sin(x / 23.0);
    if (across * across + down * down > 1) return (y + x / 9) % 200 < 30 ? "wall" : "stone";
    const int kind = (x / 480 + y / 360) % 4;
    if (y % 360 < 220) return kind == 3 && y % 360 >= 218 ? "fire" : "empty";
    return kind == 3 ? "oil" : kind == 1 ? "lava" : "water";
}

/// With 120 crates, and a blast of sand in each of its twelve hollows at tick 100.
Result<World> caverns(const Setup& setup) {
    Result<World> world = emptyWorld(setup);
    if (!world) return world;
    const auto id = [&](std::string_view name) { return *world->findMaterial(name); };
    Stencil cells{{0, 0, setup.width, setup.height}};
    for (int y = 0; y < setup.height; ++y) {
        for (int x = 0; x < setup.width; ++x) cells.materials.push_back(id(cavernAt(x, y)));
    }
    if (const Status status = world->place({std::move(cells)}); !status) return status.error();
    for (int hollow = 0; hollow < 12; ++hollow) {
        const Point middle{hollow % 4 * 480 + 240, hollow / 4 * 360 + 180};
        for (int crate = -5; crate < 5; ++crate) {
            const Rect rect{middle.x + 28 * crate, middle.y, 20, 16};
            const auto made =
                world->addBody({.shape = rect, .material = id("wood"), .angle = 0.1 * crate});
            if (!made) return made.error();
        }
        Status status = world->place({Disc{middle.x, middle.y - 70, 16}, id("sand"), {}, 100});
        if (status) status = world->explode({.at = {middle.x + 0.0, middle.y - 70.0}, .tick = 100});
        if (!status) return status.error();
    }
    return world;
}

/// Draws colours and glow after each tick from `ticks` on: all of the world, or else 300 squares of
/// `side` cells.
void draw(benchmark::State& state, Scene scene, int ticks, int side) {
    Result<World> world = scene(kDrawn);
    if (!world) {
        state.SkipWithError(world.error().message.c_str());
        return;
    }
    for (int tick = 0; tick < ticks; ++tick) world->step();
    std::vector<Rect> rects;
    if (side == 0) rects.push_back({0, 0, kDrawn.width, kDrawn.height});
    for (int index = 0; side > 0 && index < 300; ++index) {
        rects.push_back({index % 20 * 93, index / 20 * 69, side, side});
    }
    const auto stride = static_cast<std::size_t>(kDrawn.width);
    std::vector<Color> colors(stride * kDrawn.height);
    std::vector<std::uint8_t> glow(colors.size());
    const Snapshot start = world->snapshot();
    for (int frame = 0; state.KeepRunning(); ++frame) {
        if (frame % kFramesDrawn == 0) benchmark::DoNotOptimize(world->restore(start));
        world->step();
        state.SetIterationTime(millisecondsOf([&] {
                                   for (const Rect rect : rects) {
                                       const std::size_t first = rect.y * stride + rect.x;
                                       const Status status =
                                           world->render(rect, std::span(colors).subspan(first),
                                                         {std::span(glow).subspan(first), stride});
                                       if (!status)
                                           state.SkipWithError(status.error().message.c_str());
                                   }
                               }) /
                               1000);
    }
    state.counters["particles"] = static_cast<double>(world->particleCount());
}

void forASecond(benchmark::internal::Benchmark* registered) {
    // A fixed count, or the world would be built and run again for each guess at one.
    registered->Iterations(200)->Apply(timedByHand);
}

// At tick 60 the whole cloud throws spray. At tick 300 part still does.
BENCHMARK_CAPTURE(draw, mixed_falling, mixed, 60, 0)->Apply(forASecond);
BENCHMARK_CAPTURE(draw, mixed_landing, mixed, 300, 0)->Apply(forASecond);
BENCHMARK_CAPTURE(draw, caverns, caverns, 110, 0)->Apply(forASecond);
BENCHMARK_CAPTURE(draw, caverns_300_of_16x16, caverns, 110, 16)->Apply(forASecond);
BENCHMARK_CAPTURE(draw, empty, emptyWorld, 0, 0)->Apply(forASecond);

}  // namespace
}  // namespace scree::bench
