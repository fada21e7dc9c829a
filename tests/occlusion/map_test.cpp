// What a map holds, through casts and shelter queries.
#include <gmock/gmock.h>

#include "occlusion/support.hpp"
#include "properties.hpp"

namespace scree::occlusion::test {
namespace {

using scree::test::forSeeds;
using testing::HasSubstr;

constexpr double kTexel = 10.0 / 128;

/// Looks at the clutter from outside it: straight down, or from anywhere.
EmitterDef watcher(Rolls& rolls, Mode mode) {
    EmitterDef def = rain(0);
    if (rolls.below(2) == 0) def.pose.direction = unit(randomPoint(rolls, 1));
    def.pose.position = def.pose.direction * -8 + randomPoint(rolls, 0.2);
    def.map.mode = mode;
    return def;
}

TEST(DepthMap, NoStepPassesATriangleThatARayCastHits) {
    forSeeds(24, [](std::uint64_t seed) {
        Rolls rolls(seed);
        const std::vector<MeshDef> meshes = clutter(rolls, 16);
        EmitterDef def = watcher(rolls, seed % 2 == 0 ? Mode::Occlude : Mode::Collide);
        // Coarse maps overflow their texels, and must merge.
        def.map.resolution = 4 << rolls.below(6);
        def.margin = rolls.below(2) * 0.04;
        Shower shower(meshes, def);
        for (int ray = 0; ray < 400; ++ray) {
            const Vec3 from = unit(randomPoint(rolls, 1)) * 20;
            const Vec3 to = randomPoint(rolls, 2);
            const std::optional<RayHit> exact = castRay(meshes, from, to);
            if (!exact) continue;
            const std::optional<Hit> hit = shower.cast(from, to);
            ASSERT_TRUE(hit.has_value());
            ASSERT_LE(length(hit->point - from), exact->share * length(to - from) + 1e-6);
        }
    });
}

TEST(DepthMap, HitsAndNormalsAgreeWithARayCast) {
    int compared = 0;
    int agreed = 0;
    forSeeds(16, [&](std::uint64_t seed) {
        Rolls rolls(seed);
        const std::vector<MeshDef> meshes = clutter(rolls, 4);
        const bool collides = seed % 2 == 0;
        const EmitterDef def = watcher(rolls, collides ? Mode::Collide : Mode::Occlude);
        Shower shower(meshes, def);
        for (int ray = 0; ray < 600; ++ray) {
            const Vec3 through = randomPoint(rolls, 2);
            const Vec3 way = (collides ? unit(randomPoint(rolls, 1)) : def.pose.direction) * 7;
            const std::optional<Hit> hit = shower.cast(through - way, through + way);
            if (!hit) continue;
            ASSERT_LE(distanceTo(meshes, hit->point), 2 * kTexel);
            const std::optional<RayHit> exact = castRay(meshes, through - way, through + way);
            ++compared;
            if (!exact) continue;
            const Vec3 point = between(through - way, through + way, exact->share);
            if (length(hit->point - point) < 1e-3 && dot(hit->normal, exact->normal) > 0.9999) {
                ++agreed;
            }
        }
    });
    // The rest are within a texel of a corner or of a thin beam.
    EXPECT_GT(compared, 1000 / scree::test::kCasesPerCaseTried);
    EXPECT_GT(agreed, 0.85 * compared);
}

TEST(DepthMap, ShelterAgreesWithARayCast) {
    forSeeds(12, [](std::uint64_t seed) {
        Rolls rolls(seed);
        const std::vector<MeshDef> meshes = clutter(rolls, 6);
        const EmitterDef def = watcher(rolls, seed % 2 == 0 ? Mode::Occlude : Mode::Collide);
        Shower shower(meshes, def, {.threads = 2});
        std::vector<Vec3> points(9000);
        for (Vec3& point : points) point = randomPoint(rolls, 2.5);
        std::vector<std::uint8_t> answers(points.size(), 7);
        must(shower.scene.sheltered(shower.emitter, points, answers));
        int widened = 0;
        for (std::size_t index = 0; index < points.size(); index += 10) {
            const Vec3 point = points[index];
            const Vec3 back = -def.pose.direction;
            const bool exact =
                castRay(meshes, point + back * kTexel, point + back * 20).has_value();
            ASSERT_EQ(answers[index], (shower.sheltered(point) ? 1 : 0));
            ASSERT_TRUE(answers[index] == 1 || !exact);
            widened += answers[index] == 1 && !exact ? 1 : 0;
        }
        ASSERT_LT(widened, 30);
    });
}

TEST(DepthMap, OpenGroundAndWhatIsBesideTheMapAreNotSheltered) {
    Shower shower({ground(), roof(), box({6, 3, -1}, {8, 3.1, 1})}, rain(0));
    EXPECT_TRUE(shower.sheltered({0, 0, 0}));
    EXPECT_FALSE(shower.sheltered({0, 3, 0}));
    EXPECT_FALSE(shower.sheltered({3, 0, 0}));
    EXPECT_FALSE(shower.sheltered({7, 0, 0}));
}

TEST(DepthMap, SheltersOnlyFromItsHeadroomOn) {
    for (const Mode mode : {Mode::Occlude, Mode::Collide}) {
        EmitterDef def = rain(0);
        def.map.mode = mode;
        Shower shower({ground(), roof()}, def);
        EXPECT_TRUE(shower.sheltered({0, 1, 0}));
        def.pose.position.y = 2;
        must(shower.scene.moveEmitter(shower.emitter, def.pose));
        EXPECT_FALSE(shower.sheltered({0, 1, 0}));
        def.map.headroom = 1.5;
        must(shower.scene.changeEmitter(shower.emitter, def));
        EXPECT_TRUE(shower.sheltered({0, 1, 0}));
    }
}

TEST(DepthMap, AWallAtAnyAngleHasItsOwnNormal) {
    for (const Mode mode : {Mode::Occlude, Mode::Collide}) {
        EmitterDef def = rain(0);
        def.map.mode = mode;
        Shower shower({ground(), turned(box({1, 0, -3}, {2, 3, 3}), {0, 1, 0}, 0.3)}, def);
        const Vec3 normal{-std::cos(0.3), 0, std::sin(0.3)};
        for (int ray = -100; ray < 100; ++ray) {
            const std::optional<Hit> hit = shower.cast({-1, 1, ray * 0.01}, {3, 0.5, ray * 0.013});
            ASSERT_TRUE(hit && hit->onSurface);
            EXPECT_EQ(hit->mesh, shower.meshes[1]);
            EXPECT_LT(length(hit->normal - normal), 1e-5);
            EXPECT_NEAR(dot(hit->point, normal), -1, 1e-4);
        }
    }
}

TEST(DepthMap, TheSideOfAShelterIsNoSurface) {
    Shower shower({ground(), roof()}, rain(0));
    const std::optional<Hit> hit = shower.cast({3, 1.5, 0}, {0, 1, 0});
    ASSERT_TRUE(hit);
    EXPECT_FALSE(hit->onSurface);
    EXPECT_NEAR(hit->point.x, 2, 1e-4);
    EXPECT_EQ(hit->normal, (Vec3{1, 0, 0}));
}

TEST(DepthMap, KeepsTheRoomsNearItsPositionInATallBuilding) {
    std::vector<MeshDef> floors;
    floors.reserve(30);
    for (int floor = 0; floor < 30; ++floor) {
        floors.push_back(box({-9, 3.0 * floor - 0.2, -9}, {9, 3.0 * floor, 9}));
    }
    EmitterDef def = rain(0);
    def.pose.position.y = 61;
    def.map = {.size = 10, .resolution = 16, .mode = Mode::Collide};
    Shower shower(floors, def);
    EXPECT_NEAR(shower.cast({0, 61, 0}, {0, 0, 0})->point.y, 60, 1e-3);
    EXPECT_NEAR(shower.cast({0, 61, 0}, {0, 99, 0})->point.y, 62.8, 1e-3);
    EXPECT_NEAR(shower.cast({0, 58, 0}, {0, 0, 0})->point.y, 57, 1e-3);
}

TEST(DepthMap, DoesNotShimmerAsItMoves) {
    Rolls rolls(5);
    Shower shower(clutter(rolls, 12), rain(0));
    std::vector<Vec3> points(4000);
    for (Vec3& point : points) point = randomPoint(rolls, 2.5);
    std::vector<std::uint8_t> first(points.size());
    std::vector<std::uint8_t> later(points.size());
    must(shower.scene.sheltered(shower.emitter, points, first));
    ASSERT_GT(std::ranges::count(first, 1), 200);
    for (int move = 0; move < 40; ++move) {
        must(shower.scene.moveEmitter(shower.emitter, {Vec3{0, 10, 0} + randomPoint(rolls, 2.4)}));
        must(shower.scene.sheltered(shower.emitter, points, later));
        ASSERT_EQ(later, first) << move;
    }
}

TEST(DepthMap, AnOutlineStaysWhereItIsAsTheMapTurns) {
    Shower shower({roof()}, rain(0));
    for (int turn = 0; turn < 40; ++turn) {
        const Vec3 direction{0.01 * turn, -1, -0.007 * turn};
        const Vec3 across{std::cos(0.1 * turn), 0, std::sin(0.1 * turn)};
        must(shower.scene.moveEmitter(shower.emitter,
                                      {Vec3{0, 3, 0} - direction * 5, direction, across}));
        for (int along = -15; along <= 15; ++along) {
            EXPECT_TRUE(shower.sheltered(Vec3{1.999, 3, 0.1 * along} + direction));
            EXPECT_FALSE(shower.sheltered(Vec3{2 + kTexel / 4, 3, 0.1 * along} + direction));
        }
    }
}

TEST(DepthMap, RedrawingWhatChangedEqualsDrawingAfresh) {
    forSeeds(6, [](std::uint64_t seed) {
        Rolls rolls(seed);
        std::vector<MeshDef> meshes = clutter(rolls, 8);
        EmitterDef def = rain(0);
        def.map = {.size = 4, .resolution = 64};
        Shower shower(meshes, def);
        const Pose home = def.pose;
        shower.sheltered({});
        for (int change = 0; change < 12; ++change) {
            const std::uint32_t which = rolls.below(8);
            meshes[which].transform.origin = randomPoint(rolls, 2);
            meshes[which].layers = 1 + rolls.below(3);
            must(shower.scene.moveMesh(shower.meshes[which], meshes[which].transform));
            must(shower.scene.setMeshLayers(shower.meshes[which], meshes[which].layers));
            const Pose pose{Vec3{0, 2, 0} + randomPoint(rolls, 2)};
            must(shower.scene.moveEmitter(shower.emitter, pose));

            // From the same first pose, so that its texels lie in the same places.
            Shower fresh({}, {.pose = home, .map = def.map});
            fresh.sheltered({});
            must(fresh.scene.moveEmitter(fresh.emitter, pose));
            fresh.sheltered({});
            for (const MeshDef& mesh : meshes) must(fresh.scene.addMesh(mesh));
            const DepthBuffer kept = must(shower.scene.depthBuffer(shower.emitter));
            const DepthBuffer drawn = must(fresh.scene.depthBuffer(fresh.emitter));
            // Rounding can tip the order of merging in a texel that overflows. That moves a depth
            // by less than a texel's width, except at an outline.
            const double width = *def.map.size / def.map.resolution;
            int differing = 0;
            for (std::size_t texel = 0; texel < kept.depths.size(); ++texel) {
                differing += std::abs(kept.depths[texel] - drawn.depths[texel]) > width ? 1 : 0;
            }
            ASSERT_LE(differing, 3);
        }
    });
}

TEST(DepthMap, ChangesItsVersionOnlyWhenItChanges) {
    Shower shower({ground(), roof()}, rain());
    shower.run(0.1);
    const std::uint64_t drawn = must(shower.scene.mapVersion(shower.emitter));
    must(shower.scene.moveMesh(shower.meshes[1], {}));
    must(shower.scene.addMesh(box({90, 0, 90}, {91, 1, 91})));
    shower.run(0.1);
    EXPECT_EQ(must(shower.scene.mapVersion(shower.emitter)), drawn);
    must(shower.scene.removeMesh(shower.meshes[1]));
    EXPECT_GT(must(shower.scene.mapVersion(shower.emitter)), drawn);
}

TEST(DepthBuffer, AMapsOwnPictureStopsParticlesAsItsMeshesDo) {
    const MeshDef ramp = quad({-9, -3, -9}, {-9, -3, 9}, {9, 3, 9}, {9, 3, -9});
    Shower drawn({ramp, box({1, 5, 1}, {3, 5.1, 4})}, rain(0));
    Shower given({}, rain(0));
    must(given.scene.setDepthBuffer(given.emitter, must(drawn.scene.depthBuffer(drawn.emitter))));
    for (const Vec3 place : {Vec3{2, 9, 2}, Vec3{2, 9, -2}, Vec3{-2, 9, 2}, Vec3{0.85, 9, 2}}) {
        const Hit expected = drawn.cast(place, place - Vec3{0, 20, 0}).value();
        const Hit hit = given.cast(place, place - Vec3{0, 20, 0}).value();
        EXPECT_LT(length(hit.point - expected.point), 1e-3);
        EXPECT_LT(length(hit.normal - expected.normal), 1e-3);
    }
    must(given.scene.setDepthBuffer(given.emitter, std::nullopt));
    EXPECT_FALSE(given.sheltered({2, 0, 2}));
}

TEST(DepthBuffer, TakesAGraphicsCardsRangeAndRowOrder) {
    Shower shower({}, rain(0));
    // Looking down with x to the right, the bottom of the picture is at +z.
    DepthBuffer buffer{{{0, 10, 0}}, 10, 2, {0.25, 1, 1, 1}, false, {{1, 21}}};
    const auto heightAt = [&](double x, double z) {
        must(shower.scene.setDepthBuffer(shower.emitter, buffer));
        const std::optional<Hit> hit = shower.cast({x, 10, z}, {x, -99, z});
        return hit ? hit->point.y : -99;
    };
    EXPECT_NEAR(heightAt(-2, 2), 4, 1e-3);
    EXPECT_EQ(heightAt(-2, -2), -99);
    buffer = {buffer.view, 10, 2, {0.75, 0, 0, 0}, true, {{21, 1}}};
    EXPECT_NEAR(heightAt(-2, -2), 4, 1e-3);
    EXPECT_EQ(heightAt(-2, 2), -99);
}

TEST(OcclusionApi, RefusesBadCallsByNameAndChangesNothing) {
    Shower shower({ground()}, rain());
    Scene& scene = shower.scene;
    const std::uint64_t before = scene.hash();
    const auto message = [](const auto& result) { return result ? "" : result.error().message; };
    const double nan = std::nan("");
    std::vector<std::uint8_t> answers(1);

    EXPECT_THAT(message(scene.addMesh({{{}, {0, nan, 0}, {}}, {0, 1, 2}})), HasSubstr("vertex 1"));
    EXPECT_THAT(message(scene.addMesh({{{}, {}, {}}, {0, 1, 3}})), HasSubstr("uses vertex 3"));
    EXPECT_THAT(message(scene.addMesh({{{}, {}, {}}, {0, 1}})), HasSubstr("2 indices"));
    EXPECT_THAT(message(scene.moveMesh(shower.meshes[0], {.origin = {nan}})), HasSubstr("origin"));
    EXPECT_THAT(message(scene.removeMesh(MeshId{9})), HasSubstr("does not exist"));
    EXPECT_THAT(message(scene.addEmitter({.count = kMaxParticles + 1})), HasSubstr("count"));
    EXPECT_THAT(message(scene.addEmitter({.map = {.resolution = 4097}})), HasSubstr("4096"));
    EXPECT_THAT(message(scene.changeEmitter(shower.emitter, {.friction = 2})),
                HasSubstr("friction"));
    EXPECT_THAT(message(scene.moveEmitter(shower.emitter, {.direction = {}})),
                HasSubstr("direction"));
    EXPECT_THAT(message(scene.burst(EmitterId{}, 1)), HasSubstr("does not exist"));
    EXPECT_THAT(message(scene.step(-1)), HasSubstr("step"));
    EXPECT_THAT(message(scene.step(nan)), HasSubstr("step"));
    EXPECT_THAT(message(scene.sheltered(shower.emitter, {}, answers)), HasSubstr("1 answers"));
    EXPECT_THAT(message(scene.setDepthBuffer(shower.emitter, DepthBuffer{.resolution = 2})),
                HasSubstr("needs 4"));
    EXPECT_THAT(message(Scene::create(1, {.isa = "mmx"})), HasSubstr("scalar"));
    EXPECT_EQ(scene.hash(), before);

    must(scene.removeEmitter(shower.emitter));
    EXPECT_NE(must(scene.addEmitter({})), shower.emitter);
    EXPECT_FALSE(scene.stats(shower.emitter));
}

}  // namespace
}  // namespace scree::occlusion::test
