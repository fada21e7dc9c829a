// Bodies that burn, split and shatter; terrain that comes loose; blasts; and cells in flight.
#include <algorithm>
#include <numeric>

#include <gtest/gtest.h>

#include "base/vec2.hpp"
#include "engine/worlds.hpp"

namespace scree::test {
namespace {

std::vector<int> sizesOf(const World& world) {
    std::vector<int> sizes;
    for (const BodyState& body : world.bodies()) sizes.push_back(body.cells);
    std::ranges::sort(sizes);
    return sizes;
}

TEST(Splitting, PiecesKeepTheMotionOfTheirPlaceAndTheLargestKeepsTheName) {
    Box box(WorldDef{.bounds = Rect{0, 0, 200, 200}, .gravity = 0});
    const BodyId id =
        box.add("wood", Rect{50, 98, 100, 4}, {.name = "bar", .velocity = {5, 0}, .spin = 2});
    box.place("empty", {70, 90, 2, 20}).place("empty", {146, 90, 2, 20});
    EXPECT_EQ(sizesOf(box.world), (std::vector{80, 296}));
    EXPECT_EQ(box.world.particleCount(), 8U);
    EXPECT_EQ(box.body(id).name, "bar");
    for (const BodyState& piece : box.world.bodies()) {
        EXPECT_EQ(piece.velocity, (Vec2{5, 2 * (piece.position.x - 100)}));
        EXPECT_EQ(piece.spin, 2);
    }
}

TEST(Splitting, AJointFollowsItsPieceAndEndsWithItsPlace) {
    Box box(200, 200);
    const BodyId beam = box.add("wood", Rect{50, 50, 100, 6});
    const JointId left = box.join({JointKind::Weld, beam, {}, {53, 53}});
    const JointId right = box.join({JointKind::Weld, beam, {}, {147, 53}});
    ASSERT_TRUE(box.place("empty", {70, 40, 2, 30}).settle(300));
    EXPECT_EQ(box.count("wood", {50, 50, 100, 6}), 588);
    ASSERT_TRUE(box.place("empty", {140, 40, 20, 30}).settle(600));
    EXPECT_TRUE(box.world.hasJoint(left));
    EXPECT_FALSE(box.world.hasJoint(right));
    EXPECT_EQ(box.count("wood", {0, 0, 200, 100}), 120);
}

TEST(Splitting, ANarrowCutPartsABodyAtAnyAngle) {
    for (int step = 0; step < 16; ++step) {
        Box box(WorldDef{.bounds = Rect{0, 0, 100, 100}, .gravity = 0});
        box.add("wood", Rect{30, 30, 40, 40}, {.angle = step * 0.1});
        EXPECT_EQ(box.place("empty", {50, 0, 1, 100}).world.bodies().size(), 2U) << step;
    }
}

TEST(Splitting, GlassShattersOnlyInAHardFallAndKeepsEveryCell) {
    for (const int top : {0, 165}) {
        Box box(200, 200);
        box.add("glass", Rect{80, top, 30, 30});
        ASSERT_TRUE(box.settle(2000));
        EXPECT_EQ(box.world.bodies().size() > 3, top == 0);
        EXPECT_EQ(box.count("glass"), 900U);
    }
}

TEST(LivingPixels, EachMeltsIntoExactlyOneCellAtAnyAngle) {
    const MaterialSet set = builtinsWith("[materials.molten_wax]\ncooled = false");
    for (const double angle : {0.0, 0.4, 0.785}) {
        Box box(WorldDef{.bounds = Rect{0, 0, 80, 80}, .ambient = 90}, set);
        box.add("wax", Rect{30, 20, 20, 20}, {.angle = angle, .spin = 3});
        for (int tick = 0; tick < 400; ++tick) {
            ASSERT_EQ(box.run(1).count("wax") + box.count("molten_wax"), 400U) << tick;
        }
        EXPECT_EQ(box.count("wax"), 0U);
        EXPECT_TRUE(box.world.bodies().empty());
    }
}

TEST(LivingPixels, HeatFallsWithABodyAndPassesIntoWhatItLandsOn) {
    Box box(64, 128);
    box.place("iron", {0, 120, 64, 8});
    const BodyId id = box.add("iron", Rect{20, 10, 16, 16}, {.temperature = 1000});
    box.run(40);
    EXPECT_GT(box.temperature(cellUnder(box.body(id).position)), 800);
    EXPECT_NEAR(box.temperature({28, 18}), 20, 0.1);
    EXPECT_GT(box.run(60).temperature({28, 121}), 100);
}

TEST(LivingPixels, AcidEatsABodyAndAReactionCanTurnItIntoAnotherSolid) {
    Box box(100, 100,
            builtinsWith("[[reaction]]\nbetween = ['wood', 'brine']\ninto = ['stone', 'same']"));
    box.place("wall", {49, 0, 2, 100})
        .place("acid", {0, 50, 49, 50})
        .place("brine", {51, 50, 49, 50});
    box.add("iron", Rect{20, 30, 10, 10});
    const BodyId log = box.add("wood", Rect{70, 80, 6, 6});
    box.run(600);
    EXPECT_EQ(box.count("iron"), 0U);
    EXPECT_EQ(box.count("stone") + box.count("wood"), 36U);
    EXPECT_GT(box.body(log).mass, 36 * 1.2);
    EXPECT_GT(box.body(log).position.y, 90);
}

TEST(LooseTerrain, FallsWithItsArtOnlyOnceItsLastSupportIsCut) {
    Box box(200, 200);
    box.place("stone", {60, 0, 2, 40}).place("wall", {110, 20, 24, 20});
    ASSERT_TRUE(box.world.place({Stencil{
        {50, 40, 90, 10}, std::vector(900, box.id("stone")), std::vector(900, Color{5, 6, 7})}}));
    ASSERT_TRUE(box.run(1).place("empty", {60, 38, 2, 2}).settle(100));
    EXPECT_TRUE(box.world.bodies().empty());
    ASSERT_TRUE(box.place("empty", {110, 20, 24, 20}).settle(500));
    EXPECT_EQ(sizesOf(box.world), std::vector{900});
    Color art;
    ASSERT_TRUE(box.world.render({95, 195, 1, 1}, {&art, 1}));
    EXPECT_EQ(art, (Color{5, 6, 7}));
}

TEST(LooseTerrain, AFloatingPlatformStaysAndLosesOnlyWhatIsCutOff) {
    Box box(200, 200);
    box.place("stone", {50, 50, 100, 10}).place("empty", {60, 50, 2, 10}).run(5);
    ASSERT_TRUE(box.place("empty", {90, 50, 4, 4}).settle(100));
    EXPECT_TRUE(box.world.bodies().empty());
    ASSERT_TRUE(box.place("empty", {128, 50, 2, 10}).settle(500));
    EXPECT_EQ(sizesOf(box.world), std::vector{200});
    EXPECT_EQ(box.count("stone", {50, 50, 100, 10}), 744);
}

TEST(LooseTerrain, ATreeOnSoilFallsFromItsStump) {
    Box box(200, 200);
    box.place("soil", {0, 180, 200, 20}).place("wood", {98, 100, 4, 80}).run(5);
    box.place("empty", {90, 170, 20, 3}).run(1);
    EXPECT_EQ(sizesOf(box.world), std::vector{280});
}

TEST(LooseTerrain, AWholeChunkCanBeTheCutAndUpToAMillionCellsFall) {
    struct Case {
        int width;
        int height;
        std::size_t bodies;
    };
    for (const auto [width, height, bodies] :
         {Case{100, 100, 1}, Case{200, 200, 1}, Case{1500, 20, 2}, Case{1100, 1000, 0}}) {
        Box box(1600, 1300);
        box.place("iron", {90, 0, 4, 200}).place("iron", {40, 200, width, height}).run(1);
        box.place("empty", {64, 64, 64, 64}).run(1);
        EXPECT_EQ(box.world.bodies().size(), bodies) << width;
        EXPECT_EQ(box.count("iron"), 4U * 136 + width * height);
    }
}

TEST(LooseTerrain, ALargePieceFallsOnlyWithItsLastStemHoweverItIsNicked) {
    Box box(600, 400);
    box.place("iron", {120, 0, 4, 60})
        .place("iron", {470, 0, 4, 60})
        .place("iron", {100, 60, 400, 150})
        .run(1);
    EXPECT_TRUE(box.place("empty", {300, 60, 9, 9})
                    .place("empty", {110, 20, 20, 5})
                    .run(2)
                    .world.bodies()
                    .empty());
    EXPECT_EQ(box.place("empty", {400, 201, 9, 9})
                  .place("empty", {460, 20, 20, 5})
                  .run(1)
                  .world.bodies()
                  .size(),
              1U);
}

TEST(LooseTerrain, FireBringsALampDownUnlessDetachingIsOff) {
    for (const bool detach : {true, false}) {
        Box box(WorldDef{.bounds = Rect{0, 0, 100, 120}, .detach = detach});
        box.place("wood", {49, 0, 2, 30}, 700).place("iron", {44, 30, 12, 8});
        ASSERT_TRUE(box.settle(5000));
        EXPECT_EQ(box.count("iron", {0, 100, 100, 20}) > 80, detach);
    }
}

TEST(Blasts, DigByHardnessAndKeepTheirDebris) {
    for (const auto& [name, reach] : {std::pair("sand", 1.0), std::pair("stone", 0.866),
                                      std::pair("iron", 0.447), std::pair("wall", 0.0)}) {
        Box box(200, 200);
        box.place(name, {0, 100, 200, 100})
            .blast({.at = {100, 100}, .radius = 40, .temperature = 20});
        EXPECT_NEAR(100 - box.heights(name)[100], 40 * reach, 1) << name;
        ASSERT_TRUE(box.settle(3000)) << name;
        EXPECT_EQ(box.count(name, {0, 0, 200, 200}), 20000) << name;
    }
}

TEST(Blasts, CanDestroyWhatTheyDigAndHeatWhatIsLeft) {
    Box box(100, 100);
    box.place("stone", {0, 0, 100, 100}).blast({.at = {50, 50}, .radius = 20, .debris = 0});
    EXPECT_NEAR(static_cast<double>(10000 - box.count("stone")), 3.1416 * 300, 20);
    EXPECT_EQ(box.world.particleCount(), 0U);
    EXPECT_GT(box.temperature({50, 67}), 100);
}

TEST(Blasts, PushBodiesOutToTwiceTheRadiusButNotThroughAWall) {
    Box box(WorldDef{.bounds = Rect{0, 0, 200, 200}, .gravity = 0});
    for (int step = 0; step < 60; ++step) box.place("wall", {60 + step, 115 - step, 1, 1});
    const BodyId shielded = box.add("wood", Rect{75, 75, 8, 8});
    const BodyId near = box.add("wood", Rect{125, 96, 8, 8});
    const BodyId heavy = box.add("iron", Rect{96, 125, 8, 8});
    const BodyId far = box.add("wood", Rect{135, 135, 8, 8});
    box.blast({.at = {100, 100}, .radius = 20});
    EXPECT_GT(box.body(near).velocity.x, 50);
    EXPECT_NEAR(box.body(heavy).velocity.y * 7.87, box.body(near).velocity.x * 0.6, 10);
    EXPECT_EQ(box.body(shielded).velocity, Vec2{});
    EXPECT_EQ(box.body(far).velocity, Vec2{});
}

TEST(Blasts, GunpowderGoesOffAlongAFuseAndDigsACrater) {
    Box box(300, 150);
    box.place("stone", {0, 100, 300, 50})
        .place("gunpowder", {20, 99, 200, 1})
        .place("gunpowder", {210, 85, 30, 15});
    ASSERT_TRUE(box.run(60).place("gunpowder", {20, 99, 2, 1}, 400).settle(4000));
    EXPECT_LT(box.count("gunpowder"), 20U);
    EXPECT_LT(box.count("stone", {215, 100, 20, 4}), 40);
    EXPECT_EQ(box.count("stone"), 15000U);
}

TEST(Particles, NeverPassAOneCellWallHoweverFast) {
    Box box(200, 200);
    for (int step = 0; step <= 80; ++step) {
        for (const Point side : {Point{1, 1}, Point{1, -1}, Point{-1, 1}, Point{-1, -1}}) {
            box.place("wall", {100 + side.x * step, 100 + side.y * (80 - step), 1, 1});
        }
    }
    box.place("water", {90, 90, 20, 10}).place("sand", {90, 100, 20, 10});
    box.blast({.at = {100, 100}, .radius = 30, .power = 1000, .temperature = 20});
    EXPECT_EQ(box.world.particleCount(), 400U);
    ASSERT_TRUE(box.settle(2000));
    int inside = 0;
    for (int y = 21; y < 180; ++y) {
        const int reach = 79 - std::abs(y - 100);
        const Rect row{100 - reach, y, 2 * reach + 1, 1};
        inside += box.count("water", row) + box.count("sand", row);
    }
    EXPECT_EQ(inside, 400);
}

TEST(Particles, WaitInASealedTankUntilThereIsRoom) {
    Box box(100, 100);
    box.place("wall", {20, 20, 60, 60}).place("water", {22, 22, 56, 56});
    const BodyId id = box.add("iron", Rect{40, 68, 10, 10});
    ASSERT_TRUE(box.settle(500));
    EXPECT_EQ(box.world.particleCount(), 100U);
    EXPECT_EQ(box.count("water"), 56U * 56);
    ASSERT_TRUE(box.world.removeBody(id));
    ASSERT_TRUE(box.settle(500));
    EXPECT_EQ(box.count("water", {22, 22, 56, 56}), 56 * 56);
}

TEST(Particles, AJetCarriesFartherFromADeeperHole) {
    const auto range = [](int head) {
        Box box(500, 200);
        box.place("wall", {200, 0, 2, 200})
            .place("water", {0, 140 - head, 200, 60 + head})
            .place("empty", {200, 140, 2, 3});
        // The first of the jet has just come down.
        const std::vector<int> heights = box.run(52).heights("water");
        return std::find_if(heights.rbegin(), heights.rend(), [](int cells) { return cells > 0; })
                   .base() -
               heights.begin() - 202;
    };
    // Torricelli gives 2 √(head × drop): 85 and 170.
    EXPECT_NEAR(static_cast<double>(range(30)), 85, 25);
    EXPECT_NEAR(static_cast<double>(range(120)), 170, 50);
}

}  // namespace
}  // namespace scree::test
