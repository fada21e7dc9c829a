// Twenty seconds of something like a game, in a 1920×1080 cave (docs/benchmarks.md).
#include <random>

#include <scree/streaming.hpp>

#include "measure.hpp"

namespace scree::bench {
namespace {

constexpr int kGameCrates = 200;
constexpr int kGameLakes = 4;
constexpr int kGameFires = 6;
constexpr int kGameWalkers = 12;

void generateCave(World& world, Rect bounds) {
    constexpr int kSide = 64;
    const Generator caves = caveGenerator();
    std::vector<MaterialId> ids;
    ids.reserve(caves.palette.size());
    for (const std::string& name : caves.palette) ids.push_back(*world.findMaterial(name));
    for (int y = 0; y < bounds.height; y += kSide) {
        for (int x = 0; x < bounds.width; x += kSide) {
            Stencil chunk{{x, y, kSide, kSide},
                          std::vector<MaterialId>(std::size_t{kSide} * kSide)};
            caves.fill(world.def().seed, chunk);
            for (MaterialId& cell : chunk.materials) cell = ids[cell];
            world.place({std::move(chunk)}).check();
        }
    }
}

/// Beside the caves' own basins, it pours lakes, lights heaps of coal, and drops crates and
/// walkers.
Result<World> gameCave(const Setup& setup) try {
    World world = *emptyWorld(setup);
    generateCave(world, *world.def().bounds);
    std::minstd_rand random(1);
    const auto findRoom = [&](int width, int height) {
        for (;;) {
            const Rect rect{static_cast<int>(random() % (setup.width - width)),
                            static_cast<int>(random() % (setup.height - height)), width, height};
            if (world.countIn(rect)->empty()) return rect;
        }
    };
    for (int lake = 0; lake < kGameLakes; ++lake)
        world.place({findRoom(110, 50), *world.findMaterial("water")}).check();
    for (int fire = 0; fire < kGameFires; ++fire)
        world.place({findRoom(30, 20), *world.findMaterial("coal"), 900}).check();
    for (int crate = 0; crate < kGameCrates; ++crate) {
        const MaterialId material = *world.findMaterial(crate % 4 == 0 ? "stone" : "wood");
        (void)*world.addBody({findRoom(10 + crate % 9, 10 + crate % 7), material});
    }
    for (int walker = 0; walker < kGameWalkers; ++walker) {
        const Rect room = findRoom(8, 16);
        (void)*world.addCharacter({.position = {room.x + 4.0, room.y + 15.0}});
    }
    // As behind a loading screen: all of a level is weighed in its first tick.
    world.step();
    return world;
} catch (const std::exception& fault) {
    return Error{fault.what()};
}

/// The walkers pace and jump, and each second a blast goes off beside another crate.
Status directGame(World& world) {
    const std::uint64_t second = world.tick() / kTicksPerSecond;
    for (const CharacterState& walker : world.characters()) {
        const bool rightwards = (second / 3 + static_cast<std::uint64_t>(walker.id)) % 2 == 0;
        const Steering steering{{rightwards ? 60.0 : -60.0, 0},
                                walker.wallLeft || walker.wallRight ? 130.0 : 0};
        if (Status steered = world.steer(walker.id, steering); !steered) return steered;
    }
    if (world.tick() % kTicksPerSecond != kTicksPerSecond / 2) return {};
    const std::vector<BodyState> bodies = world.bodies();
    const Vec2 crate = bodies.at(second * 37 % bodies.size()).position;
    return world.explode(
        {.at = {crate.x + 12, crate.y}, .radius = 24, .flame = *world.findMaterial("fire")});
}

BENCHMARK_CAPTURE(ticks, game_1_thread, gameCave, 1200, Setup{1920, 1080, 1}, directGame)
    ->Apply(timedByHand);
BENCHMARK_CAPTURE(ticks, game_2_threads, gameCave, 1200, Setup{1920, 1080, 2}, directGame)
    ->Apply(timedByHand);

}  // namespace
}  // namespace scree::bench
