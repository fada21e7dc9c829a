// A body that seals cells in rests on them.
#include <gmock/gmock.h>

#include "engine/worlds.hpp"

namespace scree::test {
namespace {

/// Its inside is 40 wide from x = 30, and holds `depth` cells of liquid down to y = 200.
Box shaft(int depth, bool momentum = true) {
    Box box(WorldDef{.bounds = Rect{0, 0, 100, 220}, .momentum = momentum});
    box.place("wall", {28, 0, 44, 202})
        .place("empty", {30, 0, 40, 200})
        .place("water", {30, 200 - depth, 40, depth});
    return box;
}

TEST(Plugs, ASnugBlockRestsOnTheWaterInItsShaftUntilThatCanLeave) {
    for (const auto& [depth, thickness] : {std::pair(80, 30), std::pair(2, 30), std::pair(60, 2)}) {
        // Water that rushes out at one side tilts a thin plate, which then jams like a drawer.
        Box box = shaft(depth, thickness > 2);
        const BodyId plug = box.add("iron", Rect{30, 20, 40, thickness});
        ASSERT_TRUE(box.settle(600)) << depth;
        EXPECT_NEAR(box.body(plug).position.y, 200 - depth - thickness / 2.0, 1) << depth;
        EXPECT_EQ(box.count("water", {30, 200 - depth, 40, depth}), 40 * depth) << depth;

        ASSERT_TRUE(box.place("empty", {30, 200, 4, 2}).settle(3000)) << depth;
        EXPECT_NEAR(box.body(plug).position.y, 200 - thickness / 2.0, 1) << depth;
        EXPECT_EQ(box.count("water", {0, 0, 100, 220}), 40 * depth) << depth;
    }
}

TEST(Plugs, OneThatAnotherFollowsIsStillHeldBack) {
    Box box = shaft(80);
    const BodyId lower = box.add("iron", Rect{30, 30, 40, 10});
    box.add("iron", Rect{30, 20, 40, 10});
    ASSERT_TRUE(box.settle(1000));
    EXPECT_NEAR(box.body(lower).position.y, 115, 1);
    EXPECT_EQ(box.world.particleCount(), 0U);
}

TEST(Plugs, RestOnGasThatLastsButPutOutSmoke) {
    for (const auto& [gas, top] : {std::pair("methane", 120), std::pair("smoke", 200)}) {
        Box box = shaft(1);
        box.place(gas, {30, 120, 40, 80});
        const BodyId plug = box.add("iron", Rect{30, 110, 40, 10});
        ASSERT_TRUE(box.settle(3000)) << gas;
        EXPECT_NEAR(box.body(plug).position.y, top - 5, 1) << gas;
        EXPECT_EQ(box.count(gas, {0, 0, 100, top - 10}), 0) << gas;
    }
}

TEST(Plugs, ALightOneBearsAHeavyLoad) {
    Box box = shaft(80);
    const BodyId plug = box.add("wood", Rect{30, 110, 40, 6});
    const BodyId load = box.add("iron", Rect{35, 20, 30, 30});
    ASSERT_TRUE(box.settle(1000));
    EXPECT_NEAR(box.body(plug).position.y, 117, 1);
    EXPECT_NEAR(box.body(load).position.y, 99, 1.5);
    EXPECT_EQ(box.world.particleCount(), 0U);
}

TEST(Plugs, LooseBlocksThatTouchAtTheirCornersTrapNoWater) {
    // With momentum the water stops the lower block so hard that the two jam.
    Box box = shaft(120, false);
    // Two blocks span the shaft between them, and overlap by two cells of height.
    const BodyId left = box.add("iron", Rect{30, 40, 20, 20});
    const BodyId right = box.add("iron", Rect{50, 58, 20, 20});
    ASSERT_TRUE(box.settle(3000));
    EXPECT_GT(std::max(box.body(left).position.y, box.body(right).position.y), 185);
    EXPECT_EQ(box.count("water"), 40U * 120);
}

}  // namespace
}  // namespace scree::test
