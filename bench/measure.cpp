#include "measure.hpp"

#include <algorithm>
#include <chrono>
#include <vector>

namespace scree::bench {

void ticks(benchmark::State& state, Scene scene, int count, const Setup& setup) {
    using Clock = std::chrono::steady_clock;
    double totalSeconds = 0;
    double worstSeconds = 0;
    std::size_t particles = 0;
    std::vector<BodyState> bodies;
    while (state.KeepRunning()) {
        Result<World> world = scene(setup);
        if (!world) {
            state.SkipWithError(world.error().message.c_str());
            return;
        }
        double runSeconds = 0;
        for (int tick = 0; tick < count; ++tick) {
            const Clock::time_point start = Clock::now();
            world->step();
            const double seconds = std::chrono::duration<double>(Clock::now() - start).count();
            runSeconds += seconds;
            worstSeconds = std::max(worstSeconds, seconds);
            particles += world->particleCount();
        }
        bodies = world->bodies();
        state.SetIterationTime(runSeconds);
        totalSeconds += runSeconds;
    }
    const auto ticksRun = static_cast<double>(state.iterations() * count);
    state.counters["ms_per_tick"] = 1000 * totalSeconds / ticksRun;
    state.counters["worst_tick_ms"] = 1000 * worstSeconds;
    if (particles > 0) state.counters["particles"] = static_cast<double>(particles) / ticksRun;
    if (bodies.empty()) return;
    state.counters["bodies"] = static_cast<double>(bodies.size());
    state.counters["awake"] = static_cast<double>(std::ranges::count_if(bodies, &BodyState::awake));
}

void timedByHand(benchmark::internal::Benchmark* registered) {
    registered->UseManualTime()->Unit(benchmark::kMillisecond);
}

}  // namespace scree::bench
