#pragma once

#include <benchmark/benchmark.h>

#include "scenes.hpp"

namespace scree::bench {

/// Each iteration builds the scene afresh and times only its ticks, by the wall clock, so register
/// with `->Apply(timedByHand)`. Reports the counters `ms_per_tick` and `worst_tick_ms`, and where
/// there are any, the mean of `particles` in flight and the `bodies` and those `awake` at the end.
void ticks(benchmark::State& state, Scene scene, int count, const Setup& setup = {});

void timedByHand(benchmark::internal::Benchmark* registered);

}  // namespace scree::bench
