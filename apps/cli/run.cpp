#include "cli/run.hpp"

#include <chrono>

#include <scree/streaming.hpp>

#include "base/os.hpp"
#include "cli/console.hpp"
#include "cli/open_scene.hpp"
#include "cli/output_set.hpp"
#include "cli/progress_bar.hpp"
#include "cli/recorder.hpp"
#include "cli/report.hpp"
#include "cli/temporary_files.hpp"

namespace scree::cli {
namespace {

/// Calls `step` up to `ticks` times, until `isOver()`, and writes what the options ask for.
template <class Step, class IsOver>
Status play(const World& world, const RunOptions& options, std::uint64_t ticks, const Step& step,
            const IsOver& isOver, TemporaryFiles& temporaries) {
    using Clock = std::chrono::steady_clock;
    Recorder recorder(world, options.output);
    if (Status opened = recorder.open(temporaries); !opened) return opened;

    TickTimes times;
    for (ProgressBar progress(ticks, "tick"); times.ticks < ticks && !isOver();
         progress.update(times.ticks)) {
        if (Status recorded = recorder.beforeTick(times.ticks); !recorded) return recorded;
        const Clock::time_point start = Clock::now();
        if (Status stepped = step(); !stepped) return stepped;
        times.add(std::chrono::duration<double, std::milli>(Clock::now() - start).count());
    }
    if (Status finished = recorder.finish(); !finished) return finished;

    // The report is an output too: if it cannot be written, no file is replaced.
    const std::string report =
        options.json ? jsonReport(world, times) : summary(world, times, options);
    if (Status printed = print(report); !printed) return printed;
    return temporaries.commit();
}

/// With a game's own generator missing, only the chunks that have changed can be shown.
Result<Stream> openStore(const RunOptions& options) {
    StreamDef def{
        .generator = caveGenerator(), .execution = options.load.execution, .readOnly = true};
    if (Result<Stream> cave = Stream::open(os::pathOf(options.scene), def)) return cave;
    def.generator = {};
    return Stream::open(os::pathOf(options.scene), def);
}

/// The store is left as it was.
Status runStore(RunOptions options, TemporaryFiles& temporaries) {
    if (options.load.seed || options.output.recording)
        return Error{options.scene + ": a store cannot take --seed or --record"};
    Result<Stream> stream = openStore(options);
    if (!stream) return stream.error();
    std::optional<Rect>& region = options.output.region;
    const std::vector<Rect> areas =
        region ? std::vector{*region} : std::vector(stream->areas().begin(), stream->areas().end());
    if (Status thawed = stream->setAreas(areas); !thawed) return thawed;
    if (!areas.empty()) region = areas.front();
    const World& world = stream->world();
    return play(
        world, options, options.ticks.value_or(options.untilRest ? kRestTicks : 0),
        [&] { return stream->step(); }, [&] { return options.untilRest && world.atRest(); },
        temporaries);
}

}  // namespace

Status run(const RunOptions& options) {
    TemporaryFiles temporaries;
    if (isStore(os::pathOf(options.scene))) return runStore(options, temporaries);
    std::vector<std::filesystem::path> inputs;
    LoadOptions load = options.load;
    load.filesRead = &inputs;
    Result<World> world = openScene(options.scene, load);
    if (!world) return world.error();
    // The arguments have been checked against the scene itself, and a save may be updated.
    std::erase(inputs, options.scene);
    if (Status spared = checkSparesInputs(options.output, inputs); !spared) return spared;
    if (options.output.recording) {
        if (Status started = world->startRecording(); !started) return started;
    }
    const auto step = [&] {
        world->step();
        return Status{};
    };
    return play(
        *world, options, options.ticks.value_or(options.untilRest ? kRestTicks : kDefaultTicks),
        step, [&] { return options.untilRest && world->atRest(); }, temporaries);
}

Status replay(const ReplayOptions& options) {
    TemporaryFiles temporaries;
    Result<Replay> replay = Replay::open(os::pathOf(options.scene), options.load.execution);
    if (!replay) return replay.error();
    // A recording of no ticks still has its edits to check.
    const std::uint64_t all =
        std::max<std::uint64_t>(replay->lastTick() - replay->world().tick(), 1);
    return play(
        replay->world(), options, options.ticks.value_or(all), [&] { return replay->step(); },
        [&] { return replay->finished(); }, temporaries);
}

}  // namespace scree::cli
