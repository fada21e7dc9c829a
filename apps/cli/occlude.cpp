#include "cli/occlude.hpp"

#include <cmath>
#include <cstdio>
#include <utility>

#include "cli/console.hpp"
#include "cli/open_scene.hpp"
#include "cli/output_set.hpp"
#include "cli/progress_bar.hpp"
#include "cli/report.hpp"
#include "cli/scene3d_recorder.hpp"
#include "cli/temporary_files.hpp"

namespace scree::cli {
namespace {

/// Steps that add up to a time. The last is shorter if the rate does not divide it.
struct Schedule {
    double seconds;
    double rate;

    std::uint64_t steps() const {
        // 0.1 s at 30 Hz is 3.0000000000000004 steps.
        constexpr double kRounding = 1e-6;
        return static_cast<std::uint64_t>(std::ceil(seconds * rate - kRounding));
    }

    double lengthOf(std::uint64_t step) const {
        const double left = seconds * rate - static_cast<double>(step);
        return (left > 1 - 1e-6 ? 1 : left) / rate;
    }
};

Result<TickTimes> simulate(scene3d::Scene3d& scene3d, const OccludeOptions& options,
                           Scene3dRecorder& recorder) {
    const Schedule prewarm{scene3d.def().prewarm, options.rate};
    const Schedule shown{options.seconds, options.rate};
    const std::uint64_t steps = prewarm.steps() + shown.steps();
    ProgressBar progress(steps, "step");
    TickTimes times;
    for (std::uint64_t step = 0; step < steps; ++step) {
        const bool isShown = step >= prewarm.steps();
        if (isShown) {
            const Status filmed = recorder.beforeStep(step - prewarm.steps());
            if (!filmed) return filmed.error();
        }
        const double seconds =
            isShown ? shown.lengthOf(step - prewarm.steps()) : prewarm.lengthOf(step);
        if (const Status stepped = scene3d.step(seconds); !stepped) return stepped.error();
        times.add(scene3d.lastStepMs());
        if (const Status noted = recorder.afterStep(seconds); !noted) return noted.error();
        progress.update(step + 1);
    }
    return times;
}

}  // namespace

Status occlude(const OccludeOptions& options) {
    TemporaryFiles temporaries;
    Result<scene3d::Scene3dDef> def = openScene3d(options.scene);
    if (!def) return def.error();
    for (const std::string& warning : def->warnings)
        std::fprintf(stderr, "scree: %s\n", warning.c_str());
    if (Status spared = checkSparesInputs(options.output, def->modelFiles); !spared) return spared;
    def->seed = options.load.seed.value_or(def->seed);
    Result<scene3d::Scene3d> scene3d =
        scene3d::Scene3d::create(*std::move(def), options.load.execution);
    if (!scene3d) return scene3d.error();

    Scene3dRecorder recorder(*scene3d, options);
    if (Status opened = recorder.open(temporaries); !opened) return opened;
    const Result<TickTimes> times = simulate(*scene3d, options, recorder);
    if (!times) return times.error();
    if (Status finished = recorder.finish(); !finished) return finished;

    // The report is an output too: if it cannot be written, no file is replaced.
    const std::string report =
        options.json ? jsonReport(*scene3d, *times) : summary(*scene3d, *times, options);
    if (Status printed = print(report); !printed) return printed;
    return temporaries.commit();
}

}  // namespace scree::cli
