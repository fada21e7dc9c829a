#pragma once

#include <imgui.h>

#include <cstdint>

#include <scree/types.hpp>

namespace scree::sandbox {

inline constexpr Color kVoid{8, 9, 14};  ///< Round the world.
inline constexpr Color kPanel{22, 25, 34};
inline constexpr Color kRaised{35, 40, 54};
inline constexpr Color kHovered{49, 56, 75};
inline constexpr Color kBorder{42, 47, 62};
inline constexpr Color kInk{228, 231, 240};
inline constexpr Color kDimInk{146, 154, 175};
inline constexpr Color kFaintInk{86, 93, 112};
inline constexpr Color kAccent{244, 190, 92};
inline constexpr Color kChosen{72, 61, 44};  ///< Behind the accent.
inline constexpr Color kAlarm{255, 112, 102};
inline constexpr Color kGood{96, 220, 140};
inline constexpr Color kCool{110, 190, 255};

/// Code points of Font Awesome 4.
enum class Icon : std::uint16_t {
    Search = 0xf002,
    Gallery = 0xf009,
    Check = 0xf00c,
    Close = 0xf00d,
    File = 0xf016,
    Camera = 0xf030,
    Film = 0xf03d,
    Pencil = 0xf040,
    Drop = 0xf043,
    StepBack = 0xf048,
    Play = 0xf04b,
    Pause = 0xf04c,
    Stop = 0xf04d,
    Step = 0xf051,
    Info = 0xf05a,
    Up = 0xf062,
    Flame = 0xf06d,
    Warning = 0xf071,
    Folder = 0xf07b,
    Chart = 0xf080,
    Pin = 0xf08d,
    Square = 0xf096,
    Funnel = 0xf0b0,
    Scissors = 0xf0c4,
    Undo = 0xf0e2,
    Redo = 0xf01e,
    Keyboard = 0xf11c,
    Person = 0xf1ae,
    Cube = 0xf1b2,
    Bomb = 0xf1e2,
    Brush = 0xf1fc,
    Hand = 0xf256,
    Shower = 0xf2cc,
    Snowflake = 0xf2dc,
};

enum class Font : std::uint8_t { Text, Small, Bold, Title, Icons };

/// Sets ImGui's style and fonts, between frames. The font atlas must then be uploaded.
void applyTheme(float scale);

ImFont* fontOf(Font font);
/// A length of the design, in whole pixels at the interface's scale.
float px(float length);

inline ImU32 packed(Color color) {
    return IM_COL32(color.r, color.g, color.b, color.a);
}

inline ImU32 packed(Color color, int alpha) {
    return IM_COL32(color.r, color.g, color.b, alpha);
}

inline ImVec2 operator+(ImVec2 a, ImVec2 b) {
    return {a.x + b.x, a.y + b.y};
}

inline ImVec2 operator-(ImVec2 a, ImVec2 b) {
    return {a.x - b.x, a.y - b.y};
}

inline ImVec2 operator*(ImVec2 a, float factor) {
    return {a.x * factor, a.y * factor};
}

}  // namespace scree::sandbox
