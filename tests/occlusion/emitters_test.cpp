// Emitting and flying.
#include <gtest/gtest.h>

#include "occlusion/support.hpp"

namespace scree::occlusion::test {
namespace {

TEST(Emitters, ARateIsExactAndEvenAtAnyFrameRate) {
    for (const double rate : {1.0, 7.0, 60.0, 144.0}) {
        Shower shower({}, {.rate = 1000, .speed = 1, .gravity = {}});
        shower.run(2, rate);
        ASSERT_EQ(shower.stats().emitted, 2000U);
        for (const Particle& particle : shower.particles()) {
            EXPECT_NEAR(particle.position[1], (particle.id + 1) / 1000.0 - 2, 1e-4);
        }
    }
}

TEST(Emitters, ParticlesLiveForTheirLifetime) {
    Shower burst({ground()},
                 {.pose = {{0, 1, 0}}, .count = 100, .lifetime = 1, .response = Response::Stick});
    burst.run(59 / 60.0);
    ASSERT_EQ(burst.stats().alive, 100U);
    EXPECT_NEAR(burst.particles()[0].age, 59 / 60.0, 1e-3);
    burst.run(1 / 60.0);
    EXPECT_EQ(burst.stats().alive, 0U);

    Shower steady({}, {.rate = 4000, .lifetime = 0.5, .lifetimeJitter = 0.5});
    steady.run(2);
    EXPECT_NEAR(static_cast<double>(steady.stats().alive), 4000 * 0.375, 40);
}

TEST(Emitters, AParticleHitsNothingAfterItsDeath) {
    EmitterDef def{.pose = {{0, 1, 0}}, .count = 1, .speed = 100, .lifetime = 0.008, .margin = 0};
    Shower early({ground()}, def);
    def.lifetime = 0.012;
    Shower late({ground()}, def);
    early.run(1);
    late.run(1);
    EXPECT_EQ(early.hits.size(), 0U);
    EXPECT_EQ(late.hits.size(), 1U);
}

TEST(Emitters, FillTheirRectangleAndTheirCone) {
    Shower shower({}, {.pose = {.direction = {0, 0, 2}, .across = {0, 1, 0}},
                       .size = {4, 1},
                       .count = 3000,
                       .speed = 10,
                       .speedJitter = 0.2,
                       .spread = 0.5});
    Box places;
    Box motions;
    for (const Particle& particle : shower.particles()) {
        places.add(positionOf(particle));
        const Vec3 velocity = velocityOf(particle);
        motions.add({length(velocity), std::acos(unit(velocity).z), 0});
    }
    EXPECT_LT(length(places.high - Vec3{0.5, 2, 0}) + length(places.low + Vec3{0.5, 2, 0}), 0.02);
    EXPECT_LT(length(motions.low - Vec3{8, 0, 0}) + length(motions.high - Vec3{10, 0.5, 0}), 0.04);
}

TEST(Emitters, AMovingOneEmitsAlongItsWay) {
    Shower shower({}, {.rate = 600, .gravity = {}});
    must(shower.scene.moveEmitter(shower.emitter, {{6, 0, 0}}));
    shower.run(0.1, 10);
    ASSERT_EQ(shower.stats().alive, 60U);
    for (const Particle& particle : shower.particles()) {
        EXPECT_NEAR(particle.position[0], 0.1 * (particle.id + 1), 1e-4);
    }
}

TEST(Emitters, AMovingOneKeepsEveryRoofOnItsWayDry) {
    std::vector<MeshDef> meshes = {ground()};
    for (int house = 0; house < 20; ++house) {
        meshes.push_back(box({10.0 * house, 3, -2}, {10.0 * house + 4, 3.1, 2}));
    }
    EmitterDef def = rain(0);
    def.rate = 1500;
    def.speed = 100;
    def.map.size = 20;
    Shower shower(meshes, def);
    for (int step = 0; step < 300; ++step) {
        must(shower.scene.moveEmitter(shower.emitter, {{10 + 0.5 * step, 10 + 0.01 * step, 0}}));
        shower.run(1 / 60.0);
    }
    EXPECT_GT(shower.hits.size(), 7000U);
    for (const Hit& hit : shower.hits) {
        const double out =
            std::max(std::abs(std::fmod(hit.point.x + 3, 10) - 5), std::abs(hit.point.z)) - 2;
        if (out < 0 || out > 0.2) {
            ASSERT_NEAR(hit.point.y, out < 0 ? 3.1 : 0, 1e-3);
        }
    }
}

TEST(Flight, FollowsTheParabolaAtAnyFrameRate) {
    for (const double rate : {1.0, 30.0, 240.0}) {
        Shower shower({}, {.count = 1, .speed = 3, .wind = {2, 0, 0}});
        shower.run(2, rate);
        EXPECT_LT(length(positionOf(shower.particles()[0]) - Vec3{4, -6 - 2 * kGravity, 0}), 1e-3);
    }
}

TEST(Flight, DragSettlesAtTheWindPlusTheFall) {
    for (const double drag : {4.0, 5000.0}) {
        Shower shower({}, {.count = 1, .speed = 30, .wind = {2, 0, 1}, .drag = drag});
        shower.run(4);
        EXPECT_LT(length(velocityOf(shower.particles()[0]) - Vec3{2, -kGravity / drag, 1}), 1e-3);
    }
}

TEST(Flight, BesideTheMapParticlesFlyOnOrAreCulled) {
    EmitterDef def = rain();
    def.map.size = 4;
    Shower kept({ground()}, def);
    def.map.cullOutside = true;
    Shower culled({ground()}, def);
    kept.run(1);
    culled.run(1);
    EXPECT_NEAR(static_cast<double>(kept.hits.size()), 500, 60);
    EXPECT_EQ(kept.stats().alive, 2000 - kept.hits.size());
    EXPECT_EQ(culled.hits.size(), kept.hits.size());
    EXPECT_EQ(culled.stats().alive, 0U);
}

}  // namespace
}  // namespace scree::occlusion::test
