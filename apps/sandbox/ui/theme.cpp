#include "sandbox/ui/theme.hpp"

#include <imgui_freetype.h>

#include <array>
#include <cmath>
#include <initializer_list>

// CMake compiles these in, so the program looks the same wherever it is copied.
extern "C" {
extern const unsigned char kTextFont[], kBoldFont[], kIconFont[];
extern const int kTextFontSize, kBoldFontSize, kIconFontSize;
}

namespace scree::sandbox {
namespace {

/// Latin, Greek and Cyrillic for the names of files, and then punctuation, arrows and fractions.
constexpr std::array<ImWchar, 13> kLetters{0x20,   0x17f,  0x370,  0x45f,  0x2013, 0x2026, 0x215b,
                                           0x215b, 0x2190, 0x2193, 0x2212, 0x2212, 0};
constexpr std::array<ImWchar, 3> kIcons{0xf000, 0xf2e0, 0};

float uiScale = 1;

void addFont(const unsigned char* bytes, int size, float height, const ImWchar* ranges) {
    ImFontConfig config;
    config.FontDataOwnedByAtlas = false;
    config.FontBuilderFlags = ImGuiFreeTypeBuilderFlags_LightHinting;
    ImGui::GetIO().Fonts->AddFontFromMemoryTTF(const_cast<unsigned char*>(bytes), size, px(height),
                                               &config, ranges);
}

void setColors(ImGuiStyle& style) {
    const auto set = [&](Color color, std::initializer_list<ImGuiCol> roles) {
        for (const ImGuiCol role : roles) {
            style.Colors[role] = ImGui::ColorConvertU32ToFloat4(packed(color));
        }
    };
    set(kInk, {ImGuiCol_Text});
    set(kDimInk, {ImGuiCol_TextDisabled, ImGuiCol_ScrollbarGrabActive});
    set(kPanel, {ImGuiCol_WindowBg, ImGuiCol_MenuBarBg});
    set({28, 32, 44}, {ImGuiCol_PopupBg});
    set(kBorder, {ImGuiCol_Border, ImGuiCol_Separator});
    set(kRaised, {ImGuiCol_FrameBg, ImGuiCol_Button, ImGuiCol_Header, ImGuiCol_Tab});
    set(kHovered, {ImGuiCol_FrameBgHovered, ImGuiCol_FrameBgActive, ImGuiCol_ButtonHovered,
                   ImGuiCol_HeaderHovered, ImGuiCol_ScrollbarGrab, ImGuiCol_TabHovered});
    set(kChosen, {ImGuiCol_ButtonActive, ImGuiCol_HeaderActive, ImGuiCol_TabActive});
    set(kFaintInk, {ImGuiCol_ScrollbarGrabHovered});
    set(kAccent, {ImGuiCol_CheckMark, ImGuiCol_PlotHistogram, ImGuiCol_NavHighlight});
    // Dark enough for a slider's value to be read over it.
    set({124, 98, 54}, {ImGuiCol_SliderGrab, ImGuiCol_SliderGrabActive, ImGuiCol_TextSelectedBg});
    set({.a = 0}, {ImGuiCol_ScrollbarBg, ImGuiCol_ChildBg});
}

}  // namespace

void applyTheme(float scale) {
    uiScale = scale;
    ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
    atlas.Clear();
    atlas.FontBuilderIO = ImGuiFreeType::GetBuilderForFreeType();
    // In the order of Font.
    addFont(kTextFont, kTextFontSize, 16, kLetters.data());
    addFont(kTextFont, kTextFontSize, 14, kLetters.data());
    addFont(kBoldFont, kBoldFontSize, 16, kLetters.data());
    addFont(kBoldFont, kBoldFontSize, 21, kLetters.data());
    addFont(kIconFont, kIconFontSize, 16, kIcons.data());

    ImGuiStyle style;
    style.WindowPadding = {12, 10};
    style.FramePadding = {8, 5};
    style.ItemSpacing = {8, 7};
    style.ItemInnerSpacing = {6, 4};
    style.WindowBorderSize = 0;
    style.FrameRounding = style.GrabRounding = style.ScrollbarRounding = 5;
    style.PopupRounding = style.ChildRounding = 7;
    style.ScrollbarSize = 10;
    style.WindowMinSize = {8, 8};
    style.DisabledAlpha = 0.4F;
    style.ScaleAllSizes(scale);
    setColors(style);
    ImGui::GetStyle() = style;
}

ImFont* fontOf(Font font) {
    return ImGui::GetIO().Fonts->Fonts[static_cast<int>(font)];
}

float px(float length) {
    return std::round(length * uiScale);
}

}  // namespace scree::sandbox
