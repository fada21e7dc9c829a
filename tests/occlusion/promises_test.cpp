// Nothing tunnels, one seed gives one result, and every value stays finite.
#include "occlusion/support.hpp"
#include "properties.hpp"

namespace scree::occlusion::test {
namespace {

using scree::test::forSeeds;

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
        ASSERT_EQ(shower.stats().alive, 200U);
        for (const Particle& particle : shower.particles()) {
            ASSERT_TRUE(!castRay(room, {}, positionOf(particle)).has_value());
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
                ASSERT_TRUE(!castRay(meshes, place, place + Vec3{0, 99, 0}).has_value());
            }
        }
        ASSERT_EQ(shower.stats().alive, 200U);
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
        for (const std::string& isa : supportedIsas())
            ASSERT_TRUE(hashWith({1, isa}, 1) == expected);
        ASSERT_TRUE(hashWith({1}, 2) != expected);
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
            ASSERT_TRUE(std::isfinite(length(positionOf(particle)) + length(velocityOf(particle))));
        }
    });
}

}  // namespace
}  // namespace scree::occlusion::test
