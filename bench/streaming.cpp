// A 1920×1080 view that flies through the generated caves, and digs (docs/benchmarks.md).
#include <algorithm>
#include <chrono>
#include <cmath>
#include <numeric>
#include <thread>

#include <scree/files.hpp>
#include <scree/streaming.hpp>

#include "measure.hpp"

namespace scree::bench {
namespace {

using Clock = std::chrono::steady_clock;

constexpr int kCellsPerTick = 600 / kTicksPerSecond;
constexpr int kTicksPerCommit = 5 * kTicksPerSecond;

double millisecondsSince(Clock::time_point start) {
    return std::chrono::duration<double, std::milli>(Clock::now() - start).count();
}

struct Plan {
    int cells = 0;
    bool paced = false;  ///< At 60 Hz, or else as fast as the store and the generator allow.
    /// Without digging, a world in memory would sleep: then all of a tick is the cost of streaming.
    bool digs = true;
};

struct Flight {
    Plan plan;
    std::vector<double> ticks;      ///< In ms, with the digging and the streaming.
    std::vector<double> streaming;  ///< In ms: all but the digging and World::step().
    std::vector<double> megabytes;
};

Rect viewAt(int tick) {
    return {tick * kCellsPerTick - 960, static_cast<int>(900 * std::sin(tick / 300.0)) - 540, 1920,
            1080};
}

Status flyOneTick(Stream& stream, int tick, Flight& flight) {
    const Rect view = viewAt(tick);
    const Point middle{view.x + view.width / 2, view.y + view.height / 2};
    const Clock::time_point start = Clock::now();
    if (Status status = stream.setAreas({&view, 1}); !status) return status;
    const Clock::time_point digging = Clock::now();
    const Shape hole = flight.plan.digs ? Shape{Disc{middle.x, middle.y, 14}} : Rect{};
    if (const auto dug = stream.world().dig({hole}); !dug) return dug.error();
    double physics = millisecondsSince(digging);
    if (Status status = stream.step(); !status) return status;
    if (tick % kTicksPerCommit == 0) stream.startCommit();
    flight.ticks.push_back(millisecondsSince(start));
    for (const StageTime& stage : stream.world().stageTimes()) physics += stage.milliseconds;
    flight.streaming.push_back(flight.ticks.back() - physics);
    if (tick % kTicksPerSecond == 0) flight.megabytes.push_back(residentMegabytes());
    return {};
}

/// Gives figures for the first tenth and the last, to show whether any grows.
void report(const Flight& flight, benchmark::State& state) {
    const auto tenth = [](const std::vector<double>& all, bool last) {
        const std::span<const double> span = all;
        return last ? span.last(all.size() / 10) : span.first(all.size() / 10);
    };
    for (const bool last : {false, true}) {
        const std::string when = last ? "last_" : "first_";
        const std::span<const double> ticks = tenth(flight.ticks, last);
        state.counters[when + "ms"] =
            std::reduce(ticks.begin(), ticks.end()) / static_cast<double>(ticks.size());
        state.counters[when + "mb"] = std::ranges::max(tenth(flight.megabytes, last));
    }
    state.counters["peak_mb"] = std::ranges::max(flight.megabytes);
    state.counters["p99_ms"] = percentile99(flight.ticks);
    state.counters["streaming_p99_ms"] = percentile99(flight.streaming);
}

Status fly(const std::filesystem::path& file, Plan plan, benchmark::State& state) {
    Result<Stream> stream = Stream::open(file, {.materials = builtinMaterials(),
                                                .generator = caveGenerator(),
                                                .execution = executionOn(1)});
    if (!stream) return stream.error();
    // As behind a loading screen.
    if (Status status = stream->setAreas(std::vector{viewAt(0)}); !status) return status;
    Flight flight{plan};
    const Clock::time_point start = Clock::now();
    for (int tick = 0; tick < plan.cells / kCellsPerTick; ++tick) {
        if (plan.paced)
            std::this_thread::sleep_until(
                start + std::chrono::microseconds(std::int64_t{1000000} * tick / kTicksPerSecond));
        if (Status status = flyOneTick(*stream, tick, flight); !status) return status;
    }
    state.SetIterationTime(millisecondsSince(start) / 1000);
    report(flight, state);

    if (Status status = stream->commit(); !status) return status;
    const Rect view = stream->areas().front();
    if (Status status = stream->world().place({Disc{view.x, view.y, 5}, 1}); !status) return status;
    const Clock::time_point committing = Clock::now();
    Status status = stream->commit();
    state.counters["small_commit_ms"] = millisecondsSince(committing);
    state.counters["file_mb"] = static_cast<double>(std::filesystem::file_size(file)) / (1 << 20);
    return status;
}

void flight(benchmark::State& state, Plan plan) {
    const std::filesystem::path file =
        std::filesystem::temp_directory_path() / ("scree-flight-" + std::to_string(getpid()));
    while (state.KeepRunning()) {
        const Status status = fly(file, plan, state);
        std::filesystem::remove(file);
        if (!status) state.SkipWithError(status.error().message.c_str());
    }
}

void once(benchmark::internal::Benchmark* registered) {
    registered->Iterations(1)->UseManualTime()->Unit(benchmark::kSecond);
}

BENCHMARK_CAPTURE(flight, unpaced_100k, Plan{100'000})->Apply(once);
BENCHMARK_CAPTURE(flight, unpaced_1m, Plan{1'000'000})->Apply(once);
BENCHMARK_CAPTURE(flight, paced_100k, Plan{100'000, true})->Apply(once);
BENCHMARK_CAPTURE(flight, paced_20k_without_digging, Plan{20'000, true, false})->Apply(once);

}  // namespace
}  // namespace scree::bench
