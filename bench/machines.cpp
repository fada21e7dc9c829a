// The cost of a tick of projectiles, and of ragdolls (docs/benchmarks.md).
#include <array>
#include <utility>

#include "measure.hpp"

namespace scree::bench {
namespace {

constexpr Setup kArena{1280, 400};
constexpr int kGround = 340;
constexpr int kArenaTicks = 300;
constexpr int kShots = 200;
constexpr int kTargets = 20;
constexpr int kDolls = 30;

Result<World> arena(const Setup& setup) {
    Result<World> world = emptyWorld(setup);
    if (!world) return world;
    const Status status = world->place(
        {Rect{0, kGround, setup.width, setup.height - kGround}, *world->findMaterial("stone")});
    return status ? std::move(world) : Result<World>(status.error());
}

Result<World> shootingRange(const Setup& setup) {
    Result<World> world = arena(setup);
    for (int index = 0; world && index < kTargets; ++index) {
        const auto id = world->addCharacter({.position = {30.0 + 60 * index, kGround}});
        if (!id) return id.error();
    }
    return world;
}

/// A game's own shots, which fly for about a second. Each casts its way in every tick, and where it
/// hits it digs, stains, and is fired again.
class Shots {
public:
    Status operator()(World& world) {
        for (int index = 0; index < kShots; ++index) {
            Shot& shot = shots_[index];
            if (world.tick() == 0) shot = fire(5.0 * (index % 60));
            const Vec2 to{shot.at.x + shot.step.x, shot.at.y + shot.step.y};
            const auto hit = world.castRay(std::exchange(shot.at, to), to, {.characters = true});
            if (!hit) return hit.error();
            if (!*hit) continue;
            const auto dug = world.dig({Disc::around((*hit)->point, 2)});
            const auto stained = world.stain({Disc::around((*hit)->point, 5), {20, 20, 20, 120}});
            if (!dug || !stained) return dug ? stained.error() : dug.error();
            shot = fire(20);
        }
        return {};
    }

private:
    struct Shot {
        Vec2 at;
        Vec2 step;  ///< cells a tick
    };

    Shot fire(double y) {
        ++fired_;
        return {{140.0 + fired_ * 397 % 1000, y}, {fired_ % 5 - 2.0, 5}};
    }

    std::array<Shot, kShots> shots_{};
    int fired_ = 0;
};

struct Limb {
    Rect rect;
    int parent;
    Vec2 pivot;
};

constexpr auto kLimbs = std::to_array<Limb>({
    {{14, 8, 7, 9}, 0, {}},
    {{14, 1, 7, 7}, 0, {17.5, 8}},
    {{14, 17, 7, 5}, 0, {17.5, 17}},
    {{7, 9, 7, 3}, 0, {14, 10.5}},
    {{0, 9, 7, 2}, 3, {7, 10}},
    {{21, 9, 7, 3}, 0, {21, 10.5}},
    {{28, 9, 7, 2}, 5, {28, 10}},
    {{14, 22, 3, 8}, 2, {15.5, 22}},
    {{14, 30, 3, 8}, 7, {15.5, 30}},
    {{18, 22, 3, 8}, 2, {19.5, 22}},
    {{18, 30, 3, 8}, 9, {19.5, 30}},
});

Status addDoll(World& world, Point at, Vec2 velocity) {
    std::vector<BodyId> parts;
    for (const auto& [rect, parent, pivot] : kLimbs) {
        const auto part =
            world.addBody({.shape = Rect{at.x + rect.x, at.y + rect.y, rect.width, rect.height},
                           .material = *world.findMaterial("wood"),
                           .velocity = velocity});
        if (!part) return part.error();
        parts.push_back(*part);
        if (parts.size() == 1) continue;
        const auto joint = world.addJoint({.first = *part,
                                           .second = parts[parent],
                                           .at = {at.x + pivot.x, at.y + pivot.y},
                                           .limits = JointLimits{-1.2, 1.2}});
        if (!joint) return joint.error();
    }
    return {};
}

Result<World> dolls(const Setup& setup) {
    Result<World> world = arena(setup);
    for (int index = 0; world && index < kDolls; ++index) {
        const Status status = addDoll(*world, {30 + 41 * index, 100 + index * 53 % 180},
                                      {index % 7 * 15.0 - 45, -60});
        if (!status) return status.error();
    }
    return world;
}

void projectiles(benchmark::State& state) {
    ticks(state, shootingRange, kArenaTicks, kArena, Shots{});
}

/// They fall, land and slump, and are all awake for these three seconds.
void ragdolls(benchmark::State& state) {
    ticks(state, dolls, 180, kArena);
}

BENCHMARK(projectiles)->Apply(timedByHand);
BENCHMARK(ragdolls)->Apply(timedByHand);

}  // namespace
}  // namespace scree::bench
