// Emitting, flying and responding.
#include <set>

#include "occlusion/support.hpp"
#include "properties.hpp"

namespace scree::occlusion::test {
namespace {

using scree::test::forSeeds;

constexpr double kGravity = 9.8;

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

TEST(Tunnelling, AHostThatBouncesFromEachRestartStaysInABall) {
    EmitterDef def = rain(0);
    def.map.mode = Mode::Collide;
    Shower shower({ball({}, 2, 20)}, def);
    Rolls rolls(3);
    for (int particle = 0; particle < 100; ++particle) {
        Vec3 position;
        Vec3 velocity = randomPoint(rolls, 6);
        for (int step = 0; step < 400; ++step) {
            velocity.y -= kGravity / 60;
            const Vec3 next = position + velocity * (1.0 / 60);
            const std::optional<CastHit> hit = shower.cast(position, next);
            position = hit ? hit->restart : next;
            if (hit)
                velocity =
                    velocity - hit->normal * (1.5 * std::min(dot(velocity, hit->normal), 0.0));
        }
        ASSERT_LT(length(position), 2) << particle;
    }
}

EmitterDef randomEmitter(Rolls& rolls, Mode mode) {
    return {.pose = {.direction = rolls.below(2) == 0 ? Vec3{0, -1, 0} : randomPoint(rolls, 1)},
            .count = 200,
            .speed = std::pow(10, rolls.between(0, 3)),
            .speedJitter = 1,
            .spread = 3.14,
            .wind = randomPoint(rolls, 2),
            .drag = rolls.below(2) * 3.0,
            .margin = rolls.below(2) * 0.04,
            .response = static_cast<Response>(1 + rolls.below(4)),
            .restitution = rolls.between(0, 1),
            .friction = rolls.below(2) * rolls.between(0, 1),
            .map = {.size = 10, .resolution = 32 << rolls.below(3), .mode = mode}};
}

TEST(Tunnelling, NothingLeavesAClosedRoomAtAnySpeedOrFrameRate) {
    forSeeds(30, [](std::uint64_t seed) {
        Rolls rolls(seed);
        // A tetrahedron has sharp corners, and a ball many blunt ones.
        const std::vector<MeshDef> shapes = {box({-2, -1, -2}, {2, 1, 2}),
                                             ball({}, 2, 12),
                                             {{{2, 2, 2}, {2, -2, -2}, {-2, 2, -2}, {-2, -2, 2}},
                                              {0, 1, 2, 0, 1, 3, 0, 2, 3, 1, 2, 3}}};
        const std::vector<MeshDef> room = {turned(shapes[rolls.below(3)], randomPoint(rolls, 1),
                                                  rolls.below(2) * rolls.between(0, 3))};
        Shower shower(room, randomEmitter(rolls, Mode::Collide));
        shower.run(2, rolls.below(2) == 0 ? 5 : 60);
        RC_ASSERT(shower.stats().alive == 200U);
        for (const Particle& particle : shower.particles()) {
            RC_ASSERT(!castRay(room, {}, positionOf(particle)).has_value());
        }
    });
}

TEST(Tunnelling, NothingEntersShelterAndNothingIsLost) {
    forSeeds(20, [](std::uint64_t seed) {
        Rolls rolls(seed);
        std::vector<MeshDef> meshes = clutter(rolls, 8);
        meshes.push_back(box({-99, -5, -99}, {99, -4, 99}));
        EmitterDef def = randomEmitter(rolls, Mode::Occlude);
        def.pose = {{0, 5, 0}};
        def.size = {4, 4};
        def.speed = std::min(def.speed, 20.0);
        def.spread = 0.3;
        def.map = {.size = 10, .resolution = 96};
        Shower shower(meshes, def);
        for (int look = 0; look < 6; ++look) {
            shower.run(0.5);
            for (const Particle& particle : shower.particles()) {
                const Vec3 place = positionOf(particle);
                if (std::max(std::abs(place.x), std::abs(place.z)) > 4.9) continue;
                RC_ASSERT(!castRay(meshes, place, place + Vec3{0, 99, 0}).has_value());
            }
        }
        RC_ASSERT(shower.stats().alive == 200U);
    });
}

TEST(OcclusionReplay, OneSeedGivesOneResultOnAnyThreadCountAndInstructionSet) {
    forSeeds(12, [](std::uint64_t seed) {
        const auto hashWith = [&](const Execution& execution, std::uint64_t sceneSeed) {
            Rolls rolls(seed);
            EmitterDef def = randomEmitter(rolls, seed % 2 == 0 ? Mode::Occlude : Mode::Collide);
            def.pose.position = unit(def.pose.direction) * -4;
            def.size = {5, 5};
            def.count = seed % 4 == 0 ? 17000 : 1500;
            def.rate = 3000;
            def.lifetime = 0.4;
            def.spread = 0.8;
            def.speed += 10;
            def.response = static_cast<Response>(rolls.below(6));
            def.map.cullOutside = rolls.below(4) == 0;
            Shower shower(clutter(rolls, 8), def, execution, sceneSeed);
            for (int move = 0; move < 5; ++move) {
                def.pose.position = def.pose.position + randomPoint(rolls, 1);
                must(shower.scene.moveEmitter(shower.emitter, def.pose));
                must(shower.scene.moveMesh(shower.meshes[move], {.origin = randomPoint(rolls, 1)}));
                shower.run(0.1, 30);
            }
            return shower.scene.hash();
        };
        const std::uint64_t expected = hashWith({3}, 1);
        for (const std::string& isa : supportedIsas()) RC_ASSERT(hashWith({1, isa}, 1) == expected);
        RC_ASSERT(hashWith({1}, 2) != expected);
    });
}

TEST(OcclusionLimits, TheLargestValuesStayFinite) {
    forSeeds(150, [](std::uint64_t seed) {
        Rolls rolls(seed);
        const auto amount = [&] {
            return std::array{0.0, 1e-9, 1.0, kMaxMagnitude}[rolls.below(4)];
        };
        const auto vector = [&] { return Vec3{amount(), -amount(), amount()}; };
        EmitterDef def = randomEmitter(rolls, static_cast<Mode>(rolls.below(2)));
        def.pose.position = vector();
        def.size = {amount(), amount()};
        def.count = 20;
        def.speed = amount();
        def.gravity = vector();
        def.wind = vector();
        def.drag = amount();
        def.margin = amount();
        def.map = {std::max(amount(), kMinMapSize), 1 << rolls.below(4), def.map.mode};
        MeshDef mesh = box(-vector(), vector());
        mesh.transform.x = vector();
        Shower shower({ground(), mesh}, def);
        for (const double seconds : {0.0, 1e-9, 0.02, 0.3}) {
            must(shower.scene.step(seconds));
            if (rolls.below(4) == 0) must(shower.scene.moveEmitter(shower.emitter, {vector()}));
        }
        for (const Particle& particle : shower.particles()) {
            RC_ASSERT(std::isfinite(length(positionOf(particle)) + length(velocityOf(particle))));
        }
    });
}

}  // namespace
}  // namespace scree::occlusion::test
