// 3D particles, and drawing their maps.
#include <chrono>
#include <cmath>
#include <functional>

#include <scree/occlusion.hpp>

#include "measure.hpp"

namespace scree::bench {
namespace {

using namespace occlusion;

/// A square of `cells`² quads about the origin, whose height is given for each corner.
MeshDef sheet(double side, std::uint32_t cells,
              const std::function<double(double, double)>& height) {
    MeshDef mesh;
    for (std::uint32_t row = 0; row <= cells; ++row) {
        for (std::uint32_t column = 0; column <= cells; ++column) {
            const double x = side * column / cells - side / 2;
            const double z = side * row / cells - side / 2;
            mesh.vertices.push_back({x, height(x, z), z});
            if (row == cells || column == cells) continue;
            const std::uint32_t here = row * (cells + 1) + column;
            const std::uint32_t below = here + cells + 1;
            mesh.indices.insert(mesh.indices.end(),
                                {here, here + 1, below, here + 1, below + 1, below});
        }
    }
    return mesh;
}

MeshDef flat(double side, double height) {
    return sheet(side, 1, [=](double, double) { return height; });
}

/// 100 m square, and by default of 100,352 triangles.
MeshDef hills(std::uint32_t cells = 224) {
    return sheet(100, cells, [](double x, double z) {
        return 3 * std::sin(x / 7) * std::cos(z / 5) + 0.3 * std::sin(2 * x + z);
    });
}

/// Times only `change`, which is called `count` times on a fresh scene in each iteration.
void measure(benchmark::State& state, const std::vector<MeshDef>& meshes, const EmitterDef& def,
             int threads, int count,
             const std::function<bool(occlusion::Scene&, EmitterId, int)>& change) {
    using Clock = std::chrono::steady_clock;
    double total = 0;
    double worst = 0;
    while (state.KeepRunning()) {
        const double heap = heapMegabytes();
        Result<occlusion::Scene> scene = occlusion::Scene::create(1, executionOn(threads));
        bool works = static_cast<bool>(scene);
        for (const MeshDef& mesh : meshes) works = works && scene->addMesh(mesh);
        const Result<EmitterId> emitter = works ? scene->addEmitter(def) : Error{};
        works = emitter && scene->step(0);
        const double before = total;
        for (int number = 1; works && number <= count; ++number) {
            const Clock::time_point start = Clock::now();
            works = change(*scene, *emitter, number);
            const double seconds = std::chrono::duration<double>(Clock::now() - start).count();
            total += seconds;
            worst = std::max(worst, seconds);
        }
        if (!works) return state.SkipWithError("a call failed");
        state.counters["heap_mb"] = heapMegabytes() - heap;
        state.SetIterationTime(total - before);
    }
    state.counters["ms_per_step"] = 1000 * total / static_cast<double>(state.iterations() * count);
    state.counters["worst_step_ms"] = 1000 * worst;
}

bool step(occlusion::Scene& scene, EmitterId /*emitter*/, int /*number*/) {
    return static_cast<bool>(scene.step(1.0 / 60));
}

/// A million particles fall together onto a roof and the ground, and bounce.
void million(benchmark::State& state, Mode mode, int threads) {
    const EmitterDef def{.pose = {{0, 10, 0}},
                         .size = {8, 8},
                         .count = 1'000'000,
                         .speed = 2,
                         .margin = 0,
                         .response = Response::Bounce,
                         .restitution = 0.8,
                         .map = {.size = 10, .mode = mode}};
    measure(state, {flat(40, 0), flat(4, 3)}, def, threads, 120, step);
}

EmitterDef overHills() {
    return {.pose = {{0, 20, 0}}, .map = {.size = 90, .resolution = 1024}};
}

/// Steady rain in a wind, of which about a million drops are alive after two seconds. The emitter
/// paces to and fro at `speed`, in m/s.
void rainOnHills(benchmark::State& state, double speed) {
    EmitterDef def = overHills();
    def.size = {70, 70};
    def.rate = 500'000;
    def.speed = 10;
    def.gravity = {};
    def.wind = {3, 0, 1};
    measure(state, {hills()}, def, 1, 480, [=](auto& scene, EmitterId emitter, int number) {
        const double x = speed / 60 * (std::abs((number + 30) % 120 - 60) - 30);
        return scene.moveEmitter(emitter, {{x, 20, 0}}) && step(scene, emitter, number);
    });
}

/// A turn redraws everything.
void mapTurning(benchmark::State& state, int threads, std::uint32_t cells = 224) {
    measure(state, {hills(cells)}, overHills(), threads, 5,
            [](auto& scene, EmitterId emitter, int number) {
                return scene.moveEmitter(emitter, {{0, 20, 0}, {0.01 * number, -1, 0}}) &&
                       scene.step(0);
            });
}

/// At 5 m/s.
void mapWalking(benchmark::State& state) {
    measure(state, {hills()}, overHills(), 1, 60, [](auto& scene, EmitterId emitter, int number) {
        return scene.moveEmitter(emitter, {{number / 12.0, 20, 0}}) && scene.step(0);
    });
}

void mapWithMovingMesh(benchmark::State& state) {
    measure(
        state, {flat(4, 5), hills()}, overHills(), 1, 60, [](auto& scene, EmitterId, int number) {
            return scene.moveMesh(MeshId{1}, {.origin = {number / 12.0, 0, 0}}) && scene.step(0);
        });
}

BENCHMARK_CAPTURE(million, occlude, Mode::Occlude, 1)->Apply(timedByHand);
BENCHMARK_CAPTURE(million, collide, Mode::Collide, 1)->Apply(timedByHand);
BENCHMARK_CAPTURE(million, occlude_2_threads, Mode::Occlude, 2)->Apply(timedByHand);
BENCHMARK_CAPTURE(rainOnHills, , 0)->Name("million/rain_on_hills")->Apply(timedByHand);
BENCHMARK_CAPTURE(rainOnHills, , 15)->Name("million/rain_at_a_run")->Apply(timedByHand);
BENCHMARK_CAPTURE(mapTurning, , 1)->Name("map/whole")->Apply(timedByHand);
BENCHMARK_CAPTURE(mapTurning, , 2)->Name("map/whole_2_threads")->Apply(timedByHand);
BENCHMARK_CAPTURE(mapTurning, , 1)->Name("map/scale_triangles_1")->Apply(timedByHand);
BENCHMARK_CAPTURE(mapTurning, , 1, 708)->Name("map/scale_triangles_10")->Apply(timedByHand);
BENCHMARK(mapWalking)->Name("map/walking")->Apply(timedByHand);
BENCHMARK(mapWithMovingMesh)->Name("map/moving_mesh")->Apply(timedByHand);

}  // namespace
}  // namespace scree::bench
