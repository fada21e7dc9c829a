#include "cli/run.hpp"

#include <chrono>

#include "cli/console.hpp"
#include "cli/open_scene.hpp"
#include "cli/progress_bar.hpp"
#include "cli/recorder.hpp"
#include "cli/report.hpp"
#include "cli/temporary_files.hpp"

namespace scree::cli {
namespace {

/// Returns the milliseconds that it took.
double timedStep(World& world) {
    using Clock = std::chrono::steady_clock;
    const Clock::time_point start = Clock::now();
    world.step();
    return std::chrono::duration<double, std::milli>(Clock::now() - start).count();
}

Result<TickTimes> simulate(World& world, const RunOptions& options, Recorder& recorder) {
    const std::uint64_t ticks =
        options.ticks.value_or(options.untilRest ? kRestTicks : kDefaultTicks);
    ProgressBar progress(ticks, "tick");
    TickTimes times;
    while (times.ticks < ticks && !(options.untilRest && world.atRest())) {
        if (const Status recorded = recorder.beforeTick(times.ticks); !recorded)
            return recorded.error();
        times.add(timedStep(world));
        progress.update(times.ticks);
    }
    return times;
}

}  // namespace

Status run(const RunOptions& options) {
    TemporaryFiles temporaries;
    Result<World> world = openScene(options.scene, options.load);
    if (!world) return world.error();

    Recorder recorder(*world, options.output);
    if (Status opened = recorder.open(temporaries); !opened) return opened;
    const Result<TickTimes> times = simulate(*world, options, recorder);
    if (!times) return times.error();
    if (Status finished = recorder.finish(); !finished) return finished;

    // The report is an output too: if it cannot be written, no file is replaced.
    const std::string report =
        options.json ? jsonReport(*world, *times) : summary(*world, *times, options);
    if (Status printed = print(report); !printed) return printed;
    return temporaries.commit();
}

}  // namespace scree::cli
