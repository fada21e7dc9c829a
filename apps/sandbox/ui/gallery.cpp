#include "sandbox/ui/gallery.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include <scree/files.hpp>

#include "imaging/view.hpp"
#include "sandbox/play/scene_files.hpp"
#include "sandbox/ui/palette.hpp"
#include "sandbox/weather/weather_view.hpp"
#include "scene3d/scene3d_files.hpp"

namespace scree::sandbox {
namespace {

constexpr int kTicksPlayed = 240;
constexpr int kWeatherTicksPlayed = 30;
constexpr Point kWeatherSize{400, 225};
constexpr float kShape = 9.0F / 16;

// A scene that fails has no picture, and its error shows when it is opened.

/// The start of a new cave, without touching the user's own.
Result<World> sampleCave() {
    constexpr int kSide = 64;
    constexpr Rect kSample{-5 * kSide, -3 * kSide, 10 * kSide, 6 * kSide};
    const Generator cave = caveGenerator();
    Result<World> world = World::create({.bounds = kSample}, builtinMaterials(), {1});
    for (int y = kSample.y; world && y < kSample.y + kSample.height; y += kSide) {
        for (int x = kSample.x; x < kSample.x + kSample.width; x += kSide) {
            Stencil chunk{{x, y, kSide, kSide}, std::vector<MaterialId>(kSide * kSide)};
            cave.fill(1, chunk);
            for (MaterialId& entry : chunk.materials)
                entry = *world->findMaterial(cave.palette[entry]);
            if (const Status placed = world->place({std::move(chunk)}); !placed)
                return placed.error();
        }
    }
    return world;
}

imaging::Image paintWorld(const std::string& name, const std::atomic<bool>& stopping) {
    Result<World> world =
        name == kCaveScene ? sampleCave() : SceneFiles(name, {}, {.execution = {1}}).load();
    if (!world) return {};
    for (int tick = 0; tick < kTicksPlayed && !stopping; ++tick) world->step();
    const Rect all = world->def().bounds.value_or(Rect{-240, -135, 480, 270});
    Result<imaging::Picture> picture = imaging::takePicture(*world, all, imaging::views()[0], 1);
    return picture ? std::move(picture->image) : imaging::Image{};
}

imaging::Image paintWeather(const std::string& name) {
    Result<scene3d::Scene3dDef> def = scene3d::loadBuiltinScene3d(name);
    if (!def) return {};
    Result<WeatherView> view = WeatherView::create(*std::move(def), {1});
    for (int tick = 0; tick < kWeatherTicksPlayed; ++tick) {
        if (!view || !view->step()) return {};
    }
    Result<imaging::Image> image = view->draw(kWeatherSize.x, kWeatherSize.y);
    return image ? *std::move(image) : imaging::Image{};
}

}  // namespace

Gallery::Gallery() {
    for (const SceneInfo& scene : builtinScenes())
        cards_.push_back({scene.name, scene.description});
    cards_.insert(cards_.begin() + 1, {kBlankScene, "An empty world, for you to fill"});
    cards_.insert(cards_.begin() + 2, {kCaveScene, "Endless, and still there next time"});
    for (const std::string& name : scene3d::builtinScene3dNames()) {
        const Result<scene3d::Scene3dDef> def = scene3d::loadBuiltinScene3d(name);
        cards_.push_back({name, def ? def->description : def.error().message, false});
    }
    painter_ = std::thread([this] {
        for (Card& card : cards_) {
            if (stopping_) return;
            card.image = card.flat ? paintWorld(card.name, stopping_) : paintWeather(card.name);
            ++painted_;
        }
    });
}

Gallery::~Gallery() {
    stopping_ = true;
    painter_.join();
}

bool Gallery::drawCard(const Card& card, float width) {
    const float inset = px(6);
    const ImVec2 frame{width - 2 * inset, std::floor((width - 2 * inset) * kShape)};
    const Pad button = pad(card.name.c_str(), {width, frame.y + px(82)});
    if (!ImGui::IsItemVisible()) return false;
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const Area area{button.area.corner + ImVec2{inset, inset}, frame};
    list.AddRectFilled(area.corner, area.end(), packed(imaging::skyAt(60)));
    if (card.texture.handle() != nullptr) {
        const ImVec2 size{static_cast<float>(card.texture.size().x),
                          static_cast<float>(card.texture.size().y)};
        const ImVec2 half = size * (std::min(frame.x / size.x, frame.y / size.y) / 2);
        list.AddImage(card.texture.handle(), area.middle() - half, area.middle() + half);
    }
    list.AddRect(area.corner, area.end(), packed(kBorder));

    const ImVec2 text{area.corner.x, area.end().y + px(6)};
    drawText(text, displayName(card.name), kInk, Font::Bold);
    const ImVec4 clip{text.x, text.y, area.end().x, button.area.end().y};
    list.AddText(fontOf(Font::Small), fontOf(Font::Small)->FontSize, text + ImVec2{0, px(20)},
                 packed(kDimInk), card.description.c_str(), nullptr, frame.x, &clip);
    return button.clicked;
}

Gallery::Outcome Gallery::draw(Window& window) {
    for (; uploaded_ < painted_; ++uploaded_) {
        Card& card = cards_[uploaded_];
        if (!card.image.pixels.empty() && card.texture.update(window, card.image)) {
            card.texture.setSmooth(true);
        }
    }
    Outcome outcome{beginDialog("Scenes", {px(1320), px(900)})};
    ImGui::SameLine(px(120));
    const int was = shelf_;
    segments("shelf", std::array{"2D worlds", "3D weather"}, shelf_, px(220));

    ImGui::SetCursorPosX(ImGui::GetCursorPosX() - px(6));
    ImGui::BeginChild("cards", {ImGui::GetContentRegionAvail().x + px(10), 0});
    if (shelf_ != was) ImGui::SetScrollY(0);
    const float room = ImGui::GetWindowWidth() - ImGui::GetStyle().ScrollbarSize - px(4);
    const int columns = std::max(1, static_cast<int>(room / px(shelf_ == 0 ? 200 : 320)));
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, 0});
    int count = 0;
    for (const Card& card : cards_) {
        if (card.flat != (shelf_ == 0)) continue;
        if (count++ % columns != 0) ImGui::SameLine();
        if (drawCard(card, std::floor(room / static_cast<float>(columns))))
            outcome.chosen = card.name;
    }
    ImGui::PopStyleVar();
    ImGui::EndChild();
    endDialog();
    return outcome;
}

}  // namespace scree::sandbox
