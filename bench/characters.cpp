// The cost of a tick of characters (docs/characters.md).
#include <cstdlib>
#include <string_view>

#include "measure.hpp"

namespace scree::bench {
namespace {

constexpr Setup kLong{2400, 200};
constexpr int kWalkers = 100;
constexpr int kWalkingTicks = 600;
constexpr int kHillWidth = 80;
constexpr int kFloor = 150;

/// Hills of one material on a floor of rock, and characters that walk over them both ways.
Result<World> walkersOn(std::string_view material, const Setup& setup, bool solid = false) {
    Result<World> world = emptyWorld(setup);
    if (!world) return world;
    const Result<MaterialId> rock = world->findMaterial("wall");
    const Result<MaterialId> hill = world->findMaterial(material);
    if (!rock || !hill) return (rock ? hill : rock).error();
    Status status = world->place({Rect{0, kFloor, setup.width, setup.height - kFloor}, *rock});
    for (int x = 0; status && x < setup.width; ++x) {
        const int height = 10 + std::abs(x % kHillWidth - kHillWidth / 2) / 3;
        status = world->place({Rect{x, kFloor - height, 1, height}, *hill});
    }
    for (int tick = 0; tick < kWalkingTicks && !world->atRest(); ++tick) world->step();
    // In the middle half, so that none reaches an edge and stops.
    for (int index = 0; status && index < kWalkers; ++index) {
        const double x = setup.width * (0.26 + 0.48 * index / kWalkers);
        const Result<CharacterId> id =
            world->addCharacter({.position = {x, kFloor - 24}, .solid = solid});
        if (!id) return id.error();
        status = world->steer(*id, {{index % 2 == 0 ? 60.0 : -60.0, 0}});
    }
    return status ? std::move(world) : Result<World>(status.error());
}

void walkers(benchmark::State& state, Scene scene) {
    ticks(state, scene, kWalkingTicks, kLong);
}

Result<World> onWall(const Setup& setup) {
    return walkersOn("wall", setup);
}

/// Stone can break, so their weights are judged too.
Result<World> onStone(const Setup& setup) {
    return walkersOn("stone", setup);
}

Result<World> onSand(const Setup& setup) {
    return walkersOn("sand", setup);
}

/// Half of them press against the other half.
Result<World> blocking(const Setup& setup) {
    return walkersOn("stone", setup, true);
}

BENCHMARK_CAPTURE(walkers, blocking, blocking)->Apply(timedByHand);
BENCHMARK_CAPTURE(walkers, wall, onWall)->Apply(timedByHand);
BENCHMARK_CAPTURE(walkers, stone, onStone)->Apply(timedByHand);
BENCHMARK_CAPTURE(walkers, sand, onSand)->Apply(timedByHand);

}  // namespace
}  // namespace scree::bench
