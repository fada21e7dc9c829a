// The scene of twin.c, through the C++ API.
#include <gtest/gtest.h>

#include <scree/files.hpp>

extern "C" std::uint64_t playInC();

namespace scree {
namespace {

void changeCells(World& world) {
    const auto id = [&](std::string_view name) { return *world.findMaterial(name); };
    const Line line{{20, 60}, {40, 90}, 2};
    EXPECT_TRUE(world.place({.shape = Disc{30, 72, 12},
                             .material = id("sand"),
                             .temperature = 90,
                             .over = {kEmpty, id("sand")}}));
    EXPECT_TRUE(world.place(
        {Stencil{{5, 5, 2, 1}, {id("brick"), Stencil::kKeep}, {{1, 2, 3}, {4, 5, 6}}}}));
    EXPECT_TRUE(world.dig({.shape = line, .power = 0.7, .only = {id("sand")}}));
    EXPECT_TRUE(world.addHeat(line, 150));
    EXPECT_TRUE(world.addParticle(
        {.material = id("sand"), .position = {60, 20}, .velocity = {30, -40}, .temperature = 300}));
    const FlowDef drain{.rect = {60, 78, 9, 2}, .rate = 20};
    EXPECT_TRUE(world.removeFlow(*world.addDrain(drain)));
    EXPECT_TRUE(world.addSource(
        {.rect = {70, 2, 3, 1}, .material = id("water"), .rate = 90, .total = 500, .tick = 3}));
    EXPECT_TRUE(world.addDrain(drain));
    EXPECT_TRUE(world.explode({.at = {100, 82},
                               .radius = 9,
                               .power = 1.5,
                               .temperature = 600,
                               .flame = id("fire"),
                               .debris = 0.5,
                               .tick = 10}));
}

void addBodies(World& world) {
    const BodyId crate = *world.addBody({.shape = Rect{120, 20, 12, 8},
                                         .material = *world.findMaterial("wood"),
                                         .temperature = 50,
                                         .name = "crate",
                                         .angle = 0.3,
                                         .velocity = {5, -6},
                                         .spin = 1});
    const BodyId lift = *world.addBody({.shape = Rect{140, 5, 12, 4},
                                        .material = *world.findMaterial("iron"),
                                        .velocity = {0, 4},
                                        .kinematic = true,
                                        .tick = 2});
    EXPECT_TRUE(world.addJoint({.kind = JointKind::Rope,
                                .first = crate,
                                .second = lift,
                                .at = {146, 7},
                                .from = Vec2{125, 22},
                                .length = 40,
                                .breaksAbove = 1e7,
                                .tick = 4}));
    const JointId hinge = *world.addJoint({.first = crate, .at = {122, 22}, .motor = {1, 2}});
    EXPECT_TRUE(world.setVelocity(crate, {7, 8}, 2));
    EXPECT_TRUE(world.applyImpulse(crate, {100, 0}, Vec2{121, 21}));
    EXPECT_TRUE(world.applyForce(crate, {0, -900}));
    EXPECT_TRUE(world.applyTorque(crate, 5000));
    world.step();
    EXPECT_TRUE(world.setMotor(hinge, {3, 4000}));
    EXPECT_TRUE(world.turnIntoTerrain(*world.turnIntoBody(Rect{180, 80, 8, 8})));
}

TEST(CApi, GivesTheSameHashAsCpp) {
    World world = *World::create({.bounds = Rect{0, 0, 200, 100},
                                  .seed = 7,
                                  .gravity = 250,
                                  .ambient = 15,
                                  .breakage = false},
                                 builtinMaterials());
    ASSERT_TRUE(world.place({Rect{0, 80, 200, 20}, *world.findMaterial("stone")}));
    changeCells(world);
    addBodies(world);
    const CharacterId hero = *world.addCharacter({.position = {160, 70},
                                                  .width = 2,
                                                  .height = 3,
                                                  .mask = {0, 1, 1, 1, 1, 1},
                                                  .density = 800,
                                                  .stepHeight = 1,
                                                  .acceleration = 700,
                                                  .airAcceleration = 300,
                                                  .strength = 2});
    EXPECT_TRUE(world.teleport(hero, {165, 80}));
    EXPECT_TRUE(world.setVelocity(hero, {-9, 0}));
    EXPECT_TRUE(world.steer(hero, {.velocity = {20, 1}, .jump = 80}));
    for (int tick = 0; tick < 40; ++tick) world.step();
    EXPECT_EQ(playInC(), world.hash());
}

}  // namespace
}  // namespace scree
