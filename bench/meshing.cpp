// The cost of turning cells into collision shapes (docs/benchmarks.md).
#include <algorithm>
#include <cmath>
#include <vector>

#include <benchmark/benchmark.h>

#include "base/mix.hpp"
#include "geometry/chains.hpp"
#include "geometry/mesh.hpp"

namespace scree::bench {
namespace {

/// Whether a cell of the given variant is solid.
using Pattern = bool (*)(int x, int y, int variant);

/// From 0 to 1.
double randomAt(int x, int y, int variant) {
    return static_cast<double>(mix64(mix64(variant + kGolden64) + packPoint({x, y})) >> 40) /
           0x1p24;
}

double smoothNoise(int x, int y, int period, int variant) {
    const auto part = [&](int at) { return static_cast<double>(at % period) / period; };
    const auto row = [&](int line) {
        return std::lerp(randomAt(x / period, line, variant),
                         randomAt(x / period + 1, line, variant), part(x));
    };
    return std::lerp(row(y / period), row(y / period + 1), part(y));
}

/// Chambers about 16 cells across, with walls that are rough every 4.
bool cave(int x, int y, int variant) {
    return 3 * smoothNoise(x, y, 16, variant) + smoothNoise(x, y, 4, ~variant) > 1.8;
}

bool rock(int x, int y, int variant) {
    return std::hypot(x - 7.5, y - 7.5) < 4 + 4 * smoothNoise(x, y, 4, variant);
}

bool crate(int /*x*/, int /*y*/, int /*variant*/) {
    return true;
}

bool hill(int x, int y, int variant) {
    return y > 16 + 32 * smoothNoise(x, 0, 32, variant);
}

bool noise(int x, int y, int variant) {
    return randomAt(x, y, variant) < 0.5;
}

bool checkerboard(int x, int y, int /*variant*/) {
    return (x + y) % 2 == 0;
}

/// Several masks take turns, or the processor would learn the branches of one.
std::vector<Mask> masksOf(Pattern pattern, int side) {
    std::vector<Mask> masks(std::clamp((1 << 20) / (side * side), 1, 256), Mask{side, side});
    for (int variant = 0; variant < std::ssize(masks); ++variant) {
        for (int i = 0; i < side * side; ++i) {
            masks[variant].cells.push_back(pattern(i % side, i / side, variant) ? 1 : 0);
        }
    }
    return masks;
}

benchmark::Counter average(std::size_t total) {
    return {static_cast<double>(total), benchmark::Counter::kAvgIterations};
}

void mesh(benchmark::State& state, Pattern pattern, int side) {
    const std::vector<Mask> masks = masksOf(pattern, side);
    std::size_t triangles = 0;
    std::size_t pieces = 0;
    for (std::size_t turn = 0; state.KeepRunning(); ++turn) {
        const Mesh made = meshMask(masks[turn % masks.size()]);
        triangles += made.triangles.size();
        pieces += made.pieces.size();
    }
    state.counters["triangles"] = average(triangles);
    state.counters["pieces"] = average(pieces);
}

void chains(benchmark::State& state, Pattern pattern) {
    const std::vector<Mask> tiles = masksOf(pattern, 66);
    std::size_t points = 0;
    for (std::size_t turn = 0; state.KeepRunning(); ++turn) {
        for (const Chain& chain : traceChains(tiles[turn % tiles.size()])) {
            points += chain.points.size();
        }
    }
    state.counters["points"] = average(points);
}

BENCHMARK_CAPTURE(mesh, crate_16, crate, 16)->Unit(benchmark::kMicrosecond);
BENCHMARK_CAPTURE(mesh, rock_16, rock, 16)->Unit(benchmark::kMicrosecond);
BENCHMARK_CAPTURE(mesh, cave_128, cave, 128)->Unit(benchmark::kMicrosecond);

// Time is linear if each large mask takes 64 times as long as its small one.
BENCHMARK_CAPTURE(mesh, cave_1024, cave, 1024)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(mesh, noise_128, noise, 128)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(mesh, noise_1024, noise, 1024)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(mesh, checkerboard_128, checkerboard, 128)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(mesh, checkerboard_1024, checkerboard, 1024)->Unit(benchmark::kMillisecond);

BENCHMARK_CAPTURE(chains, hill, hill)->Unit(benchmark::kMicrosecond);
BENCHMARK_CAPTURE(chains, cave, cave)->Unit(benchmark::kMicrosecond);

}  // namespace
}  // namespace scree::bench
