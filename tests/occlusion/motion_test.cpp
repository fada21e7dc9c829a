// Emitters and meshes that move.
#include <gtest/gtest.h>

#include "occlusion/support.hpp"

namespace scree::occlusion::test {
namespace {

MeshDef plain() {
    return box({-900, -1, -900}, {900, 0, 900});
}

const EmitterDef kRain{
    .pose = {{0, 8, 0}}, .size = {8, 8}, .rate = 30'000, .speed = 8, .lifetime = 1.5};
const EmitterDef kSnow{.pose = {{0, 8, 0}},
                       .size = {8, 8},
                       .rate = 1500,
                       .speed = 1,
                       .wind = {0.1, 0, 0},
                       .drag = 9.8,
                       .response = Response::Stick};

/// Moves the emitter for `steps` of 1/30 s, while it spins as a player's head does.
Vec3 carry(Shower& shower, Vec3 from, Vec3 velocity, int steps) {
    for (int step = 1; step <= steps; ++step) {
        from = from + velocity * (1 / 30.0);
        must(shower.scene.moveEmitter(
            shower.emitter, {.position = from, .across = {std::cos(step), 0, std::sin(step)}}));
        shower.run(1 / 30.0, 30);
    }
    return from;
}

/// Counts the particles in each quarter of a box from 4 to 7 m under the emitter, and at rest.
std::array<double, 5> census(const Shower& shower, Vec3 emitter) {
    std::array<double, 5> counts{};
    for (const Particle& particle : shower.particles()) {
        const Vec3 at = positionOf(particle) - emitter;
        if ((particle.resting || particle.droplet) && std::abs(at.x) < 5) ++counts[4];
        if (std::max(std::abs(at.x), std::abs(at.z)) < 3 && std::abs(at.y + 5.5) < 1.5)
            ++counts[(at.x > 0 ? 1 : 0) + (at.z > 0 ? 2 : 0)];
    }
    return counts;
}

void expectAlike(const std::array<double, 5>& counts, const std::array<double, 5>& atRest) {
    for (std::size_t part = 0; part < counts.size(); ++part)
        EXPECT_NEAR(counts[part], atRest[part], 0.15 * atRest[part]) << "part " << part;
}

TEST(Endless, WeatherIsAsDenseRoundARunnerAndAfterAJumpAsAtRest) {
    for (const EmitterDef& def : {kRain, kSnow}) {
        Shower shower({plain()}, def);
        shower.run(def.lifetime, 30);
        Vec3 place = def.pose.position;
        const auto atRest = census(shower, place);
        ASSERT_GT(atRest[0], 500);
        for (const Vec3 velocity : {Vec3{1.4, 0, 0}, Vec3{-15, 0, 0}, Vec3{5, 0, -14}}) {
            place = carry(shower, place, velocity, 20);
            expectAlike(census(shower, place), atRest);
        }
        place = {300, 8, -207};
        must(shower.scene.moveEmitter(shower.emitter, {place}, true));
        shower.run(1 / 60.0);
        expectAlike(census(shower, place), atRest);
        for (const Particle& particle : shower.particles()) ASSERT_GT(particle.position[1], 0);
    }
}

TEST(Endless, WeatherFollowsALiftButNotAHop) {
    Shower shower({}, kSnow);
    shower.run(10, 30);
    Vec3 place = kSnow.pose.position;
    const auto atRest = census(shower, place);
    const std::uint64_t born = shower.stats().emitted;
    place = carry(shower, carry(shower, place, {0, 4, 0}, 3), {0, -4, 0}, 3);
    for (const Particle& flake : shower.particles()) ASSERT_LT(flake.id, born + 301);
    for (const double speed : {15, -15}) {
        place = carry(shower, place, {0, speed, 0}, 30);
        expectAlike(census(shower, place), atRest);
    }
}

TEST(Endless, ItRainsAndSplashesAtOnceOutsideAHallAndNeverInside) {
    EmitterDef def = kRain;
    def.response = Response::Splash;
    Shower shower({plain(), box({50, 6, -20}, {90, 6.1, 20})}, def);
    shower.run(1.5, 30);
    const auto atRest = census(shower, def.pose.position);
    const Vec3 inside = carry(shower, def.pose.position, {2100, 0, 0}, 1);
    EXPECT_EQ(census(shower, inside)[0], 0);
    EXPECT_LT(must(shower.scene.depthBuffer(shower.emitter)).size, 13);
    for (const Particle& particle : shower.particles()) ASSERT_GT(particle.position[1], 6);
    expectAlike(census(shower, carry(shower, inside, {2100, 0, 0}, 1)), atRest);
}

TEST(FittedMap, HoldsWhatTravelOrWindLeavesBehind) {
    EmitterDef trailing = kRain;
    trailing.rate = 3000;
    EmitterDef blown = trailing;
    trailing.endless = false;
    blown.wind = {0, 0, 12};
    for (const EmitterDef& def : {trailing, blown}) {
        Shower shower({plain()}, def);
        const Vec3 place = carry(shower, def.pose.position, {15, 0, 0}, 45);
        Box all;
        for (const Particle& particle : shower.particles()) all.add(positionOf(particle) - place);
        EXPECT_GT(all.low.y, -8);
        EXPECT_GT(std::max(-all.low.x, all.high.z), 11);

        EmitterDef calm = def;
        calm.wind = {};
        must(shower.scene.changeEmitter(shower.emitter, calm));
        shower.run(5, 30);
        EXPECT_LT(must(shower.scene.depthBuffer(shower.emitter)).size, 13);
    }
}

/// Dust hangs in the air, over a floor and in the way of a thin wall at x = -2.
Shower dustBeforeAWall(Response response, Vec3 gravity = {}) {
    Shower shower({box({-2.02, -0.5, -3}, {-2, 3, 3}), ground()},
                  {.pose = {{0, 1, 0}},
                   .size = {2, 2},
                   .count = 300,
                   .gravity = gravity,
                   .response = response,
                   .friction = 0.2,
                   .map = {.size = 20, .mode = Mode::Collide}});
    shower.run(gravity == Vec3{} ? 0.1 : 2);
    return shower;
}

void driveWall(Shower& shower, double speed, double distance) {
    for (int step = 1; step * speed / 60 <= distance + 1e-9; ++step) {
        must(shower.scene.moveMesh(shower.meshes[0], {.origin = {step * speed / 60, 0, 0}}));
        shower.run(1 / 60.0);
    }
}

TEST(MovingMesh, PushesWhatIsInItsWay) {
    for (const Vec3 gravity : {Vec3{}, Vec3{0, -kGravity, 0}}) {
        for (const double speed : {1.0, 30.0}) {
            for (const Response response :
                 {Response::Stick, Response::Bounce, Response::Slide, Response::Scatter}) {
                Shower shower = dustBeforeAWall(response, gravity);
                driveWall(shower, speed, 4);
                EXPECT_EQ(shower.stats().alive, 300U);
                for (const Particle& particle : shower.particles()) {
                    const Vec3 at = positionOf(particle);
                    const bool wentRound = response == Response::Scatter && at.x < 1.98;
                    ASSERT_TRUE((at.x > 2 || wentRound) && at.y > 0)
                        << at.x << " " << at.y << " at " << speed << " for " << int(response);
                }
            }
        }
    }
}

TEST(MovingMesh, GivesItsSpeedToWhatItHits) {
    Shower shower = dustBeforeAWall(Response::Bounce);
    driveWall(shower, 6, 4);
    ASSERT_EQ(shower.hits.size(), 300U);
    EXPECT_NEAR(shower.hits[0].speed, 6, 1e-3);
    for (const Particle& particle : shower.particles()) ASSERT_NEAR(particle.velocity[0], 9, 1e-3);

    Shower culled = dustBeforeAWall(Response::Cull);
    driveWall(culled, 6, 4);
    EXPECT_EQ(culled.hits.size(), 300U);
    EXPECT_EQ(culled.stats().alive, 0U);
}

TEST(MovingMesh, OneThatJumpsPushesNothing) {
    Shower shower = dustBeforeAWall(Response::Cull);
    driveWall(shower, 240, 4);
    EXPECT_EQ(shower.stats().alive, 300U);
}

}  // namespace
}  // namespace scree::occlusion::test
