// The cost of a tick of bodies, particles and blasts (docs/benchmarks.md).
#include <string_view>
#include <utility>

#include "measure.hpp"

namespace scree::bench {
namespace {

constexpr Setup k1080p{1920, 1080};
constexpr int kCrateSide = 16;

/// Makes edits in turn and keeps the first error, so that a scene reads as a list.
class Builder {
public:
    explicit Builder(const Setup& setup) : world_(emptyWorld(setup)) {}

    void place(std::string_view material, const Shape& shape) {
        const MaterialId id = find(material);
        if (world_) check(world_->place({shape, id}));
    }

    void addCrate(std::string_view material, Point corner, double angle = 0, double spin = 0) {
        const BodyDef def{.shape = Rect{corner.x, corner.y, kCrateSide, kCrateSide},
                          .material = find(material),
                          .angle = angle,
                          .spin = spin};
        if (world_) check(world_->addBody(def));
    }

    void explode(ExplosionDef def, int delay = 0) {
        if (!world_) return;
        def.tick = world_->tick() + delay;
        check(world_->explode(def));
    }

    void settle() {
        constexpr std::uint64_t kPatience = 60 * kTicksPerSecond;
        while (world_ && !world_->atRest()) {
            world_->step();
            if (world_->tick() > kPatience) world_ = Error{"the scene does not come to rest"};
        }
    }

    MaterialId find(std::string_view material) {
        if (!world_) return kEmpty;
        const Result<MaterialId> id = world_->findMaterial(material);
        check(id);
        return id ? *id : kEmpty;
    }

    Result<World> finish() && { return std::move(world_); }

private:
    template <class Outcome>
    void check(const Outcome& outcome) {
        if (!outcome) world_ = outcome.error();
    }

    Result<World> world_;
};

/// Ten rows of spinning crates fall into a heap: 500 of them in a width of 1920.
Result<World> tumbling(const Setup& setup) {
    Builder scene(setup);
    const int across = 50 * setup.width / k1080p.width;
    for (int i = 0; i < 10 * across; ++i)
        scene.addCrate("wood", {20 + i % across * 37, 500 + i / across * 40}, i / 7.0, 2);
    return std::move(scene).finish();
}

/// 500 crates asleep in stacks of five. A falling grain beside them keeps the world ticking.
Result<World> sleeping(const Setup& setup) {
    Builder scene(setup);
    for (int i = 0; i < 500; ++i)
        scene.addCrate("wood", {100 + i % 100 * 18, setup.height - (i / 100 + 1) * kCrateSide});
    scene.settle();
    scene.place("sand", Rect{8, 0, 1, 1});
    return std::move(scene).finish();
}

/// Balls of sand have burst in mid-air, and none of their grains lands for a while: 100,000 of them
/// in a width of 1920.
Result<World> particles(const Setup& setup) {
    constexpr int kRadius = 90;
    Builder scene(setup);
    for (int ball = 0; ball < 4 * setup.width / k1080p.width; ++ball) {
        const int x = 480 + 320 * ball;
        scene.place("sand", Disc{x, 480, kRadius});
        scene.explode({.at = {x + 0.5, 480.5}, .radius = kRadius + 14, .temperature = 20});
    }
    return std::move(scene).finish();
}

/// A blast of radius 100 in a sleeping bed of sand on stone, under 60 wooden and brick crates.
Result<World> blast(const Setup& setup) {
    const int middle = setup.width / 2;
    const int ground = setup.height - 300;
    Builder scene(setup);
    scene.place("stone", Rect{0, ground, setup.width, 300});
    scene.place("sand", Rect{middle - 300, ground, 300, 60});
    for (int i = 0; i < 60; ++i) {
        scene.addCrate(i % 2 == 0 ? "wood" : "brick",
                       {middle - 198 + i % 20 * 20, ground - (i / 20 + 1) * kCrateSide});
    }
    scene.settle();
    // Delayed, so that it goes off inside a timed tick.
    scene.explode({.at = {static_cast<double>(middle), ground + 10.0},
                   .radius = 100,
                   .flame = scene.find("fire")},
                  2);
    return std::move(scene).finish();
}

/// Holes of radius 3 in a square body that is turned. Each takes pixels, and none severs.
void digBody(benchmark::State& state) {
    const int side = static_cast<int>(state.range(0));
    Result<World> world = emptyWorld({2 * side, 2 * side});
    if (!world) return state.SkipWithError(world.error().message.c_str());
    const BodyDef slab{.shape = Rect{side / 2, side / 2, side, side},
                       .material = *world->findMaterial("wood"),
                       .angle = 0.3};
    if (!world->addBody(slab)) return state.SkipWithError("the body was refused");
    const Snapshot whole = world->snapshot();
    int hole = 0;
    while (state.KeepRunning()) {
        const Disc disc{side - 15 + hole % 4 * 10, side - 15 + hole / 4 * 10, 3};
        benchmark::DoNotOptimize(world->dig({disc}));
        if (++hole < 16) continue;
        state.PauseTiming();
        hole = 0;
        benchmark::DoNotOptimize(world->restore(whole));
        state.ResumeTiming();
    }
}

BENCHMARK(digBody)->Name("dig_body")->Arg(64)->Arg(512)->Arg(1024)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(ticks, bodies_500_tumbling, tumbling, 180, k1080p)->Apply(timedByHand);
// Its ticks are so short beside its set-up that the usual minimum time would take minutes.
BENCHMARK_CAPTURE(ticks, bodies_500_asleep, sleeping, 180, k1080p)
    ->Apply(timedByHand)
    ->Iterations(5);
BENCHMARK_CAPTURE(ticks, particles_100k, particles, 30, k1080p)->Apply(timedByHand);
BENCHMARK_CAPTURE(ticks, scale_bodies_1, tumbling, 180, k1080p)->Apply(timedByHand);
BENCHMARK_CAPTURE(ticks, scale_bodies_10, tumbling, 180, Setup{19200, 1080})->Apply(timedByHand);
BENCHMARK_CAPTURE(ticks, scale_particles_1, particles, 30, k1080p)->Apply(timedByHand);
BENCHMARK_CAPTURE(ticks, scale_particles_10, particles, 30, Setup{19200, 1080})->Apply(timedByHand);
BENCHMARK_CAPTURE(ticks, blast_100, blast, 180, k1080p)->Apply(timedByHand);

}  // namespace
}  // namespace scree::bench
