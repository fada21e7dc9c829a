#include "duel.hpp"

#include <algorithm>
#include <cstdlib>
#include <tuple>

using namespace scree;

namespace {

// A body's userData is its role and its player. Pieces inherit it.
enum Role : std::uint8_t { Part = 2, Shell = 4 };
constexpr std::uint32_t kTerrain = 1;
constexpr double kMuzzleSpeed = 300;  // cells/s
constexpr double kBlastRadius = 13;
constexpr int kReloadTicks = 70;

constexpr std::string_view kMaterials = R"(
[materials]
turf = { inherits = "stone", color = "#5d9440" }
clay = { inherits = "stone", color = "#8a6244" }
red = { inherits = "iron", color = "#d8503c", density = 2000, hardness = 0.85 }
blue = { inherits = "red", color = "#4f86e0" }
tread = { inherits = "red", color = "#4a4d57", grain = 0.5, friction = 2, hardness = 2 }
)";

World makeWorld() {
    World world = *World::create({.bounds = Rect{0, 0, kWidth, kHeight}},
                                 *parseMaterials(kMaterials, "duel", builtinMaterials()));
    for (int x = 0; x < kWidth; ++x) {
        // Whole numbers, since std::sin() differs from one machine to another.
        const int fromMiddle = std::abs(x - kWidth / 2);
        const int top = 140 - std::max(0, 34 - fromMiddle * fromMiddle / 110);
        world.place({Rect{x, top, 1, 3}, *world.findMaterial("turf")}).check();
        world.place({Rect{x, top + 3, 1, kHeight}, *world.findMaterial("clay")}).check();
    }
    return world;
}

/// A tank's parts and shells meet the terrain and the other player's, but not each other.
BodySettings settingsOf(int player, Role role) {
    return {.filter = {2U << player, kTerrain | 4U >> player},
            .userData = role + std::uint64_t(player)};
}

Tank addTank(World& world, int player) {
    const int x = player == 0 ? 50 : kWidth - 50;
    const char* const paint = player == 0 ? "red" : "blue";
    const auto add = [&](Shape shape, const char* material) {
        return *world.addBody({.shape = std::move(shape),
                               .material = *world.findMaterial(material),
                               .settings = settingsOf(player, Part)});
    };
    Tank tank{.hull = add(Line{{x - 12, 126}, {x + 12, 126}, 4}, paint),
              .facing = player == 0 ? 1 : -1};
    tank.barrel = add(Line{{x, 120}, {x + 14 * tank.facing, 120}, 1}, paint);
    tank.mount =
        *world.addJoint({.first = tank.barrel,
                         .second = tank.hull,
                         .at = {x + 0.5, 120.5},
                         .limits = player == 0 ? JointLimits{-1.4, 0} : JointLimits{0, 1.4}});
    for (const int offset : {-12, 0, 12}) {
        tank.wheels.push_back(*world.addJoint({.kind = JointKind::Wheel,
                                               .first = add(Disc{x + offset, 134, 5}, "tread"),
                                               .second = tank.hull,
                                               .at = {x + offset + 0.5, 134.5},
                                               .limits = JointLimits{-2, 2},
                                               .spring = Spring{.frequency = 2}}));
    }
    return tank;
}

void fire(World& world, Tank& tank, int player) {
    const BodyState barrel = *world.body(tank.barrel);
    const Vec2 muzzle = barrel.toWorld({10.0 * tank.facing, 0});
    if (muzzle.x < 3 || muzzle.x > kWidth - 3 || muzzle.y < 3) return;
    const double speed = kMuzzleSpeed * tank.facing;
    const Vec2 velocity{barrel.axis.x * speed, barrel.axis.y * speed};
    const BodyId shell = *world.addBody({.shape = Disc::around(muzzle, 2),
                                         .material = *world.findMaterial("iron"),
                                         .velocity = velocity,
                                         .settings = settingsOf(player, Shell)});
    const double mass = world.body(shell)->mass;
    world.applyImpulse(tank.barrel, {-velocity.x * mass, -velocity.y * mass}).check();
    tank.reload = kReloadTicks;
}

/// A blast can take a wheel or the barrel off, so each joint may be gone.
void control(World& world, Tank& tank, int player, Input input) {
    for (const JointId wheel : tank.wheels) {
        if (world.hasJoint(wheel)) world.setMotor(wheel, {8.0 * input.drive, 6e5}).check();
    }
    tank.reload = std::max(tank.reload - 1, 0);
    if (!world.hasJoint(tank.mount)) return;
    world.setMotor(tank.mount, {-1.0 * input.aim * tank.facing, 1e6}).check();
    if (input.fire && tank.reload == 0 && world.body(tank.barrel)) fire(world, tank, player);
}

void burst(World& world, Tanks& tanks, BodyId shell, Vec2 at) {
    world.removeBody(shell).check();
    for (const Overlap hit : *world.overlaps(Disc::around(at, int(kBlastRadius)))) {
        for (Tank& tank : tanks)
            tank.health = std::max(tank.health - (hit.body == tank.hull ? 20 : 0), 0);
    }
    world
        .explode(
            {.at = at, .radius = kBlastRadius, .flame = *world.findMaterial("fire"), .debris = 0.3})
        .check();
    std::ignore = *world.stain({Disc::around(at, int(kBlastRadius) + 3), {20, 16, 14, 110}});
}

}  // namespace

Game::Game() : world(makeWorld()), tanks{addTank(world, 0), addTank(world, 1)} {}

void Game::tick(const std::array<Input, 2>& inputs) {
    for (const int player : {0, 1})
        control(world, tanks[player], player, tanks[player].health > 0 ? inputs[player] : Input{});
    world.step();
    for (const Event& event : world.events()) {
        if (event.kind != EventKind::Impact) continue;
        for (const BodyId id : {event.body, event.otherBody}) {
            const Result<BodyState> body = world.body(id);
            if (body && (body->settings.userData & Shell) != 0) burst(world, tanks, id, event.at);
        }
    }
}
