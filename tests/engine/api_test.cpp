// Edits, flows, drawing, and calls that must be refused.
#include <cmath>
#include <set>

#include <gmock/gmock.h>

#include "engine/worlds.hpp"

namespace scree::test {
namespace {

using ::testing::HasSubstr;

TEST(Edits, AreClippedAndApplyAtTheirTickInOrder) {
    Box box(10, 10);
    ASSERT_TRUE(box.world.place({Rect{-5, -5, 100, 7}, box.id("wall"), {}, 5}));
    ASSERT_TRUE(box.world.place({Disc{0, 0, 1}, box.id("iron"), {}, 5}));
    EXPECT_EQ(box.run(4).count("wall"), 0U);
    EXPECT_FALSE(box.world.atRest());
    EXPECT_EQ(box.run(1).count("wall"), 17U);
    EXPECT_EQ(box.count("iron"), 3U);
}

TEST(Edits, ALargeDiscHasTheAreaOfACircle) {
    Box box(WorldDef{});
    ASSERT_TRUE(box.world.place({Disc{-7, 13, 500}, box.id("stone")}));
    EXPECT_NEAR(static_cast<double>(box.count("stone")), 785398, 100);
}

TEST(Flows, ASourceKeepsItsRateAndStopsAtItsTotal) {
    Box box(300, 300);
    ASSERT_TRUE(box.world.addSource({{0, 0, 300, 2}, box.id("water"), 100, 250, 10}));
    EXPECT_EQ(box.run(10).count("water"), 0U);
    EXPECT_EQ(box.run(60).count("water"), 100U);
    ASSERT_TRUE(box.settle(2000));
    EXPECT_EQ(box.count("water"), 250U);
}

TEST(Flows, ABlockedSourceRestsAndStartsAgainWhenThereIsRoom) {
    Box box(1, 10);
    const Result<FlowId> source = box.world.addSource({{0, 0, 1, 1}, box.id("sand"), 60});
    ASSERT_TRUE(box.settle(200));
    EXPECT_EQ(box.count("sand"), 10U);
    EXPECT_EQ(box.place("empty", {0, 7, 1, 3}).run(100).count("sand"), 10U);
    EXPECT_TRUE(box.world.removeFlow(*source));
    EXPECT_FALSE(box.world.removeFlow(*source));
    EXPECT_EQ(box.place("empty", {0, 7, 1, 3}).run(100).count("sand"), 7U);
}

TEST(Flows, ADrainTakesWhatItIsToldToAndLeavesSolids) {
    Box box(4, 200);
    box.place("water", {0, 0, 4, 5}).place("wall", {0, 199, 1, 1}).place("sand", {3, 199, 1, 1});
    ASSERT_TRUE(box.world.addDrain({{0, 198, 4, 2}, box.id("water"), 600}));
    ASSERT_TRUE(box.settle(500));
    EXPECT_EQ(box.count("water"), 0U);
    EXPECT_EQ(box.count("sand"), 1U);
    ASSERT_TRUE(box.world.addDrain({.rect = {0, 198, 4, 2}}));
    ASSERT_TRUE(box.settle(500));
    EXPECT_EQ(box.count("sand"), 0U);
    EXPECT_EQ(box.count("wall"), 1U);
}

std::vector<Color> pixels(const World& world, Rect rect) {
    std::vector<Color> colors(static_cast<std::size_t>(rect.width) * rect.height);
    EXPECT_TRUE(world.render(rect, colors));
    return colors;
}

TEST(Drawing, AGrainKeepsItsShadeAsItFalls) {
    Box box(40, 200);
    const std::vector<Color> before = pixels(box.place("sand", {0, 0, 40, 3}).world, {0, 1, 40, 2});
    ASSERT_TRUE(box.settle(200));
    EXPECT_EQ(pixels(box.world, {0, 198, 40, 2}), before);
    std::set<int> reds;
    for (const Color color : before) reds.insert(color.r);
    EXPECT_GE(reds.size(), 6U);
}

TEST(Drawing, ASolidKeepsItsArtUntilItIsReplaced) {
    Box box(2, 1);
    const Color art{1, 2, 3};
    ASSERT_TRUE(
        box.world.place({Stencil{{0, 0, 2, 1}, {box.id("stone"), box.id("sand")}, {art, art}}}));
    EXPECT_THAT(pixels(box.run(5).world, {-1, 0, 3, 1}),
                ::testing::ElementsAre(Color{0, 0, 0, 0}, art, ::testing::Ne(art)));
    EXPECT_NE(pixels(box.place("stone", {0, 0, 1, 1}).world, {0, 0, 1, 1})[0], art);
}

TEST(Drawing, HotThingsGlowAndWaterIsTranslucent) {
    Box box(3, 1);
    box.place("iron", {0, 0, 1, 1}).place("iron", {1, 0, 1, 1}, 1100).place("water", {2, 0, 1, 1});
    std::array<Color, 3> colors{};
    std::array<std::uint8_t, 3> glow{};
    ASSERT_TRUE(box.world.render({0, 0, 3, 1}, colors, {glow}));
    EXPECT_THAT(glow, ::testing::ElementsAre(0, ::testing::Gt(100), 0));
    EXPECT_GT(colors[1].r, colors[1].b + 100);
    EXPECT_LT(colors[2].a, 255);
}

TEST(BadCalls, AreRefusedAndChangeNothing) {
    Box box(WorldDef{});
    World& world = box.world;
    const std::uint64_t before = world.hash();
    const MaterialId sand = box.id("sand");
    EXPECT_FALSE(world.place({Rect{0, 0, 1, 1}, 9999}));
    EXPECT_FALSE(world.place({Rect{0, 0, -1, 1}, sand}));
    EXPECT_FALSE(world.place({Rect{INT32_MAX, 0, 5, 5}, sand}));
    EXPECT_FALSE(world.place({Rect{0, 0, kMaxSide, kMaxSide}, sand}));
    EXPECT_FALSE(world.place({Rect{0, 0, 10000, 10000}, sand, 500}));
    EXPECT_FALSE(world.place({Disc{0, 0, INT32_MAX}, sand}));
    EXPECT_FALSE(world.place({Rect{0, 0, 1, 1}, sand, NAN}));
    EXPECT_FALSE(world.place({Stencil{{0, 0, 2, 2}, {sand}}}));
    EXPECT_FALSE(world.place({Stencil{{0, 0, 2, 1}, {sand, 9999}}}));
    EXPECT_FALSE(world.addSource({{0, 0, 1, 1}, kEmpty}));
    EXPECT_FALSE(world.addSource({{0, 0, 1, 1}, sand, NAN}));
    EXPECT_FALSE(world.addDrain({{0, 0, 4096, 4096}}));
    std::array<MaterialId, 3> tooShort{};
    EXPECT_FALSE(world.readMaterials({0, 0, 2, 2}, tooShort));
    EXPECT_THAT(world.findMaterial("snad").error().message, HasSubstr("did you mean 'sand'"));
    EXPECT_EQ(world.hash(), before);
}

TEST(BadCalls, AnErrorStaysOneLineWhateverNameItQuotes) {
    const auto escaped = HasSubstr("a\\x0ab'");
    const World world = *World::create({}, builtins());
    EXPECT_THAT(world.findMaterial("a\nb").error().message, escaped);
    EXPECT_THAT(World::create({}, {}, {.isa = "a\nb"}).error().message, escaped);
    EXPECT_THAT(World::create({}, {.materials = {{.name = "a\nb"}}}).error().message, escaped);
    for (const char* name : {"a\nb", "tag:a\nb"}) {
        const Result<World> refused = World::create({}, {.reactions = {{name, name}}});
        EXPECT_THAT(refused.error().message, escaped);
        EXPECT_EQ(refused.error().message.find('\n'), std::string::npos);
    }
}

TEST(BadCalls, CreationNamesTheCause) {
    const auto message = [](const WorldDef& def, MaterialSet set = {},
                            const Execution& execution = {}) {
        return World::create(def, std::move(set), execution).error().message;
    };
    EXPECT_THAT(message({.bounds = Rect{0, 0, 0, 5}}), HasSubstr("width"));
    EXPECT_THAT(message({.gravity = -1}), HasSubstr("gravity"));
    EXPECT_THAT(message({}, {}, {.isa = "mmx"}), HasSubstr("scalar"));
    EXPECT_THAT(message({}, {{{.name = "a"}, {.name = "a"}}}), HasSubstr("twice"));
    EXPECT_THAT(message({}, {{{.name = "a", .decay = Decay{.into = "b"}}}}),
                HasSubstr("decay.into"));
}

}  // namespace
}  // namespace scree::test
