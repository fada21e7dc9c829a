#include "sandbox/weather/weather_view.hpp"

#include <array>
#include <cmath>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include <imgui.h>

#include "sandbox/weather/emitter_panel.hpp"
#include "sandbox/weather/handles.hpp"
#include "sandbox/weather/map_picture.hpp"
#include "sandbox/weather/orbit.hpp"
#include "sandbox/weather/playback.hpp"

namespace scree::sandbox {
namespace {

using scene3d::Vec3;

// The most pixels in a picture: at rest, and while the whole of it must be drawn for each frame.
constexpr double kFinePixels = 960 * 600;
constexpr double kDraftPixels = 448 * 280;
/// Drafts go on for this many frames after a change, so that a pause in a drag does not stutter.
constexpr int kSettlingFrames = 8;
constexpr int kShadowTexels = 448;

constexpr double kTurnPerView = 3;  ///< Radians, for a drag as long as the view is high.
constexpr double kKeyTurn = 1.5;    ///< rad/s
constexpr double kZoomPerNotch = 1.15;

enum class MapShown : std::uint8_t { Hidden, Inset, Full };

constexpr std::array<WeatherView::Shortcut, 7> kShortcuts{{
    {"Drag, or arrows", "Orbit"},
    {"Right-drag, or Shift-drag", "Pan"},
    {"Wheel", "Zoom"},
    {"Double-click, or Home", "Reset the camera"},
    {"Drag the ring on the ground", "Slide the emitter"},
    {"Drag the emitter's circle", "Move it across the view"},
    {"Ctrl-click a slider", "Type a value"},
}};

struct Drag {
    ImGuiMouseButton button = 0;
    std::optional<Handle> handle;
    Vec2 grip;  ///< From the pointer to the handle.
};

bool isDown(ImGuiKey key) {
    return ImGui::IsKeyDown(ImGui::GetKeyIndex(key));
}

}  // namespace

struct WeatherView::State {
    explicit State(scene3d::Scene3d created)
        : playback(std::move(created)),
          scene3d(playback.scene3d()),
          floor(floorOf(scene3d.def())),
          orbit(scene3d.def().camera, floor),
          view(scene3d, scene3d.def().camera, kShadowTexels, kShadowTexels),
          edits(scene3d.def().emitters.begin(), scene3d.def().emitters.end()) {}

    void notePlayback() {
        stale = true;
        if (playback.takeWeatherMoved()) draftsLeft = kSettlingFrames;
    }

    void apply(const scene3d::Emitter& emitter) {
        const Status changed = playback.changeEmitter(chosen, emitter);
        complaint = changed ? "" : changed.error().message;
        if (changed) edited.insert(chosen);
        notePlayback();
    }

    void moveEmitter(Vec3 by) {
        if (by == Vec3{}) return;
        EmitterEdit& edit = edits[chosen];
        const Vec3 home = edit.original.def.pose.position;
        const Vec3 reach = Vec3{1, 1, 1} * orbit.homeDistance();
        Vec3& position = edit.now.def.pose.position;
        position = scene3d::Bounds{home - reach, home + reach}.nearestTo(position + by);
        apply(edit.result(floor));
    }

    void beginDrag(const Handles& handles, std::optional<Handle> under, Vec2 pointer) {
        for (ImGuiMouseButton button = 0; button <= ImGuiMouseButton_Middle; ++button) {
            if (!ImGui::IsMouseClicked(button)) continue;
            drag = Drag{button};
            if (button != ImGuiMouseButton_Left) continue;
            if (under) {
                drag = Drag{button, under, handles.placeOf(*under).value_or(pointer) - pointer};
            } else if (ImGui::IsMouseDoubleClicked(button)) {
                orbit.goHome();
            }
        }
    }

    void continueDrag(const Drag& held, const scene3d::Lens& lens, const Handles& handles,
                      Vec2 pointer) {
        const ImGuiIO& io = ImGui::GetIO();
        const Vec2 by{io.MouseDelta.x, io.MouseDelta.y};
        if (by == Vec2{}) return;
        if (held.handle) {
            moveEmitter(handles.moveTo(*held.handle, pointer + held.grip));
        } else if (held.button == ImGuiMouseButton_Left && !io.KeyShift) {
            orbit.turn(-by.x * kTurnPerView / lens.height(), by.y * kTurnPerView / lens.height());
        } else {
            orbit.shift((lens.ray(0, 0) - lens.ray(by.x, by.y)) * lens.distance());
        }
    }

    void readKeys() {
        const ImGuiIO& io = ImGui::GetIO();
        if (io.WantTextInput) return;
        const auto axis = [](ImGuiKey less, ImGuiKey more) {
            return static_cast<int>(isDown(more)) - static_cast<int>(isDown(less));
        };
        const int right = axis(ImGuiKey_LeftArrow, ImGuiKey_RightArrow);
        const int up = axis(ImGuiKey_DownArrow, ImGuiKey_UpArrow);
        const double turn = kKeyTurn * std::min(io.DeltaTime, 0.1F);
        if (right != 0 || up != 0) orbit.turn(right * turn, up * turn);
        if (isDown(ImGuiKey_Home)) orbit.goHome();
    }

    void drawChoices() {
        int shown = static_cast<int>(mapShown);
        stale |= ImGui::Combo("Depth map", &shown, "Hidden\0Inset\0Full size\0");
        mapShown = static_cast<MapShown>(shown);
        if (edits.size() == 1) return;
        int number = static_cast<int>(chosen) + 1;
        stale |= ImGui::SliderInt("Which", &number, 1, static_cast<int>(edits.size()), "Emitter %d",
                                  ImGuiSliderFlags_AlwaysClamp);
        chosen = static_cast<std::size_t>(number) - 1;
    }

    Playback playback;
    scene3d::Scene3d& scene3d;
    double floor;
    Orbit orbit;
    scene3d::Scene3dView view;
    MapPicture mapPicture;

    std::vector<EmitterEdit> edits;
    std::size_t chosen = 0;
    MapShown mapShown = MapShown::Inset;
    std::optional<Drag> drag;
    std::string complaint;         ///< Why the last edit was refused.
    std::set<std::size_t> edited;  ///< Emitters.

    bool stale = true;
    int draftsLeft = 0;  ///< The last of these frames is a fine one.
};

Result<WeatherView> WeatherView::create(scene3d::Scene3dDef def, const Execution& execution) {
    if (def.emitters.empty()) return Error{"a 3D scene needs an emitter"};
    if (!def.camera.isAimed()) return Error{"the camera is at its own target"};
    Result<scene3d::Scene3d> scene3d = scene3d::Scene3d::create(std::move(def), execution);
    if (!scene3d) return scene3d.error();
    auto state = std::make_unique<State>(*std::move(scene3d));
    if (const Status opened = state->playback.open(); !opened) return opened.error();
    return WeatherView(std::move(state));
}

WeatherView::WeatherView(std::unique_ptr<State> state) : state_(std::move(state)) {}
WeatherView::WeatherView(WeatherView&& other) noexcept = default;
WeatherView& WeatherView::operator=(WeatherView&& other) noexcept = default;
WeatherView::~WeatherView() = default;

Status WeatherView::step() {
    Status ticked = state_->playback.tick();
    state_->notePlayback();
    return ticked;
}

void WeatherView::drawPanel() {
    State& state = *state_;
    ImGui::PushItemWidth(-6 * ImGui::GetFontSize());
    state.drawChoices();
    EmitterEdit& edit = state.edits[state.chosen];
    if (const EmitterEdit before = edit; drawEmitterPanel(edit, state.orbit.homeDistance())) {
        state.apply(edit.result(state.floor));
        if (!state.complaint.empty()) edit = before;
    }
    ImGui::PopItemWidth();

    ImGui::Separator();
    if (ImGui::Button("Reset emitter")) {
        edit = EmitterEdit(edit.original);
        state.apply(edit.original);
        state.edited.erase(state.chosen);
    }
    ImGui::SameLine();
    if (ImGui::Button("Reset camera")) state.orbit.goHome();
    ImGui::TextDisabled("%zu particles, %.2f ms a step",
                        state.scene3d.scene().stats(state.scene3d.emitterId(state.chosen))->alive,
                        state.scene3d.lastStepMs());
    if (!state.complaint.empty()) ImGui::TextWrapped("%s", state.complaint.c_str());
}

void WeatherView::handleInput(float viewWidth, float viewHeight) {
    State& state = *state_;
    if (!(viewWidth >= 1 && viewHeight >= 1) || state.mapShown == MapShown::Full) return;
    const ImGuiIO& io = ImGui::GetIO();
    const Vec2 corner{ImGui::GetItemRectMin().x, ImGui::GetItemRectMin().y};
    const Vec2 pointer = Vec2{io.MousePos.x, io.MousePos.y} - corner;
    const double radius = 0.9 * ImGui::GetFontSize();
    const auto lensNow = [&] {
        return scene3d::Lens(camera(), static_cast<int>(viewWidth), static_cast<int>(viewHeight));
    };
    const auto handlesNow = [&] {
        return Handles(lensNow(), state.scene3d.poseOf(state.chosen), state.floor);
    };

    std::optional<Handle> lit;
    if (state.drag && !ImGui::IsMouseDown(state.drag->button)) state.drag.reset();
    if (state.drag) {
        lit = state.drag->handle;
        state.continueDrag(*state.drag, lensNow(), handlesNow(), pointer);
    } else if (ImGui::IsItemHovered()) {
        lit = handlesNow().at(pointer, 1.5 * radius);
        state.beginDrag(handlesNow(), lit, pointer);
    }
    if (io.MouseWheel != 0 && ImGui::IsItemHovered())
        state.orbit.zoom(std::pow(kZoomPerNotch, io.MouseWheel));
    state.readKeys();
    if (state.orbit.glide(std::min(io.DeltaTime, 0.05F))) state.draftsLeft = kSettlingFrames;

    if (lit) ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
    if (lit && !state.drag) ImGui::SetTooltip("Drag to move the emitter");
    handlesNow().draw(corner, radius, lit);
}

bool WeatherView::edited() const {
    return !state_->edited.empty();
}

bool WeatherView::needsRedraw() const {
    return state_->stale || state_->draftsLeft > 0;
}

Result<imaging::Image> WeatherView::draw(int width, int height) {
    if (width < 1 || height < 1) return Error{"a picture needs a width and a height"};
    State& state = *state_;
    state.stale = false;
    state.draftsLeft = std::max(state.draftsLeft - 1, 0);
    const bool isDraft = state.draftsLeft > 0 && state.mapShown != MapShown::Full;
    const double scale =
        std::min({1.0, std::sqrt((isDraft ? kDraftPixels : kFinePixels) / width / height),
                  1.0 * scene3d::kMaxViewSide / std::max(width, height)});
    width = std::max(static_cast<int>(std::lround(width * scale)), 1);
    height = std::max(static_cast<int>(std::lround(height * scale)), 1);
    if (state.mapShown == MapShown::Full)
        return state.mapPicture.drawFull(state.scene3d, state.chosen, width, height);

    state.view.aim(camera(), width, height,
                   isDraft ? scene3d::Finish::Draft : scene3d::Finish::Fine);
    Result<imaging::Image> image = state.view.draw(state.scene3d, state.playback.marks());
    if (!image || state.mapShown == MapShown::Hidden) return image;
    if (const Status added = state.mapPicture.addInset(state.scene3d, state.chosen, *image); !added)
        return added.error();
    return image;
}

std::span<const WeatherView::Shortcut> WeatherView::shortcuts() {
    return kShortcuts;
}

const scene3d::Scene3d& WeatherView::scene3d() const {
    return state_->scene3d;
}

const scene3d::Camera& WeatherView::camera() const {
    return state_->orbit.camera();
}

}  // namespace scree::sandbox
