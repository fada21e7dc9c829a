// Snapshots and rollback.
#include <deque>

#include <scree/files.hpp>

#include "measure.hpp"

namespace scree::bench {
namespace {

double heapKilobytes() {
    return heapMegabytes() * 1024;
}

/// As for rollback over a network: a snapshot of each of the last 8 ticks. The tick pays for
/// copying the chunks that it writes to, so it is timed too.
void snapshotsOfMixed(benchmark::State& state) {
    constexpr int kTicks = 600;
    double snapshots = 0;
    double ticks = 0;
    double restores = 0;
    while (state.KeepRunning()) {
        Result<World> world = mixed({});
        if (!world) return state.SkipWithError(world.error().message.c_str());
        std::deque<Snapshot> kept;
        const double before = snapshots + ticks;
        for (int tick = 1; tick <= kTicks; ++tick) {
            snapshots += millisecondsOf([&] {
                kept.push_back(world->snapshot());
                if (kept.size() > 8) kept.pop_front();
            });
            ticks += millisecondsOf([&] { world->step(); });
            if (tick % 60 != 0) continue;
            const Snapshot now = world->snapshot();
            restores +=
                millisecondsOf([&] { benchmark::DoNotOptimize(world->restore(kept.front())); });
            benchmark::DoNotOptimize(world->restore(now));
        }
        state.SetIterationTime((snapshots + ticks - before) / 1000);
    }
    const auto runs = static_cast<double>(state.iterations() * kTicks);
    state.counters["snapshot_ms"] = snapshots / runs;
    state.counters["tick_ms"] = ticks / runs;
    state.counters["restore_ms"] = 60 * restores / runs;
}

/// Rock with 4,096 caves in it.
void snapshotsOfSleepingWorld(benchmark::State& state) {
    constexpr int kSide = 8192;
    Result<World> world =
        World::create({.bounds = Rect{0, 0, kSide, kSide}}, builtinMaterials(), {1});
    if (!world) return state.SkipWithError(world.error().message.c_str());
    const MaterialId stone = *world->findMaterial("stone");
    bool built = static_cast<bool>(world->place({Rect{0, 0, kSide, kSide}, stone}));
    for (int cave = 0; cave < 4096; ++cave) {
        built =
            built && world->place({Disc{cave % 64 * 128 + 32, cave / 64 * 128 + 32, 20}, kEmpty});
    }
    if (!built) return state.SkipWithError("the world could not be built");
    // Long enough for it to give back the memory of what has fallen asleep.
    for (int tick = 0; tick < 200 || !world->atRest(); ++tick) world->step();

    std::vector<Snapshot> kept;
    double heap = heapKilobytes();
    state.counters["first_ms"] = millisecondsOf([&] { kept.push_back(world->snapshot()); });
    state.counters["first_kb"] = heapKilobytes() - heap;
    kept.reserve(state.max_iterations + 1);
    heap = heapKilobytes();
    while (state.KeepRunning()) {
        world->step();
        state.SetIterationTime(millisecondsOf([&] { kept.push_back(world->snapshot()); }) / 1000);
    }
    state.counters["kb_each"] = (heapKilobytes() - heap) / static_cast<double>(state.iterations());
}

BENCHMARK(snapshotsOfMixed)->Name("snapshot/mixed")->Apply(timedByHand);
BENCHMARK(snapshotsOfSleepingWorld)
    ->Name("snapshot/asleep_8192")
    ->Iterations(1000)
    ->UseManualTime()
    ->Unit(benchmark::kMicrosecond);

}  // namespace
}  // namespace scree::bench
