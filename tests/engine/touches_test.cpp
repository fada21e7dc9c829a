// Changing cells without destroying them, and the settings of a live world.
#include <gmock/gmock.h>

#include <scree/files.hpp>

#include "engine/worlds.hpp"

namespace scree::test {
namespace {

Color colorAt(const World& world, Point cell) {
    Color color;
    EXPECT_TRUE(world.render({cell.x, cell.y, 1, 1}, {&color, 1}));
    return color;
}

constexpr Color kBlood{200, 0, 0, 255};

TEST(Touches, AStainShowsOnTerrainAndBodiesAndCanBeUndone) {
    Box box(100, 100);
    box.place("stone", {0, 80, 100, 20}).add("wood", Rect{10, 70, 10, 10});
    const Snapshot clean = box.run(200).world.snapshot();
    const Color before = colorAt(box.world, {12, 81});
    ASSERT_TRUE(box.world.takeDirtyRects({0, 0, 100, 100}));
    EXPECT_EQ(*box.world.stain({Rect{10, 78, 30, 4}, kBlood}), 80U);
    EXPECT_FALSE(box.world.takeDirtyRects({0, 0, 100, 100})->empty());
    EXPECT_TRUE(box.world.atRest());
    EXPECT_EQ(colorAt(box.world, {12, 79}), kBlood);
    EXPECT_EQ(colorAt(box.world, {12, 81}), kBlood);
    ASSERT_TRUE(box.world.restore(clean));
    EXPECT_EQ(colorAt(box.world, {12, 81}), before);
    EXPECT_NE(colorAt(box.world, {12, 79}), kBlood);
}

TEST(Touches, ConvertingKeepsHeatArtAndTheBody) {
    Box box(100, 100);
    box.place("wood", {40, 90, 10, 10}, 100);
    const BodyId crate = box.add("wood", Rect{10, 90, 10, 10}, {.temperature = 100});
    ASSERT_TRUE(box.world.stain({Rect{0, 0, 100, 100}, kBlood}));
    const double mass = box.body(crate).mass;
    EXPECT_EQ(*box.world.convert(Rect{0, 0, 100, 100}, box.id("wood"), box.id("iron")), 200U);
    EXPECT_GT(box.body(crate).mass, 10 * mass);
    for (const Point cell : {Point{15, 95}, Point{45, 95}}) {
        EXPECT_EQ(box.temperature(cell), 100);
        EXPECT_EQ(colorAt(box.world, cell), kBlood);
    }
    EXPECT_EQ(*box.world.convert(Rect{0, 0, 30, 100}, box.id("iron"), box.id("sand")), 100U);
    EXPECT_EQ(box.count("sand"), 100U);
    EXPECT_FALSE(box.world.body(crate));
}

TEST(Touches, APushThrowsSandAndStirsDeepWater) {
    Box box(300, 100);
    box.place("sand", {20, 96, 10, 4})
        .place("wall", {148, 0, 2, 100})
        .place("water", {150, 30, 150, 70})
        .run(100);
    EXPECT_EQ(*box.world.push({Rect{0, 80, 60, 20}, {100, -100}}), 40U);
    EXPECT_EQ(*box.world.push({Rect{200, 60, 24, 16}, {100, 0}}), 384U);
    EXPECT_GT(box.run(1).world.velocityAt({212, 68}).x, 40);
    EXPECT_EQ(box.run(90).count("sand", {65, 0, 80, 100}), 40);
}

TEST(Touches, PlacingBackLeavesParticlesAmongCrumbsAlone) {
    World world = *loadBuiltinScene("demolition");
    for (int tick = 1; tick <= 60; ++tick) {
        world.step();
        if (tick % 10 != 0) continue;
        const std::uint64_t before = world.hash();
        ASSERT_TRUE(world.place({*world.read(*world.def().bounds)}));
        EXPECT_EQ(world.hash(), before) << tick;
    }
}

TEST(Touches, PlaceCountsWhatItChanges) {
    Box box(200, 200);
    box.add("wood", Rect{150, 150, 10, 10});
    EXPECT_EQ(box.world.place({Rect{0, 0, 10, 10}, box.id("stone")}).cells, 100U);
    EXPECT_EQ(box.world.place({Rect{0, 0, 128, 128}, box.id("stone")}).cells, 128U * 128 - 100);
    EXPECT_EQ(box.world.place({Rect{120, 0, 100, 1}, box.id("sand"), {}, 0, {kEmpty}}).cells, 72U);
    EXPECT_EQ(box.world.place({Rect{140, 140, 40, 12}, kEmpty}).cells, 20U);
}

TEST(Touches, ReadingAndPlacingBackChangesNothing) {
    Box box(120, 100);
    box.place("stone", {0, 60, 120, 40})
        .place("water", {80, 40, 20, 10}, 70)
        .add("wood", Rect{5, 30, 12, 9}, {.angle = 0.5});
    const Rect all{0, 0, 120, 100};
    const std::uint64_t hash = box.blast({{50, 62}, 14}).run(70).world.hash();
    const Stencil whole = *box.world.read(all);
    ASSERT_GT(std::ranges::count(whole.crumbs, 1), 50);
    EXPECT_EQ(box.world.place({whole}).cells, 0U);
    EXPECT_EQ(box.world.place({Stencil{all, box.cells()}}).cells, 0U);
    EXPECT_EQ(box.world.hash(), hash);
    Box copy(120, 100);
    ASSERT_TRUE(copy.world.place({whole}));
    EXPECT_EQ(copy.world.read(all)->crumbs, whole.crumbs);
    EXPECT_EQ(copy.temperature({50, 78}), box.temperature({50, 78}));
}

TEST(Touches, AVineClimbsAndArtSurvivesAReaction) {
    Box box(40, 40,
            builtinsWith("[materials]\nvine = { inherits = 'wall' }\nrust = { inherits = 'wall' }\n"
                         "[[reaction]]\nbetween = ['vine', 'empty']\ninto = ['rust', "
                         "'vine']\ndirection = 'up'"));
    ASSERT_TRUE(box.place("vine", {20, 30, 1, 1}).world.stain({Rect{20, 30, 1, 1}, kBlood}));
    ASSERT_TRUE(box.settle(200));
    EXPECT_EQ(box.count("rust", {20, 1, 1, 30}), 30);
    EXPECT_EQ(box.count("rust") + box.count("vine"), 31U);
    EXPECT_EQ(colorAt(box.world, {20, 30}), kBlood);
}

TEST(Touches, GravityAndAmbientChangeInALiveWorldAndRollBack) {
    Box box(100, 300);
    box.place("water", {0, 0, 40, 30}).place("iron", {60, 290, 10, 10}, 200);
    const BodyId crate = box.add("wood", Rect{80, 0, 10, 10});
    const Snapshot start = box.run(20).world.snapshot();
    const std::uint64_t hash = box.run(10).world.hash();
    ASSERT_TRUE(box.world.setGravity(60));
    const double speed = box.body(crate).velocity.y;
    EXPECT_NEAR(box.run(10).body(crate).velocity.y, speed + 10, 1e-6);
    ASSERT_TRUE(box.world.restore(start));
    EXPECT_EQ(box.run(10).world.hash(), hash);

    ASSERT_TRUE(box.world.removeBody(crate) && box.world.setGravity(0));
    const std::vector<int> heights = box.run(1).heights("water");
    ASSERT_TRUE(box.settle(20000));
    EXPECT_EQ(box.heights("water"), heights);
    ASSERT_TRUE(box.world.setGravity(300) && box.settle(4000));
    EXPECT_EQ(box.count("water", {0, 280, 100, 20}), 1200);
    ASSERT_TRUE(box.world.setAmbient(-30));
    EXPECT_GT(box.run(300).count("ice"), 100U);
    ASSERT_TRUE(box.world.restore(start));
    EXPECT_EQ(box.run(10).world.hash(), hash);
}

TEST(Touches, RenderingGivesOpacity) {
    Box box(4, 1, builtinsWith("[materials]\nveil = { inherits = 'wall', opacity = 0.2 }"));
    box.place("wall", {0, 0, 1, 1}).place("veil", {1, 0, 1, 1});
    std::vector<Color> pixels(4);
    std::vector<std::uint8_t> opacity(4, 9);
    ASSERT_TRUE(box.world.render({-1, 0, 4, 1}, pixels, {.opacity = opacity}));
    EXPECT_THAT(opacity, testing::ElementsAre(0, 255, 51, 0));
    EXPECT_FALSE(box.world.render({0, 0, 4, 1}, pixels, {.opacity = std::span(opacity).first(3)}));
}

TEST(Touches, ThePressureInOneCellIsThatOfASurvey) {
    Box box(200, 200);
    box.place("oil", {0, 20, 150, 20})
        .place("water", {0, 40, 150, 160})
        .place("wall", {150, 0, 50, 200});
    box.place("wall", {30, 90, 120, 4})
        .place("wall", {30, 90, 4, 50})
        .place("wall", {60, 60, 30, 5});
    box.place("water", {160, 100, 30, 40})
        .place("wall", {170, 100, 20, 9})
        .place("sand", {160, 160, 20, 30})
        .run(1);
    std::vector<float> all(std::size_t{200} * 200);
    ASSERT_TRUE(box.world.readPressures({0, 0, 200, 200}, all));
    for (int index = 0; index < 200 * 200; index += 37)
        ASSERT_EQ(box.world.pressureAt({index % 200, index / 200}), all[index])
            << index % 200 << ", " << index / 200;
}

}  // namespace
}  // namespace scree::test
