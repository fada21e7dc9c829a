// The sandbox's 3D mode, driven through an ImGui context that has no window.
#include "sandbox/weather/weather_view.hpp"

#include <stdexcept>
#include <string>

#include <gtest/gtest.h>
#include <imgui.h>
#include <imgui_internal.h>

#include "scene3d/scene3d_reader.hpp"
#include "scene3d/view/lens.hpp"

namespace scree::sandbox {
namespace {

using scene3d::Vec3;

constexpr int kWidth = 160;
constexpr int kHeight = 120;
constexpr int kViewSide = 600;  ///< The view is a square, with the panel to its right.

constexpr const char* kRainOnARoof = R"(
    camera = { position = [0, 8, 16], target = [0, 2, 0], fov = 0.8 }
    [[mesh]]
    box = [-50, -1, -50, 50, 0, 50]
    color = "#808080"
    [[mesh]]
    box = [-1, 3, -1, 1, 3.2, 1]
    [[emitter]]
    position = [0, 6, 0]
    size = [6, 6]
    rate = 600
    speed = 8
    lifetime = 2
    map = { size = 16, resolution = 64 }
)";

WeatherView open(const std::string& text) {
    return orThrow(
        WeatherView::create(scene3d::readScene3d(parseDocument(text, "s.toml"), {}), {}));
}

class Weather : public testing::Test {
protected:
    Weather() {
        ImGui::CreateContext();
        ImGuiIO& io = ImGui::GetIO();
        io.IniFilename = nullptr;
        io.DisplaySize = {900, 700};
        io.KeyMap[ImGuiKey_LeftArrow] = 1;
        io.Fonts->Build();
        frames(2);
    }
    ~Weather() override { ImGui::DestroyContext(); }

    void frames(int count) {
        for (; count > 0; --count) {
            ImGui::NewFrame();
            beginWindow("view", 0, kViewSide);
            ImGui::SetCursorPos({0, 0});
            ImGui::InvisibleButton("picture", {kViewSide, kViewSide});
            view.handleInput(kViewSide, kViewSide);
            ImGui::End();
            beginWindow("panel", kViewSide, 17 * ImGui::GetFontSize());
            view.drawPanel();
            ImGui::End();
            ImGui::EndFrame();
        }
    }

    static void beginWindow(const char* name, float left, float width) {
        ImGui::SetNextWindowPos({left, 0});
        ImGui::SetNextWindowSize({width, 700});
        ImGui::Begin(name, nullptr, ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove);
    }

    void drag(ImVec2 from, ImVec2 to, ImGuiMouseButton button = ImGuiMouseButton_Left) {
        ImGuiIO& io = ImGui::GetIO();
        io.MousePos = from;
        frames(1);
        io.MouseDown[button] = true;
        frames(1);
        io.MousePos = to;
        frames(1);
        io.MouseDown[button] = false;
        frames(40);
    }

    /// Feels down the panel for a widget, and clicks `inset` pixels from the panel's left.
    void click(const char* label, float inset = 20) {
        const ImGuiID id = ImGui::FindWindowByName("panel")->GetID(label);
        for (int y = 0; y < 700; y += 8) {
            const ImVec2 place{kViewSide + inset, static_cast<float>(y)};
            ImGui::GetIO().MousePos = place;
            frames(1);
            if (ImGui::GetCurrentContext()->HoveredId != id) continue;
            drag(place, place);
            return;
        }
        throw std::runtime_error(std::string("the panel has no ") + label);
    }

    void choose(const char* label, int item) {
        click(label);
        const ImVec2 top = ImGui::FindWindowByName("##Combo_00")->DC.CursorStartPos;
        const float down = static_cast<float>(item) * ImGui::GetTextLineHeightWithSpacing();
        const ImVec2 place{top.x + 9, top.y + down + 4};
        drag(place, place);
    }

    ImVec2 placeOf(Vec3 point, int width = kViewSide, int height = kViewSide) const {
        const scene3d::Lens lens(view.camera(), width, height);
        const scene3d::Spot spot = lens.project(lens.toView(point));
        return {static_cast<float>(spot.x), static_cast<float>(spot.y)};
    }

    /// Draws until there is nothing new to draw.
    imaging::Image settle(int width = kWidth, int height = kHeight) {
        imaging::Image image = orThrow(view.draw(width, height));
        for (int frame = 0; frame < 20 && view.needsRedraw(); ++frame)
            image = orThrow(view.draw(width, height));
        EXPECT_FALSE(view.needsRedraw());
        return image;
    }

    int brightnessAt(Vec3 point) {
        const ImVec2 place = placeOf(point, kWidth, kHeight);
        return settle().at(static_cast<int>(place.x), static_cast<int>(place.y)).g;
    }

    void run(int ticks) {
        for (; ticks > 0; --ticks) ASSERT_TRUE(view.step());
    }

    const occlusion::EmitterDef& emitter() const { return view.scene3d().def().emitters[0].def; }
    std::size_t alive() const {
        return orThrow(view.scene3d().scene().stats(view.scene3d().emitterId(0))).alive;
    }
    double distance() const { return length(view.camera().position - view.camera().target); }

    WeatherView view = open(kRainOnARoof);
};

TEST_F(Weather, TheCameraOrbitsPansZoomsAndComesHomeToTheSamePicture) {
    const scene3d::Camera home = view.camera();
    const double homeDistance = distance();
    const imaging::Image before = settle();

    drag({50, 50}, {200, 50});
    EXPECT_LT(view.camera().position.x, -5);
    EXPECT_NEAR(distance(), homeDistance, 1e-9);
    EXPECT_TRUE(view.needsRedraw());
    EXPECT_TRUE(settle().pixels != before.pixels);

    drag({50, 550}, {50, 10});
    EXPECT_GT(view.camera().position.y, 0) << "it went under the ground";

    const ImVec2 was = placeOf(home.target);
    drag({50, 50}, {110, 80}, ImGuiMouseButton_Right);
    EXPECT_NEAR(placeOf(home.target).x, was.x + 60, 0.5);
    EXPECT_NEAR(placeOf(home.target).y, was.y + 30, 0.5);

    ImGui::GetIO().MouseWheel = 1000;
    frames(60);
    EXPECT_NEAR(distance(), homeDistance / 10, 1e-9);

    click("Reset camera", 150);
    EXPECT_LT(length(view.camera().position - home.position), 1e-9);
    EXPECT_TRUE(settle().pixels == before.pixels);
}

TEST_F(Weather, PicturesAreSmallOnlyWhileTheCameraMoves) {
    ImGui::GetIO().KeysDown[1] = true;
    frames(3);
    EXPECT_LT(view.camera().position.x, 0);
    const imaging::Image draft = orThrow(view.draw(800, 200));
    EXPECT_LT(draft.width, 800);
    EXPECT_NEAR(draft.width, 4 * draft.height, 4);
    EXPECT_EQ(settle(800, 200).width, 800);
    EXPECT_EQ(settle(1, 1).pixels.size(), 1U);
    EXPECT_FALSE(view.draw(0, 10));
}

TEST_F(Weather, HandlesMoveTheEmitterAndLeaveTheCamera) {
    const scene3d::Camera home = view.camera();
    drag(placeOf({0, 0, 0}), placeOf({3, 0, 2}));
    EXPECT_LT(length(emitter().pose.position - Vec3{3, 6, 2}), 0.1);

    const ImVec2 to{200, 150};
    drag(placeOf(emitter().pose.position), to);
    EXPECT_NEAR(placeOf(emitter().pose.position).x, to.x, 1.5);
    EXPECT_NEAR(placeOf(emitter().pose.position).y, to.y, 1.5);
    EXPECT_EQ(view.camera(), home);

    click("Reset emitter");
    EXPECT_EQ(view.scene3d().poseOf(0).position, (Vec3{0, 6, 0}));
}

TEST_F(Weather, WindMovesTheDryPatchEvenWhilePaused) {
    const Vec3 under{-0.5, 0, 0.5};
    const Vec3 downwind{2.2, 0, 0.5};
    const int dry = brightnessAt(under);
    const int wet = brightnessAt(downwind);
    click("Wind X", 130);
    EXPECT_GT(emitter().wind.x, 6);
    EXPECT_TRUE(view.needsRedraw());
    EXPECT_LT(brightnessAt(under), dry - 15);
    EXPECT_GT(brightnessAt(downwind), wet + 15);
}

TEST_F(Weather, ThePanelChangesWhatParticlesDo) {
    run(90);
    const std::size_t culled = alive();
    choose("Response", static_cast<int>(occlusion::Response::Bounce));
    click("Restitution", 130);
    click("Friction", 70);
    choose("Mode", 1);
    click("Tilt", 20);
    EXPECT_GT(emitter().restitution, 0.9);
    EXPECT_NEAR(emitter().friction, 0.5, 0.1);
    EXPECT_EQ(emitter().map.mode, occlusion::Mode::Collide);
    EXPECT_GT(emitter().pose.direction.x, 0.05);
    run(90);
    EXPECT_GT(alive(), 2 * culled);

    click("Rate", 9);
    run(125);
    EXPECT_EQ(alive(), 0U);
}

TEST_F(Weather, AValueCanBeTyped) {
    ImGuiIO& io = ImGui::GetIO();
    io.KeyCtrl = true;
    click("Height");
    io.KeyCtrl = false;
    io.AddInputCharactersUTF8("7.5");
    frames(2);
    drag({50, 50}, {50, 50});
    EXPECT_EQ(emitter().pose.position.y, 7.5);
}

TEST_F(Weather, TheMapShowsAsAnInsetOrFullSize) {
    const auto isRoof = [](Color color) { return color.r > 240 && color.b < 210; };
    const Point middleOfInset{kWidth - 20, 20};
    EXPECT_TRUE(isRoof(settle().at(middleOfInset.x, middleOfInset.y)));
    choose("Depth map", 0);
    EXPECT_TRUE(view.needsRedraw());
    EXPECT_FALSE(isRoof(settle().at(middleOfInset.x, middleOfInset.y)));
    EXPECT_FALSE(isRoof(settle().at(kWidth / 2, 56)));
    choose("Depth map", 2);
    EXPECT_TRUE(isRoof(settle().at(kWidth / 2, 56)));
}

TEST_F(Weather, ALongPrewarmIsSpreadOverTheFirstSteps) {
    view = open(std::string("scene.prewarm = 160\n") + kRainOnARoof);
    const double opened = view.scene3d().time();
    EXPECT_GT(opened, 2);
    EXPECT_LT(opened, 160);
    run(30);
    const double warm = view.scene3d().time();
    EXPECT_GE(warm, 160);
    run(1);
    EXPECT_NEAR(view.scene3d().time() - warm, 1.0 / 60, 1e-9);
}

}  // namespace
}  // namespace scree::sandbox
