// The cost of a tick of cells, with heat, reactions and pressure on (docs/benchmarks.md).
#include "measure.hpp"
#include "scenes.hpp"

namespace scree::bench {
namespace {

BENCHMARK_CAPTURE(ticks, sand_rain, sandRain, 400)->Apply(timedByHand);
BENCHMARK_CAPTURE(ticks, dam_break, damBreak, 600)->Apply(timedByHand);
BENCHMARK_CAPTURE(ticks, mixed, mixed, 600)->Apply(timedByHand);
BENCHMARK_CAPTURE(ticks, burn, burn, 600, Setup{.detach = false})->Apply(timedByHand);
BENCHMARK_CAPTURE(ticks, burn_and_fall, burn, 600)->Apply(timedByHand);
BENCHMARK_CAPTURE(ticks, at_rest, atRest, 400)->Apply(timedByHand);

BENCHMARK_CAPTURE(ticks, plain_dam_break, damBreak, 600, Setup{.momentum = false})
    ->Apply(timedByHand);
BENCHMARK_CAPTURE(ticks, plain_mixed, mixed, 600, Setup{.momentum = false})->Apply(timedByHand);

// How well a second thread pays.
BENCHMARK_CAPTURE(ticks, mixed_1080p_1_thread, mixed, 300, Setup{1920, 1080, 1})
    ->Apply(timedByHand);
BENCHMARK_CAPTURE(ticks, mixed_1080p_2_threads, mixed, 300, Setup{1920, 1080, 2})
    ->Apply(timedByHand);

// Ten times the cells, and ten times the materials.
BENCHMARK_CAPTURE(ticks, scale_cells_1, mixed, 600)->Apply(timedByHand);
BENCHMARK_CAPTURE(ticks, scale_cells_10, mixed, 600, Setup{.width = 6120})->Apply(timedByHand);
BENCHMARK_CAPTURE(ticks, scale_materials_1, burn, 600, Setup{.detach = false, .materials = 800})
    ->Apply(timedByHand);
BENCHMARK_CAPTURE(ticks, scale_materials_10, burn, 600, Setup{.detach = false, .materials = 8000})
    ->Apply(timedByHand);

// Empty space is free if these two agree.
BENCHMARK_CAPTURE(ticks, pour_512, pour, 2000, Setup{512, 512})->Apply(timedByHand);
BENCHMARK_CAPTURE(ticks, pour_32768, pour, 2000, Setup{32768, 32768})->Apply(timedByHand);

// A drop costs one look at its lake, not one a tick.
BENCHMARK_CAPTURE(ticks, drip_512, dripIntoLake, 1200, Setup{512, 256})->Apply(timedByHand);
BENCHMARK_CAPTURE(ticks, drip_4096, dripIntoLake, 1200, Setup{4096, 256})->Apply(timedByHand);
BENCHMARK_CAPTURE(ticks, stream_4096, streamIntoLake, 600, Setup{4096, 256})->Apply(timedByHand);

}  // namespace
}  // namespace scree::bench
