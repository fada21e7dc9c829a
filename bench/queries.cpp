// The cost of reading one cell (docs/benchmarks.md).
#include <algorithm>
#include <cstdlib>

#include "measure.hpp"

namespace scree::bench {
namespace {

constexpr Rect kDepths{100, 260, 1500, 140};  ///< Where the queries fall, in every scene.

void fill(World& world, const char* material, Rect rect) {
    world.place({rect, *world.findMaterial(material)}).check();
}

World basinOf(const char* material) {
    World world = *emptyWorld({4000, 400});
    fill(world, material, {0, 100, 4000, 300});
    return world;
}

World lake() {
    return basinOf("water");
}

/// The lake, under a roof whose underside is `lowest(x)` at x cells from its only open end.
template <int (*lowest)(int)>
World roofedLake() {
    World world = lake();
    for (int x = 0; x < 3900; ++x) fill(world, "wall", {100 + x, 0, 1, lowest(x)});
    return world;
}

int flat(int /*x*/) {
    return 200;
}

int sloping(int x) {
    return std::min(110 + x / 10, 258);
}

int rough(int x) {
    return 180 + x * x % 7 + x / 16 * 37 % 50;
}

/// A bed of sand, with a stream that pours on its far end.
World sand() {
    World world = basinOf("sand");
    const FlowDef stream{.rect = {3800, 0, 20, 1}, .material = *world.findMaterial("sand")};
    if (!world.addSource(stream)) std::abort();
    return world;
}

Point cellOfQuery(int index) {
    return {kDepths.x + index * 397 % kDepths.width, kDepths.y + index * 53 % kDepths.height};
}

/// Reads a few cells after each tick, and gives the mean time of a reading. With `scattered` they
/// are other cells every time.
template <auto kRead>
void timeQueries(benchmark::State& state, World world, bool scattered) {
    constexpr int kTicks = 200;
    constexpr int kQueries = 16;
    for (int tick = 0; tick < 100; ++tick) world.step();
    double first = 0;
    double total = 0;
    for (int tick = 0; tick <= kTicks; ++tick) {
        world.step();
        if (tick == 0)
            first = millisecondsOf([&] { benchmark::DoNotOptimize((world.*kRead)({1599, 399})); });
        total += millisecondsOf([&] {
            for (int index = 0; index < kQueries; ++index)
                benchmark::DoNotOptimize(
                    (world.*kRead)(cellOfQuery(index + (scattered ? kQueries * tick : 0))));
        });
    }
    while (state.KeepRunning()) state.SetIterationTime(total / (1000.0 * kQueries * (kTicks + 1)));
    state.counters["first_us"] = 1000 * first;
}

void pressureAt(benchmark::State& state, World (*scene)(), bool scattered = true) {
    timeQueries<&World::pressureAt>(state, scene(), scattered);
}

/// The other queries are timed among tumbling crates.
template <auto kRead>
void amongCrates(benchmark::State& state) {
    World world = *emptyWorld({1700, 400});
    fill(world, "water", {0, 340, 1700, 60});
    for (int index = 0; index < 600; ++index) {
        const Rect crate{100 + index % 100 * 15, 230 + index / 100 * 15, 12, 12};
        if (!world.addBody({.shape = crate, .material = *world.findMaterial("wood")})) std::abort();
    }
    timeQueries<kRead>(state, std::move(world), true);
}

void inMicroseconds(benchmark::internal::Benchmark* registered) {
    registered->UseManualTime()->Iterations(1)->Unit(benchmark::kMicrosecond);
}

BENCHMARK_CAPTURE(pressureAt, lake, lake)->Apply(inMicroseconds);
BENCHMARK_CAPTURE(pressureAt, flat_roof, roofedLake<flat>)->Apply(inMicroseconds);
BENCHMARK_CAPTURE(pressureAt, sloping_roof, roofedLake<sloping>)->Apply(inMicroseconds);
BENCHMARK_CAPTURE(pressureAt, rough_roof, roofedLake<rough>)->Apply(inMicroseconds);
BENCHMARK_CAPTURE(pressureAt, sand_watched, sand, false)->Apply(inMicroseconds);
BENCHMARK_CAPTURE(pressureAt, sand_scattered, sand)->Apply(inMicroseconds);
BENCHMARK(amongCrates<&World::materialAt>)->Name("materialAt")->Apply(inMicroseconds);
BENCHMARK(amongCrates<&World::temperatureAt>)->Name("temperatureAt")->Apply(inMicroseconds);
BENCHMARK(amongCrates<&World::velocityAt>)->Name("velocityAt")->Apply(inMicroseconds);
BENCHMARK(amongCrates<&World::bodyAt>)->Name("bodyAt")->Apply(inMicroseconds);

}  // namespace
}  // namespace scree::bench
