// The cost of 1,000 casts of 500 cells, in every direction (docs/benchmarks.md).
#include <cmath>
#include <numbers>
#include <random>
#include <vector>

#include "measure.hpp"

namespace scree::bench {
namespace {

constexpr int kCasts = 1000;
constexpr double kLength = 500;
constexpr Setup kScreen{1920, 1080};

/// Winding hollows in rock. No chunk can be skipped, since each also holds a speck of stone.
Result<World> caves(const Setup& setup) {
    Result<World> world = emptyWorld(setup);
    if (!world) return world;
    const MaterialId stone = *world->findMaterial("stone");
    Stencil rock{{0, 0, setup.width, setup.height}};
    for (int y = 0; y < setup.height; ++y) {
        for (int x = 0; x < setup.width; ++x) {
            const double depth = std::sin(x / 130.0 + std::sin(y / 47.0)) * std::sin(y / 90.0);
            rock.materials.push_back(depth > 0.7 || (x % 64 == 9 && y % 64 == 9) ? stone : kEmpty);
        }
    }
    if (const Status status = world->place({std::move(rock)}); !status) return status.error();
    return world;
}

/// With `unhindered`, it keeps only casts that go the whole way. The rest begin in the open.
void casts(benchmark::State& state, Scene scene, Vec2 size, bool unhindered) {
    const Result<World> world = scene(kScreen);
    if (!world) {
        state.SkipWithError(world.error().message.c_str());
        return;
    }
    const auto cast = [&](Vec2 from, Vec2 to) {
        return *(size == Vec2{} ? world->castRay(from, to) : world->castBox(size, from, to));
    };
    std::mt19937 random(1);  // NOLINT(bugprone-random-generator-seed): the same casts in every run
    const auto upTo = [&](double most) {
        return std::uniform_real_distribution(0.0, most)(random);
    };
    std::vector<std::pair<Vec2, Vec2>> paths;
    while (paths.size() < kCasts) {
        const Vec2 from{upTo(kScreen.width), upTo(kScreen.height)};
        const double angle = 2 * std::numbers::pi * static_cast<double>(paths.size()) * 0.618034;
        const Vec2 to{from.x + kLength * std::cos(angle), from.y + kLength * std::sin(angle)};
        const std::optional<CastHit> hit = cast(from, to);
        if (!hit || (!unhindered && hit->share > 0)) paths.emplace_back(from, to);
    }
    double shares = 0;
    while (state.KeepRunning()) {
        shares = 0;
        for (const auto& [from, to] : paths) shares += cast(from, to).value_or(CastHit{1}).share;
    }
    state.counters["mean_length"] = shares * kLength / kCasts;
}

void inMilliseconds(benchmark::internal::Benchmark* registered) {
    registered->Unit(benchmark::kMillisecond);
}

BENCHMARK_CAPTURE(casts, rays_in_air, emptyWorld, Vec2{}, true)->Apply(inMilliseconds);
BENCHMARK_CAPTURE(casts, rays_through_caves, caves, Vec2{}, true)->Apply(inMilliseconds);
BENCHMARK_CAPTURE(casts, rays_into_rock, caves, Vec2{}, false)->Apply(inMilliseconds);
BENCHMARK_CAPTURE(casts, boxes_into_rock, caves, Vec2{8, 16}, false)->Apply(inMilliseconds);

}  // namespace
}  // namespace scree::bench
