#include <algorithm>
#include <array>
#include <cmath>

#include "sandbox/ui/palette.hpp"
#include "sandbox/ui/panels.hpp"

namespace scree::sandbox {
namespace {

constexpr std::array kBodyShapes{"Draw", "Box", "Ball", "Loosen"};
constexpr std::array kJointKinds{"Hinge", "Weld", "Rope", "Slider", "Wheel", "Spring"};
constexpr ImGuiSliderFlags kWideRange = ImGuiSliderFlags_Logarithmic | ImGuiSliderFlags_AlwaysClamp;

void drawSize(ToolSettings& settings) {
    fieldName("Size");
    int across = 2 * settings.radius + 1;
    if (ImGui::SliderInt("##size", &across, 1, 2 * kMaxBrushRadius + 1,
                         across == 1 ? "%d cell" : "%d cells", kWideRange)) {
        settings.radius = across / 2;
    }
    tooltip("Brush size", "[  ]  or Ctrl+wheel");
}

void drawBodyOptions(ToolSettings& settings, const World& world) {
    segments("shape", kBodyShapes, settings.bodyShape, ImGui::GetContentRegionAvail().x);
    const MaterialId material = bodyMaterialOf(world, settings);
    if (settings.bodyShape == BodyShape::Loosen) {
        label("Draw round some ground to set it free.", kDimInk, Font::Small);
    } else if (material != kEmpty) {
        fieldName("Made of");
        const MaterialDef& def = world.materials().materials[material - 1];
        const ImVec2 at = ImGui::GetCursorScreenPos();
        drawSwatch(at + ImVec2{0, px(4)}, px(18), def);
        drawText(at + ImVec2{px(26), px(5)}, displayName(def.name), kInk);
        ImGui::Dummy({px(150), ImGui::GetFrameHeight()});
        tooltip("Pick a solid below to change it");
    }
}

void drawJointOptions(ToolSettings& settings) {
    fieldName("Kind");
    int kind = static_cast<int>(settings.joint);
    if (ImGui::Combo("##kind", &kind, kJointKinds.data(), kJointKinds.size()))
        settings.joint = static_cast<JointKind>(kind);
    if (!hasMotor(settings.joint)) return;
    fieldName("Motor");
    const char* speed = settings.joint == JointKind::Slider ? "%d0 cells/s" : "%d rad/s";
    ImGui::SliderInt("##motor", &settings.motorSpeed, -10, 10,
                     settings.motorSpeed == 0 ? "off" : speed, ImGuiSliderFlags_AlwaysClamp);
}

void drawFields(ToolSettings& settings, const World& world) {
    switch (settings.tool) {
        case Tool::Brush:
        case Tool::Line:
            drawSize(settings);
            [[fallthrough]];
        case Tool::Rectangle:
            ImGui::SetCursorPosY(ImGui::GetCursorPosY() + px(3));
            ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {px(1), px(1)});
            ImGui::Checkbox("Only into empty space", &settings.onlyIntoEmpty);
            ImGui::PopStyleVar();
            break;
        case Tool::Heat:
        case Tool::Cold:
            drawSize(settings);
            fieldName("Power");
            ImGui::SliderInt("##power", &settings.degrees, 1, 200, "%d °C a tick", kWideRange);
            break;
        case Tool::Source:
        case Tool::Drain:
            drawSize(settings);
            fieldName("Rate");
            ImGui::SliderInt("##rate", &settings.flowRate, 1, 10000, "%d cells/s", kWideRange);
            break;
        case Tool::Body:
            drawBodyOptions(settings, world);
            break;
        case Tool::Joint:
            drawJointOptions(settings);
            break;
        case Tool::Blast:
            fieldName("Radius");
            ImGui::SliderInt("##blast", &settings.blastRadius, kMinBlastRadius, kMaxToolBlastRadius,
                             "%d cells", kWideRange);
            break;
        default:
            break;
    }
}

}  // namespace

void drawToolRail(ToolSettings& settings, Area area) {
    const auto startsGroup = [](Tool tool) { return tool == Tool::Heat || tool == Tool::Body; };
    beginPanel("rail", area, {px(4), px(5)}, ImGuiWindowFlags_NoScrollbar);
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, 0});
    const float gap = px(9);
    const float share = (area.size.y - px(10) - 2 * gap) / static_cast<float>(tools().size());
    const ImVec2 size{area.size.x - px(9), std::floor(std::min(share, px(48)))};
    const bool named = size.y >= px(38);
    for (const ToolInfo& info : tools()) {
        if (startsGroup(info.tool)) {
            const ImVec2 at = ImGui::GetCursorScreenPos() + ImVec2{px(8), px(4)};
            ImGui::GetWindowDrawList()->AddRectFilled(at, at + ImVec2{size.x - px(16), 1},
                                                      packed(kBorder));
            ImGui::Dummy({size.x, gap});
        }
        const Pad button = pad(info.name, size, settings.tool == info.tool);
        const ImVec2 middle = button.area.middle();
        drawIcon(middle - ImVec2{0, named ? px(8) : 0}, info.icon, button.ink);
        const char* name = info.tool == Tool::Rectangle ? "Rect" : info.name;
        if (named) drawText(middle + ImVec2{0, px(3)}, name, button.ink, Font::Small, {0.5F, 0});
        tooltip(info.name, info.key);
        if (button.clicked) settings.tool = info.tool;
    }
    ImGui::PopStyleVar();
    ImGui::End();
}

void drawToolOptions(ToolSettings& settings, const World& world) {
    const ToolInfo& info = infoOf(settings.tool);
    const float top = ImGui::GetCursorPosY();
    label(info.name, kInk, Font::Bold);
    ImGui::SetCursorPosY(top + px(21));
    label(info.hint, kDimInk, Font::Small);
    ImGui::SetCursorPosY(top + px(58));
    drawFields(settings, world);
    ImGui::SetCursorPosY(top + px(127));
    ImGui::Separator();
}

}  // namespace scree::sandbox
