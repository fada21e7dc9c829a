#include <vector>

#include <gtest/gtest.h>

#include "sandbox/play/avatar.hpp"
#include "sandbox/play/driving.hpp"
#include "sandbox/play/gesture.hpp"
#include "sandbox/play/rects.hpp"
#include "sandbox/support.hpp"

namespace scree::sandbox {
namespace {

constexpr bool kRight = true;

class SandboxTools : public testing::Test {
protected:
    Status use(Tool tool, const Path& path, bool erasing = false) {
        settings.tool = tool;
        Gesture gesture = must(Gesture::begin(document, settings, middleOf(path[0]), erasing));
        for (const Point cell : path) must(gesture.moveTo(middleOf(cell)));
        return gesture.finish(*world.def().bounds);
    }

    void run(int ticks) {
        for (int i = 0; i < ticks; ++i) document.step();
    }

    Document document{emptyWorld(), kAmpleBytes};
    World& world = document.world();
    ToolSettings settings;
};

TEST_F(SandboxTools, AFastStrokeHasNoGapsAndIsOneUndo) {
    settings.radius = 0;
    must(use(Tool::Brush, {{10, 10}, {190, 10}, {190, 100}}));
    for (int x = 10; x <= 190; ++x) ASSERT_EQ(world.materialAt({x, 10}), idOf(world, "sand")) << x;
    EXPECT_EQ(countOf(world, "sand"), 181U + 90);
    must(use(Tool::Blast, {{20, 10}, {29, 10}}, kRight));
    EXPECT_EQ(countOf(world, "sand"), 181U + 80);
    must(document.undo());
    must(document.undo());
    EXPECT_EQ(countOf(world, "sand"), 0U);
}

TEST_F(SandboxTools, AHeldBrushPours) {
    Gesture gesture = must(Gesture::begin(document, settings, {100, 20}, false));
    const std::uint64_t dab = countOf(world, "sand");
    for (int tick = 0; tick < 40; ++tick) {
        must(gesture.hold());
        document.step();
    }
    EXPECT_GT(countOf(world, "sand"), 3 * dab);
}

TEST_F(SandboxTools, FillStopsAtAThinSlantingWall) {
    settings = {.material = "wall", .radius = 0};
    must(use(Tool::Line, {{0, 40}, {40, 0}}));
    must(use(Tool::Rectangle, {{5, 5}, {9, 9}}));
    settings.material = "water";
    must(use(Tool::Fill, {{1, 1}}));
    EXPECT_EQ(world.materialAt({12, 12}), idOf(world, "water"));
    EXPECT_EQ(world.materialAt({7, 7}), idOf(world, "wall"));
    EXPECT_EQ(world.materialAt({22, 22}), kEmpty);
    EXPECT_FALSE(use(Tool::Fill, {{-5, 1}}));
    must(use(Tool::Fill, {{1, 1}}, kRight));
    EXPECT_EQ(countOf(world, "water"), 0U);
}

TEST_F(SandboxTools, CanPaintBehindWhatIsThere) {
    must(use(Tool::Rectangle, {{0, 0}, {9, 9}}));
    settings = {.material = "water", .onlyIntoEmpty = true};
    must(use(Tool::Rectangle, {{0, 0}, {19, 9}}));
    EXPECT_EQ(countOf(world, "sand"), 100U);
    EXPECT_EQ(countOf(world, "water"), 100U);
}

TEST_F(SandboxTools, HeatsAndCools) {
    must(use(Tool::Rectangle, {{0, 0}, {99, 9}}));
    must(use(Tool::Heat, {{10, 5}}));
    must(use(Tool::Cold, {{50, 5}}));
    EXPECT_NEAR(world.temperatureAt({10, 5}), 20 + settings.degrees, 0.1);
    EXPECT_NEAR(world.temperatureAt({50, 5}), 20 - settings.degrees, 0.1);
}

TEST_F(SandboxTools, SourcesPourAndDrainsSwallowUntilTheyAreRemoved) {
    must(use(Tool::Source, {{100, 100}}));
    run(30);
    EXPECT_GT(countOf(world, "sand"), 50U);
    must(use(Tool::Source, {{101, 101}}, kRight));
    EXPECT_TRUE(world.flows().empty());
    settings.flowRate = 10000;
    must(use(Tool::Drain, {{70, 116}, {130, 119}}));
    run(120);
    EXPECT_EQ(countOf(world, "sand"), 0U);
}

TEST_F(SandboxTools, ALoopIsFilledAndAStrokeIsAPlank) {
    must(use(Tool::Body, {{20, 20}, {60, 20}, {60, 60}, {20, 60}, {20, 30}}));
    must(use(Tool::Body, {{100, 20}, {140, 60}, {180, 20}}));
    EXPECT_EQ(world.bodies().size(), 2U);
    EXPECT_EQ(world.materialAt({40, 40}), idOf(world, "wood"));
    EXPECT_TRUE(world.bodyAt({140, 60}));
    EXPECT_FALSE(world.bodyAt({140, 30}));
    must(use(Tool::Body, {{40, 40}}, kRight));
    EXPECT_EQ(world.bodies().size(), 1U);
    EXPECT_FALSE(use(Tool::Body, {{0, 0}, {5000, 0}}));
}

TEST_F(SandboxTools, APinHoldsABodyAndAKnifeSplitsIt) {
    settings = {.material = "iron", .bodyShape = BodyShape::Box};
    EXPECT_FALSE(use(Tool::Joint, {{100, 22}}));
    must(use(Tool::Body, {{90, 20}, {110, 60}}));
    must(use(Tool::Joint, {{100, 22}}));
    run(40);
    EXPECT_TRUE(world.bodyAt({100, 22}));
    must(use(Tool::Cut, {{80, 35}, {120, 45}}));
    run(60);
    EXPECT_EQ(world.bodies().size(), 2U);
    EXPECT_TRUE(world.bodyAt({100, 22}));
    must(use(Tool::Joint, {{100, 22}}, kRight));
    EXPECT_TRUE(world.joints().empty());
}

TEST_F(SandboxTools, AGrabbedBodyFollowsAndFliesOnWhenLetGo) {
    must(use(Tool::Body, {{30, 110}}));
    settings.tool = Tool::Grab;
    Gesture gesture = must(Gesture::begin(document, settings, {33, 106}, false));
    const auto dragTo = [&](Vec2 to) {
        must(gesture.moveTo(to));
        must(gesture.hold());
        document.step();
    };
    for (int tick = 0; tick < 90; ++tick) dragTo({40, 40});
    EXPECT_LT(distance(*gesture.grip(), {40, 40}), 2);
    for (int tick = 0; tick < 15; ++tick) dragTo({40.0 + 4 * tick, 40});
    run(3);
    EXPECT_GT(world.bodies()[0].velocity.x, 180);
}

TEST_F(SandboxTools, ASliderRunsAsFarAsItWasDragged) {
    must(use(Tool::Body, {{30, 30}}));
    settings.joint = JointKind::Slider;
    must(use(Tool::Joint, {{30, 30}, {60, 70}}));
    run(120);
    EXPECT_NEAR(world.joints().at(0).travel, 50, 0.5);
}

TEST(SandboxDriving, TheKeysTurnACarsWheelsEitherWay) {
    World world = must(loadBuiltinScene("car"));
    for (const int way : {1, -1}) {
        for (int tick = 0; tick < 50; ++tick) {
            ASSERT_TRUE(driveWheels(world, {way, 0}));
            world.step();
        }
        EXPECT_GT(world.bodies().front().velocity.x * way, 30);
    }
}

TEST_F(SandboxTools, ABlastDigsACrater) {
    settings.material = "stone";
    must(use(Tool::Rectangle, {{0, 60}, {199, 119}}));
    must(use(Tool::Blast, {{100, 60}}));
    EXPECT_NE(world.materialAt({100, 72}), idOf(world, "stone"));
    EXPECT_EQ(world.materialAt({100, 110}), idOf(world, "stone"));
}

TEST_F(SandboxTools, TheKeysWalkTheNewestCharacter) {
    must(use(Tool::Character, {{30, 110}}));
    must(use(Tool::Character, {{60, 110}}));
    const auto hold = [&](Stick stick, int ticks) {
        for (int tick = 0; tick < ticks; ++tick) {
            steerAvatar(world, stick);
            document.step();
        }
    };
    hold({.x = 1}, 60);
    EXPECT_EQ(world.characters()[0].position.x, 30);
    EXPECT_GT(world.characters()[1].position.x, 110);
    hold({.y = -1}, 20);
    EXPECT_LT(world.characters()[1].position.y, 100);
    must(use(Tool::Character, {{30, 114}}, kRight));
    EXPECT_EQ(world.characters().size(), 1U);
}

}  // namespace
}  // namespace scree::sandbox
