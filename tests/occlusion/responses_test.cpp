// What particles do at a surface.
#include <set>

#include <gtest/gtest.h>

#include "occlusion/support.hpp"

namespace scree::occlusion::test {
namespace {

MeshDef ramp(double slope) {
    return quad({-99, -99 * slope, -99}, {-99, -99 * slope, 99}, {99, 99 * slope, 99},
                {99, 99 * slope, -99});
}

/// Let go from rest, just above the origin.
EmitterDef dropped(Response response, double height = 0.001) {
    EmitterDef def = rain(1, response);
    def.pose.position = {0, height, 0};
    def.size = {};
    def.speed = 0;
    def.map = {.size = 40, .resolution = 128, .position = Vec3{0, 20, 0}};
    return def;
}

TEST(Responses, HitsGiveTheMeshTheNormalAndTheSpeed) {
    EmitterDef def = rain();
    def.margin = 0.04;
    Shower shower({ground(), roof()}, def);
    shower.run(1);
    ASSERT_EQ(shower.hits.size(), 2000U);
    for (const Hit& hit : shower.hits) {
        const bool onRoof = hit.mesh == shower.meshes[1];
        EXPECT_NEAR(hit.point.y, onRoof ? 3.04 : 0.04, 1e-4);
        EXPECT_EQ(hit.normal, (Vec3{0, 1, 0}));
        EXPECT_NEAR(hit.speed, std::sqrt(400 + 2 * kGravity * (10 - hit.point.y)), 1e-2);
    }
}

TEST(Responses, APerfectBounceKeepsItsEnergy) {
    EmitterDef def = dropped(Response::Bounce, 1);
    def.restitution = 1;
    def.lifetime = 99;
    Shower shower({ground()}, def);
    shower.run(30);
    const Particle particle = shower.particles().at(0);
    EXPECT_NEAR(particle.position[1] + std::pow(particle.velocity[1], 2) / (2 * kGravity), 1, 0.01);
    EXPECT_NEAR(static_cast<double>(shower.hits.size()), 33, 1);
}

TEST(Responses, BouncesDieDownToRestAndToSilence) {
    Shower shower({ground(), roof()}, rain(200, Response::Bounce));
    shower.run(7);
    const std::size_t hits = shower.hits.size();
    shower.run(1);
    EXPECT_EQ(shower.hits.size(), hits);
    EXPECT_EQ(std::ranges::count_if(shower.particles(), &Particle::resting), 200);
}

TEST(Responses, ASlideGainsSpeedAsOnARampAtAnyFrameRate) {
    const double angle = std::atan(0.5);
    for (const double rate : {30.0, 60.0, 500.0}) {
        for (const double friction : {0.0, 0.3, 0.6}) {
            EmitterDef def = dropped(Response::Slide);
            def.friction = friction;
            Shower shower({ramp(0.5)}, def);
            shower.run(2, rate);
            const Particle particle = shower.particles().at(0);
            const double gain =
                kGravity * std::max(std::sin(angle) - friction * std::cos(angle), 0.0);
            SCOPED_TRACE(testing::Message() << rate << " Hz, friction " << friction);
            EXPECT_NEAR(length(velocityOf(particle)), 2 * gain, 0.1);
            EXPECT_NEAR(particle.position[1], particle.position[0] * 0.5, 1e-3);
            EXPECT_EQ(particle.resting, gain == 0);
            EXPECT_EQ(shower.hits.size(), 1U);
        }
    }
}

TEST(Responses, ASlideRunsOffARoofAndAlongAGutter) {
    EmitterDef def = dropped(Response::Slide, 5);
    def.pose.position.x = 1;
    def.map.mode = Mode::Collide;
    const MeshDef left = quad({0, 1, -9}, {0, -1, 9}, {-3, 2, 9}, {-3, 4, -9});
    const MeshDef right = quad({0, 1, -9}, {0, -1, 9}, {3, 2, 9}, {3, 4, -9});
    Shower shower({left, right, box({-20, -4, -20}, {20, -3, 20})}, def);
    shower.run(3);
    EXPECT_LT(std::abs(shower.particles().at(0).position[0]), 0.01);
    EXPECT_GT(shower.particles().at(0).velocity[2], 2.5);
    shower.run(2);
    EXPECT_NEAR(shower.particles().at(0).position[1], -3, 1e-3);
}

TEST(Responses, SlidingOverACurvedMeshIsSmooth) {
    EmitterDef def = dropped(Response::Slide, 3.001);
    def.size = {0.5, 0.5};
    def.count = 100;
    def.map = {.size = 10, .resolution = 256};
    Shower shower({ball({}, 3, 60)}, def);
    shower.run(1.5);
    for (const Particle& particle : shower.particles()) {
        const Vec3 velocity = velocityOf(particle);
        EXPECT_NEAR(particle.position[1] + dot(velocity, velocity) / (2 * kGravity), 3, 0.1);
    }
    EXPECT_EQ(shower.hits.size(), 100U);
}

TEST(Responses, ScatterLeavesInEveryDirectionAwayFromTheSurface) {
    EmitterDef def = rain(2000, Response::Scatter);
    def.size = {1, 1};
    def.gravity = {};
    Shower shower({ramp(0.5)}, def);
    shower.run(0.6);
    const Vec3 normal = unit({-0.5, 1, 0});
    Vec3 mean;
    for (const Particle& particle : shower.particles()) {
        EXPECT_NEAR(length(velocityOf(particle)), 10, 1e-3);
        EXPECT_GE(dot(velocityOf(particle), normal), 0);
        mean = mean + velocityOf(particle) * (0.1 / 2000);
    }
    EXPECT_LT(length(mean - normal * (2.0 / 3)), 0.04);
}

TEST(Responses, ASplashIsOneHitAndAFewShortLivedDroplets) {
    EmitterDef def = rain(500, Response::Splash);
    def.splash = {.droplets = 5, .speed = 0.1, .lifetime = 0.3};
    Shower shower({ground()}, def);
    while (shower.hits.empty()) shower.run(1 / 60.0);
    std::set<std::uint32_t> ids;
    for (const Particle& droplet : shower.particles()) {
        EXPECT_TRUE(droplet.droplet && droplet.position[1] > 0 && droplet.velocity[1] > 0);
        EXPECT_LE(length(velocityOf(droplet)), 0.1001 * shower.hits[0].speed);
        ids.insert(droplet.id);
    }
    EXPECT_EQ(ids.size(), 2500U);
    shower.run(0.32);
    EXPECT_EQ(shower.stats().alive, 0U);
    EXPECT_EQ(shower.stats().emitted, 500U);
    EXPECT_EQ(shower.stats().hits, 500U);
}

TEST(Responses, BlownSnowSettlesOnSurfacesAndNeverInTheAir) {
    EmitterDef def = rain(1000, Response::Stick);
    def.pose.position = {-1, 4, 0};
    def.size = {5, 5};
    def.wind = {0.5, 0, 0.1};
    def.speed = 1;
    def.drag = 8;
    def.friction = 1;
    const std::vector<MeshDef> meshes = {ground(), turned(roof(), {0, 1, 0}, 0.4)};
    Shower shower(meshes, def);
    shower.run(5);
    EXPECT_EQ(shower.hits.size(), 1000U);
    ASSERT_EQ(shower.stats().alive, 1000U);
    for (const Particle& flake : shower.particles()) {
        EXPECT_TRUE(flake.resting);
        EXPECT_LT(distanceTo(meshes, positionOf(flake)), 0.12);
        EXPECT_FALSE(castRay(meshes, positionOf(flake), positionOf(flake) + Vec3{0, 9, 0}));
    }
}

TEST(Responses, WhatRestsOnAMeshRisesWithItAndFallsWhenItGoes) {
    EmitterDef def = rain(300, Response::Stick);
    def.size = {3, 3};
    def.margin = 0.04;
    Shower shower({ground(), roof()}, def);
    const auto expectHeight = [&](double height) {
        ASSERT_EQ(shower.stats().alive, 300U);
        for (const Particle& flake : shower.particles())
            ASSERT_NEAR(flake.position[1], height, 1e-3);
    };
    shower.run(1);
    for (int step = 1; step <= 20; ++step) {
        must(shower.scene.moveMesh(shower.meshes[1], {.origin = {0, 0.02 * step, 0}}));
        shower.run(1 / 60.0);
    }
    expectHeight(3.44);
    must(shower.scene.removeMesh(shower.meshes[1]));
    shower.run(1);
    expectHeight(0.04);
}

TEST(Responses, SparksFlyUpFreelyFromTheFloor) {
    Shower shower({ground()}, {.pose = {.direction = {0, 1, 0}},
                               .count = 500,
                               .speed = 10,
                               .spread = 1.4,
                               .map = {.resolution = 128, .mode = Mode::Collide}});
    shower.run(0.2);
    EXPECT_EQ(shower.stats().alive, 500U);
}

TEST(Responses, AFountainFromAPointOnTheFloorOrAWallFliesClear) {
    for (const Vec3 out : {Vec3{0, 1, 0}, Vec3{1, 0, 0}}) {
        Shower shower(
            {box({-9, -9, -9}, Vec3{9, 9, 9} - out * 9)},
            {.pose = {.direction = out},
             .count = 500,
             .speed = 10,
             .spread = 1,
             .map = {.resolution = 64, .mode = Mode::Collide, .direction = Vec3{0, -1, 0}}});
        shower.run(0.2);
        EXPECT_EQ(shower.stats().alive, 500U);
    }
}

TEST(Responses, SlidersInABowlRunDownToItsBottom) {
    for (const int resolution : {32, 256}) {
        EmitterDef def = rain(200, Response::Slide);
        def.pose.position = {};
        def.size = {2, 2};
        def.speed = 0;
        def.friction = 0.1;
        def.lifetime = 99;
        def.map = {.size = 10, .resolution = resolution, .mode = Mode::Collide};
        Shower shower({ball({}, 2, 20)}, def);
        shower.run(15);
        ASSERT_EQ(shower.stats().alive, 200U);
        const auto isDown = [](const Particle& particle) {
            return length(velocityOf(particle)) < 0.5 && std::abs(particle.position[1] + 1.9) < 0.1;
        };
        // Now and then one lodges where several patches overlap.
        EXPECT_GE(std::ranges::count_if(shower.particles(), isDown), 196) << resolution;
    }
}

TEST(Responses, GroundThatTheMapSeesEdgeOnIsStillSmooth) {
    EmitterDef def = rain(300, Response::Slide);
    def.pose = {{-2, 0.2, 0}, {1, -0.1, 0}};
    def.size = {2, 0};
    def.speed = 4;
    def.margin = 0.04;
    def.map.mode = Mode::Collide;
    Shower shower({ball({0, -12, 0}, 12, 150)}, def);
    shower.run(1);
    const auto goesOn = [](const Particle& particle) { return particle.velocity[0] > 3; };
    EXPECT_GT(std::ranges::count_if(shower.particles(), goesOn), 295);
}

TEST(Responses, LivelyBouncesDieDownAtAnyFrameRate) {
    EmitterDef def = dropped(Response::Bounce, 0.05);
    def.restitution = 0.95;
    Shower shower({ground()}, def);
    shower.run(6, 1000);
    EXPECT_TRUE(shower.particles().at(0).resting);
}

TEST(Responses, WhatLostItsRoofBesideTheMapFallsWhenTheMapReturns) {
    EmitterDef def = rain(100, Response::Stick);
    def.size = {3, 3};
    Shower shower({ground(), roof()}, def);
    shower.run(1);
    must(shower.scene.moveEmitter(shower.emitter, {{12, 10, 0}}));
    must(shower.scene.removeMesh(shower.meshes[1]));
    shower.run(1);
    must(shower.scene.moveEmitter(shower.emitter, def.pose));
    shower.run(1);
    ASSERT_EQ(shower.stats().alive, 100U);
    for (const Particle& flake : shower.particles()) EXPECT_NEAR(flake.position[1], 0, 1e-3);

    must(shower.scene.moveEmitter(shower.emitter, {{12, 10, 0}}));
    def.map.cullOutside = true;
    must(shower.scene.changeEmitter(shower.emitter, def));
    shower.run(0.1);
    EXPECT_EQ(shower.stats().alive, 0U);
}

}  // namespace
}  // namespace scree::occlusion::test
