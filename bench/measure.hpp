#pragma once

#include <chrono>
#include <functional>
#include <vector>

#include <benchmark/benchmark.h>

#include "memory.hpp"
#include "scenes.hpp"

namespace scree::bench {

/// What a game does before each tick. It is timed with the tick.
using Director = std::function<Status(World&)>;

/// Each iteration builds the scene afresh and times only its ticks, by the wall clock, so register
/// with `->Apply(timedByHand)`. It reports the mean, the 99th percentile and the worst, the mean of
/// each stage that counts, and the most heap that the world held. Where there are any, it adds the
/// mean of `particles` in flight, and the `bodies` and those `awake` at the end.
void ticks(benchmark::State& state, Scene scene, int count, const Setup& setup = {},
           const Director& director = {});

void timedByHand(benchmark::internal::Benchmark* registered);

template <class Work>
double millisecondsOf(const Work& work) {
    using Clock = std::chrono::steady_clock;
    const Clock::time_point start = Clock::now();
    work();
    return std::chrono::duration<double, std::milli>(Clock::now() - start).count();
}

double percentile99(std::vector<double> values);

}  // namespace scree::bench
