#include "measure.hpp"

#include <algorithm>
#include <chrono>
#include <cstdlib>
#include <map>
#include <numeric>
#include <string>

#include <scree/files.hpp>

namespace scree::bench {
namespace {

constexpr int kTicksPerWeighing = 10;
/// A stage with less of the time is left out of the report.
constexpr double kLeastShare = 0.02;

struct Tally {
    std::vector<double> ticks;  ///< ms
    std::map<std::string, double> stages;
    double particles = 0;
    double megabytes = 0;
    std::vector<BodyState> bodies;

    double total() const { return std::reduce(ticks.begin(), ticks.end()); }
};

Status runOnce(Scene scene, int count, const Setup& setup, const Director& director, Tally& tally) {
    using Clock = std::chrono::steady_clock;
    const double before = heapMegabytes();
    Result<World> world = scene(setup);
    if (!world) return world.error();
    // For bench/web.mjs, and other platforms on which this program does not run.
    if (const char* file = std::getenv("SCREE_SAVE")) {
        if (Status saved = saveWorld(*world, file); !saved) return saved;
    }
    for (int tick = 0; tick < count; ++tick) {
        const Clock::time_point start = Clock::now();
        if (Status directed = director ? director(*world) : Status{}; !directed) return directed;
        world->step();
        tally.ticks.push_back(
            std::chrono::duration<double, std::milli>(Clock::now() - start).count());
        double outside = tally.ticks.back();
        for (const StageTime& stage : world->stageTimes()) {
            tally.stages[std::string(stage.name)] += stage.milliseconds;
            outside -= stage.milliseconds;
        }
        if (director) tally.stages["edits"] += outside;
        tally.particles += static_cast<double>(world->particleCount());
        if (tick % kTicksPerWeighing == 0)
            tally.megabytes = std::max(tally.megabytes, heapMegabytes() - before);
    }
    tally.bodies = world->bodies();
    return {};
}

void report(const Tally& tally, benchmark::UserCounters& counters) {
    const auto count = static_cast<double>(tally.ticks.size());
    counters["ms_per_tick"] = tally.total() / count;
    counters["p99_ms"] = percentile99(tally.ticks);
    counters["worst_tick_ms"] = std::ranges::max(tally.ticks);
    counters["heap_mb"] = tally.megabytes;
    for (const auto& [name, milliseconds] : tally.stages) {
        if (milliseconds > kLeastShare * tally.total())
            counters["ms_" + name] = milliseconds / count;
    }
    if (tally.particles > 0) counters["particles"] = tally.particles / count;
    if (tally.bodies.empty()) return;
    counters["bodies"] = static_cast<double>(tally.bodies.size());
    counters["awake"] = static_cast<double>(std::ranges::count_if(tally.bodies, &BodyState::awake));
}

}  // namespace

void ticks(benchmark::State& state, Scene scene, int count, const Setup& setup,
           const Director& director) {
    Tally tally;
    while (state.KeepRunning()) {
        const double before = tally.total();
        if (const Status ran = runOnce(scene, count, setup, director, tally); !ran)
            return state.SkipWithError(ran.error().message.c_str());
        state.SetIterationTime((tally.total() - before) / 1000);
    }
    report(tally, state.counters);
}

void timedByHand(benchmark::internal::Benchmark* registered) {
    registered->UseManualTime()->Unit(benchmark::kMillisecond);
}

double percentile99(std::vector<double> values) {
    std::ranges::sort(values);
    return values[values.size() * 99 / 100];
}

}  // namespace scree::bench
