#include "sandbox/ui/widgets.hpp"

#include <algorithm>
#include <cfloat>
#include <cmath>

namespace scree::sandbox {
namespace {

constexpr ImGuiWindowFlags kFixed = ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize |
                                    ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoNav;
constexpr ImGuiWindowFlags kUnscrolled =
    ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse;

ImVec2 whole(ImVec2 point) {
    return {std::floor(point.x), std::floor(point.y)};
}

void beginAt(const char* name, Area area, ImVec2 padding, ImGuiWindowFlags flags) {
    ImGui::SetNextWindowPos(area.corner);
    ImGui::SetNextWindowSize(area.size);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, padding);
    ImGui::Begin(name, nullptr, flags | kFixed);
    ImGui::PopStyleVar();
}

}  // namespace

void beginPanel(const char* name, Area area, ImVec2 padding, ImGuiWindowFlags flags) {
    beginAt(name, area, padding, flags | ImGuiWindowFlags_NoBringToFrontOnFocus);
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const ImVec2 end = area.end();
    list.PushClipRectFullScreen();
    list.AddRectFilled({area.corner.x, end.y - 1}, end, packed(kBorder));
    list.AddRectFilled({end.x - 1, area.corner.y}, end, packed(kBorder));
    list.PopClipRect();
}

void beginView(Area area) {
    beginAt("view", area, {},
            kUnscrolled | ImGuiWindowFlags_NoBackground | ImGuiWindowFlags_NoBringToFrontOnFocus);
    ImGui::InvisibleButton("surface", {std::max(area.size.x, 1.0F), std::max(area.size.y, 1.0F)},
                           ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonRight |
                               ImGuiButtonFlags_MouseButtonMiddle);
}

bool beginDialog(const char* title, ImVec2 size) {
    const ImVec2 screen = ImGui::GetIO().DisplaySize;
    size = {std::min(size.x, screen.x - px(32)), std::min(size.y, screen.y - px(32))};
    ImGui::PushStyleColor(ImGuiCol_WindowBg, packed(kVoid, 190));
    beginAt(title, {{}, screen}, {}, kUnscrolled);
    ImGui::PopStyleColor();
    bool open = !(ImGui::IsWindowHovered() && ImGui::IsMouseClicked(ImGuiMouseButton_Left));

    ImGui::SetCursorPos(whole((screen - size) * 0.5F));
    ImGui::PushStyleColor(ImGuiCol_ChildBg, packed(kPanel));
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {px(22), px(18)});
    ImGui::BeginChild("card", size, true, kUnscrolled);
    ImGui::PopStyleVar();
    ImGui::PopStyleColor();

    label(title, kInk, Font::Title);
    ImGui::SameLine(size.x - px(44));
    const Pad close = pad("close", {px(26), px(26)});
    drawIcon(close.area.middle(), Icon::Close, close.ink);
    return open && !close.clicked;
}

void endDialog() {
    ImGui::EndChild();
    ImGui::End();
}

ImVec2 sizeOf(std::string_view text, Font font) {
    const ImFont& face = *fontOf(font);
    if (text.empty()) return {0, face.FontSize};
    return face.CalcTextSizeA(face.FontSize, FLT_MAX, 0, std::to_address(text.begin()),
                              std::to_address(text.end()));
}

void drawText(ImVec2 at, std::string_view text, Color color, Font font, ImVec2 anchor) {
    if (text.empty()) return;
    const ImVec2 size = sizeOf(text, font);
    ImGui::GetWindowDrawList()->AddText(fontOf(font), fontOf(font)->FontSize,
                                        whole(at - ImVec2{size.x * anchor.x, size.y * anchor.y}),
                                        packed(color), std::to_address(text.begin()),
                                        std::to_address(text.end()));
}

void drawIcon(ImVec2 middle, Icon icon, Color color) {
    const ImFont& font = *fontOf(Font::Icons);
    const auto code = static_cast<ImWchar>(icon);
    const ImFontGlyph& glyph = *font.FindGlyph(code);
    const ImVec2 centre{(glyph.X0 + glyph.X1) / 2, (glyph.Y0 + glyph.Y1) / 2};
    font.RenderChar(ImGui::GetWindowDrawList(), font.FontSize, whole(middle - centre),
                    packed(color), code);
}

void label(std::string_view text, Color color, Font font) {
    ImGui::PushFont(fontOf(font));
    ImGui::PushStyleColor(ImGuiCol_Text, packed(color));
    ImGui::TextWrapped("%s", std::string(text).c_str());
    ImGui::PopStyleColor();
    ImGui::PopFont();
}

void tooltip(std::string_view text, std::string_view keys) {
    if (!ImGui::IsItemHovered() || ImGui::IsItemActive()) return;
    ImGui::BeginTooltip();
    ImGui::TextUnformatted(std::string(text).c_str());
    if (!keys.empty()) {
        ImGui::SameLine(0, px(12));
        ImGui::TextDisabled("%s", std::string(keys).c_str());
    }
    ImGui::EndTooltip();
}

Pad pad(const char* id, ImVec2 size, bool chosen, bool enabled) {
    const Area area{ImGui::GetCursorScreenPos(), size};
    const bool clicked = ImGui::InvisibleButton(id, size) && enabled;
    const bool hovered = ImGui::IsItemHovered() && enabled;
    if (chosen || hovered) {
        ImGui::GetWindowDrawList()->AddRectFilled(area.corner, area.end(),
                                                  packed(chosen ? kChosen : kHovered), px(6));
    }
    Color ink = hovered ? kInk : Color{190, 196, 212};
    if (chosen) ink = kAccent;
    return {area, clicked, enabled ? ink : kFaintInk};
}

bool accentButton(const char* text, ImVec2 size) {
    ImGui::PushStyleColor(ImGuiCol_Text, packed(kVoid));
    ImGui::PushStyleColor(ImGuiCol_Button, packed(kAccent));
    ImGui::PushStyleColor(ImGuiCol_ButtonHovered, packed({255, 210, 128}));
    ImGui::PushStyleColor(ImGuiCol_ButtonActive, packed({214, 162, 70}));
    ImGui::PushFont(fontOf(Font::Bold));
    const bool clicked = ImGui::Button(text, size);
    ImGui::PopFont();
    ImGui::PopStyleColor(4);
    return clicked;
}

bool segments(const char* id, std::span<const char* const> names, int& chosen, float width) {
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const float height = ImGui::GetFrameHeight();
    ImGui::GetWindowDrawList()->AddRectFilled(corner, corner + ImVec2{width, height},
                                              packed(kRaised), px(6));
    float spare = width;
    for (const char* name : names) spare -= sizeOf(name).x;
    spare /= static_cast<float>(names.size());

    bool clicked = false;
    ImGui::PushID(id);
    for (int i = 0; i < static_cast<int>(names.size()); ++i) {
        if (i > 0) ImGui::SameLine(0, 0);
        const float left = corner.x + width - ImGui::GetCursorScreenPos().x;
        const bool last = i + 1 == static_cast<int>(names.size());
        const float own = last ? left : std::round(sizeOf(names[i]).x + spare);
        const Pad part = pad(names[i], {std::max(own, 1.0F), height}, i == chosen);
        drawText(part.area.middle(), names[i], part.ink, Font::Text, {0.5F, 0.5F});
        if (!part.clicked) continue;
        chosen = i;
        clicked = true;
    }
    ImGui::PopID();
    return clicked;
}

void fieldName(const char* name) {
    ImGui::AlignTextToFramePadding();
    ImGui::TextDisabled("%s", name);
    ImGui::SameLine(px(76));
    ImGui::SetNextItemWidth(-FLT_MIN);
}

}  // namespace scree::sandbox
