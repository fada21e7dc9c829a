// Small digs and placements in a body, which keeps its stamp through them.
#include <gtest/gtest.h>

#include "engine/worlds.hpp"
#include "properties.hpp"
#include "world/simulation.hpp"

namespace scree::test {
namespace {

const WorldDef kWeightless{.bounds = Rect{0, 0, 160, 160}, .gravity = 0};

TEST(Nicks, LeaveTheBodyThatWouldHaveBeenDrawnSo) {
    const Rect outer{20, 30, 90, 60};
    Box dug(kWeightless);
    const BodyId nicked = dug.add("wood", outer);
    ASSERT_TRUE(dug.world.dig({Rect{30, 35, 20, 4}}));
    dug.place("empty", {30, 39, 20, 6});
    Box drawn(kWeightless);
    const BodyId hollow = drawn.add("wood", drawn.hollow("wood", outer, {10, 5, 20, 10}));

    EXPECT_EQ(dug.cells(), drawn.cells());
    const Body& got = *Simulation::of(dug.world).bodies.find(nicked);
    const Body& wanted = *Simulation::of(drawn.world).bodies.find(hollow);
    EXPECT_EQ(got.motion.position, wanted.motion.position);
    EXPECT_EQ(got.massData.mass, wanted.massData.mass);
    EXPECT_EQ(got.pieces.size(), wanted.pieces.size());

    // Of each rectangle about its own middle, and then about the centre of mass.
    const auto inertiaOf = [&](Rect rect) {
        const Vec2 size = cornerOf({rect.width, rect.height});
        const Vec2 arm = cornerOf({rect.x, rect.y}) + size * 0.5 - got.motion.position;
        return got.massData.mass / got.pixels.count * size.x * size.y *
               (dot(size, size) / 12 + dot(arm, arm));
    };
    EXPECT_NEAR(got.massData.inertia, inertiaOf(outer) - inertiaOf({30, 35, 20, 10}), 1e-3);
}

TEST(Nicks, AnIslandThatIsCutOutTakesItsHeatAndItsJoint) {
    Box box(kWeightless);
    const BodyId slab = box.add("stone", Rect{20, 20, 100, 100});
    box.join({.kind = JointKind::Hinge, .first = slab, .at = {60, 60}});
    ASSERT_TRUE(box.world.addHeat(Rect{55, 55, 10, 10}, 200));
    const float heated = box.temperature({60, 60});
    for (const Rect side :
         {Rect{50, 50, 20, 2}, Rect{50, 68, 20, 2}, Rect{50, 50, 2, 20}, Rect{68, 50, 2, 20}}) {
        ASSERT_TRUE(box.world.dig({side, 100}));
    }
    const std::vector<BodyState> bodies = box.world.bodies();
    ASSERT_EQ(bodies.size(), 2U);
    EXPECT_EQ(box.body(slab).cells, 100 * 100 - 20 * 20);
    EXPECT_EQ(bodies[1].cells, 16 * 16);
    EXPECT_EQ(box.count("stone", {50, 50, 20, 20}), 16 * 16);
    EXPECT_EQ(box.temperature({60, 60}), heated);
    EXPECT_EQ(Simulation::of(box.world).bodies.find(bodies[1].id)->joints.size(), 1U);
}

TEST(Nicks, InATurningBodyLoseNothingAndReplayFromASnapshot) {
    forSeeds(8, [](std::uint64_t seed) {
        Box box(kWeightless);
        const double angle = Rolls(seed).between(0, 6);
        box.add("wood", Rect{40, 45, 80, 70}, {.angle = angle, .spin = 0.5});
        const auto nibble = [&] {
            Rolls rolls(seed);
            std::uint64_t left = box.count("wood");
            for (int round = 0; round < 60; ++round) {
                const auto near = [&] { return 45 + static_cast<int>(rolls.below(50)); };
                const Disc bite{near(), near(), 1 + static_cast<int>(rolls.below(5))};
                for (const Amount& dug : *box.world.dig({bite})) left -= dug.cells;
                box.run(round % 3);
                EXPECT_EQ(box.count("wood"), left);
            }
            return box.world.hash();
        };
        const Snapshot start = box.world.snapshot();
        const std::uint64_t hash = nibble();
        ASSERT_TRUE(box.world.restore(start));
        ASSERT_EQ(nibble(), hash);

        for (const BodyState& body : box.world.bodies()) ASSERT_TRUE(box.world.removeBody(body.id));
        CellReader cells(Simulation::of(box.world).grid);
        int orphans = 0;
        for (int i = 0; i < 160 * 160; ++i)
            orphans += cells.get({i % 160, i / 160}).stamped() ? 1 : 0;
        ASSERT_EQ(orphans, 0);
    });
}

}  // namespace
}  // namespace scree::test
