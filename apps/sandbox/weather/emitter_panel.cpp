#include "sandbox/weather/emitter_panel.hpp"

#include <algorithm>
#include <string>

#include <imgui.h>

namespace scree::sandbox {
namespace {

using occlusion::Response;

/// The rate's slider ends where this many would be alive, unless the scene begins near there.
constexpr double kCrowd = 150'000;
constexpr int kCoarsestMap = 32;
constexpr int kFinestMap = 1024;

void explain(const char* text) {
    if (!ImGui::IsItemHovered() || ImGui::IsItemActive()) return;
    ImGui::BeginTooltip();
    ImGui::PushTextWrapPos(20 * ImGui::GetFontSize());
    ImGui::TextUnformatted(text);
    ImGui::PopTextWrapPos();
    ImGui::EndTooltip();
}

bool slider(const char* label, double& value, double low, double high, const char* format,
            ImGuiSliderFlags flags = 0) {
    return ImGui::SliderScalar(label, ImGuiDataType_Double, &value, &low, &high, format,
                               flags | ImGuiSliderFlags_AlwaysClamp);
}

/// `names` are in the order of the enum, each ended by a zero.
template <class Enum>
bool choice(const char* label, Enum& value, const char* names) {
    int index = static_cast<int>(value);
    if (!ImGui::Combo(label, &index, names)) return false;
    value = static_cast<Enum>(index);
    return true;
}

bool section(const char* title) {
    return ImGui::CollapsingHeader(title, ImGuiTreeNodeFlags_DefaultOpen);
}

bool drawPose(EmitterEdit& edit, double reach) {
    scene3d::Vec3& place = edit.now.def.pose.position;
    const scene3d::Vec3 home = edit.original.def.pose.position;
    const auto axis = [reach](const char* label, double& value, double middle) {
        return slider(label, value, middle - reach, middle + reach,
                      reach < 1 ? "%.3g m" : "%.2f m");
    };
    bool moved = axis("X", place.x, home.x);
    moved |= axis("Height", place.y, home.y);
    moved |= axis("Z", place.z, home.z);
    bool turned = slider("Tilt", edit.tilt, 0, 180, "%.0f°");
    explain("From straight down.");
    turned |= slider("Heading", edit.heading, -180, 180, "%.0f°");
    explain("The way that it is tilted.");
    if (turned) edit.aim();
    return moved || turned;
}

bool drawFlight(EmitterEdit& edit, double reach) {
    occlusion::EmitterDef& def = edit.now.def;
    const occlusion::EmitterDef& start = edit.original.def;
    const double mostRate = std::max(2 * start.rate, kCrowd / std::max(start.lifetime, 1.0));
    bool changed = slider("Rate", def.rate, 0, std::max(mostRate, 1.0), "%.0f /s");
    const double pace = std::max({start.speed, length(start.wind), reach / 4});
    const char* format = pace < 1 ? "%.3g m/s" : "%.1f m/s";
    changed |= slider("Speed", def.speed, 0, 2 * pace, format);
    changed |= slider("Wind X", def.wind.x, -pace, pace, format);
    changed |= slider("Wind Z", def.wind.z, -pace, pace, format);
    return changed;
}

bool drawResponse(scene3d::Emitter& emitter) {
    occlusion::EmitterDef& def = emitter.def;
    bool changed = choice("Look", emitter.look, "Rain\0Snow\0Hail\0Sparks\0Spray\0");
    changed |= choice("Response", def.response, "Cull\0Stick\0Bounce\0Slide\0Scatter\0Splash\0");
    if (def.response == Response::Bounce || def.response == Response::Scatter)
        changed |= slider("Restitution", def.restitution, 0, 1, "%.2f");
    if (def.response == Response::Bounce || def.response == Response::Slide)
        changed |= slider("Friction", def.friction, 0, 1, "%.2f");
    return changed;
}

bool drawMap(EmitterEdit& edit) {
    occlusion::MapDef& map = edit.now.def.map;
    bool changed = choice("Mode", map.mode, "Occlude\0Collide\0");
    explain(
        "Occlude shelters all that is behind the first surface. Collide keeps several "
        "surfaces, with free space between.");
    if (ImGui::BeginCombo("Resolution", std::to_string(map.resolution).c_str())) {
        for (int texels = kCoarsestMap; texels <= kFinestMap; texels *= 2) {
            if (!ImGui::Selectable(std::to_string(texels).c_str(), texels == map.resolution))
                continue;
            map.resolution = texels;
            changed = true;
        }
        ImGui::EndCombo();
    }
    changed |= ImGui::Checkbox("Face the fall", &edit.mapFacesFall);
    explain(
        "Turns the map the way that the particles come down, so that wind and tilt move the "
        "sheltered patches.");
    return changed;
}

}  // namespace

bool drawEmitterPanel(EmitterEdit& edit, double reach) {
    bool changed = false;
    if (section("Emitter")) changed |= drawPose(edit, reach);
    if (section("Particles")) {
        changed |= drawFlight(edit, reach);
        changed |= drawResponse(edit.now);
    }
    if (section("Map")) changed |= drawMap(edit);
    return changed;
}

}  // namespace scree::sandbox
