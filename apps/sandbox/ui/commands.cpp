#include "sandbox/ui/commands.hpp"

#include <SDL_keycode.h>

#include <algorithm>
#include <array>

namespace scree::sandbox {
namespace {

constexpr KeyPress ctrl(int key) {
    return {.key = key, .ctrl = true};
}

constexpr KeyPress repeating(int key) {
    return {.key = key, .repeat = true};
}

using enum Topic;

constexpr auto kCommands = std::to_array<CommandInfo>({
    {Command::Pause, Time, "Pause or play", "Space", {SDLK_SPACE}},
    {Command::Step, Time, "Step one tick", ".", repeating(SDLK_PERIOD)},
    {Command::StepBack, Time, "Step back", ",", repeating(SDLK_COMMA)},
    {Command::SlowDown, Time, "Slow motion", "M", {SDLK_m}},
    {Command::Undo, Time, "Undo", "Ctrl+Z", {SDLK_z, true, false, true}},
    {Command::Redo, Time, "Redo", "Ctrl+Y", {SDLK_y, true, false, true}},
    {Command::Restart, Time, "Restart the scene", "F5", {SDLK_F5}},
    {Command::Normal, View, "Normal", "1", {SDLK_1}},
    {Command::Heat, View, "Heat", "2", {SDLK_2}},
    {Command::Pressure, View, "Pressure", "3", {SDLK_3}},
    {Command::Chunks, View, "Awake chunks", "4", {SDLK_4}},
    {Command::Meshes, View, "Meshes", "5", {SDLK_5}},
    {Command::Stress, View, "Stress", "6", {SDLK_6}},
    {Command::Timings, View, "Timings", "T", {SDLK_t}},
    {Command::ZoomIn, View, "Zoom in", "+", repeating(SDLK_EQUALS)},
    {Command::ZoomOut, View, "Zoom out", "−", repeating(SDLK_MINUS)},
    {Command::Fit, View, "Fit the world", "0", {SDLK_0}},
    {Command::FullScreen, View, "Full screen", "F11", {SDLK_F11}},
    {Command::Help, View, "Shortcuts", "F1", {SDLK_F1}},
    {Command::Smaller, Pointer, "Smaller brush", "[", repeating(SDLK_LEFTBRACKET)},
    {Command::Larger, Pointer, "Larger brush", "]", repeating(SDLK_RIGHTBRACKET)},
    {Command::Search, Pointer, "Find a material", "Ctrl+F", ctrl(SDLK_f)},
    {Command::Cancel, Pointer, "Cancel", "Esc", {SDLK_ESCAPE}},
    {Command::Gallery, Files, "Scenes…", "Ctrl+G", ctrl(SDLK_g)},
    {Command::New, Files, "New blank world", "Ctrl+N", ctrl(SDLK_n)},
    {Command::Open, Files, "Open…", "Ctrl+O", ctrl(SDLK_o)},
    {Command::Save, Files, "Save", "Ctrl+S", ctrl(SDLK_s)},
    {Command::SaveAs, Files, "Save as…", "Ctrl+Shift+S", {SDLK_s, true, true}},
    {Command::Screenshot, Files, "Screenshot", "F12", {SDLK_F12}},
    {Command::Record, Files, "Record a GIF", "F9", {SDLK_F9}},
    {Command::Quit, Files, "Quit", "Ctrl+Q", ctrl(SDLK_q)},
    // Second keys, which have no name of their own.
    {Command::Redo, Time, nullptr, nullptr, {SDLK_z, true, true, true}},
    {Command::ZoomIn, View, nullptr, nullptr, repeating(SDLK_PLUS)},
    {Command::ZoomIn, View, nullptr, nullptr, repeating(SDLK_KP_PLUS)},
    {Command::ZoomOut, View, nullptr, nullptr, repeating(SDLK_KP_MINUS)},
    {Command::Fit, View, nullptr, nullptr, {SDLK_HOME}},
    {Command::Help, View, nullptr, nullptr, {SDLK_SLASH}},
    {Command::Help, View, nullptr, nullptr, {SDLK_QUESTION}},
});
constexpr std::size_t kNamed = static_cast<std::size_t>(Command::Quit) + 1;

constexpr auto kTools = std::to_array<ToolInfo>({
    {Tool::Brush, "Brush", "B", Icon::Brush,
     "Drag to paint, and hold still to pour. The right button erases."},
    {Tool::Line, "Line", "L", Icon::Pencil, "Drag a straight line. The right button erases one."},
    {Tool::Rectangle, "Rectangle", "R", Icon::Square,
     "Drag a rectangle. The right button erases one."},
    {Tool::Fill, "Fill", "F", Icon::Drop,
     "Click to fill a connected area. The right button clears one."},
    {Tool::Heat, "Heat", "H", Icon::Flame,
     "Hold over something to warm it until it melts, boils or burns."},
    {Tool::Cold, "Cold", "C", Icon::Snowflake,
     "Hold over something to chill it until it sets or freezes."},
    {Tool::Source, "Source", "I", Icon::Shower,
     "Click or drag a box that pours the material. Right-click removes it."},
    {Tool::Drain, "Drain", "N", Icon::Funnel,
     "Click or drag a box that swallows all but solids. Right-click removes it."},
    {Tool::Body, "Body", "O", Icon::Cube,
     "Draw a shape and let go to drop it. Right-click removes a body."},
    {Tool::Grab, "Grab", "G", Icon::Hand,
     "Drag a body, and let go to throw it. Drag anywhere else to pan."},
    {Tool::Joint, "Joint", "J", Icon::Pin,
     "Click a body to pin it, or drag from it to another. Right-click removes."},
    {Tool::Cut, "Cut", "K", Icon::Scissors,
     "Drag across a body or the ground to slice through it."},
    {Tool::Blast, "Blast", "X", Icon::Bomb, "Click to set off an explosion."},
    {Tool::Character, "Player", "P", Icon::Person,
     "Click to drop in a character. A and D walk, and W jumps."},
});

}  // namespace

std::span<const CommandInfo> commands() {
    return std::span(kCommands).first(kNamed);
}

const CommandInfo& infoOf(Command command) {
    return *std::ranges::find(kCommands, command, &CommandInfo::command);
}

std::optional<Command> commandFor(KeyPress press) {
    for (const CommandInfo& info : kCommands) {
        // Shift counts only with Ctrl: alone, it is how many keyboards reach a sign.
        if (press.key == info.press.key && press.ctrl == info.press.ctrl &&
            (!press.ctrl || press.shift == info.press.shift) &&
            (!press.repeat || info.press.repeat)) {
            return info.command;
        }
    }
    return {};
}

std::span<const ToolInfo> tools() {
    return kTools;
}

const ToolInfo& infoOf(Tool tool) {
    return *std::ranges::find(kTools, tool, &ToolInfo::tool);
}

std::optional<Tool> toolFor(KeyPress press) {
    for (const ToolInfo& info : kTools) {
        if (!press.ctrl && press.key == info.key[0] - 'A' + SDLK_a) return info.tool;
    }
    return {};
}

}  // namespace scree::sandbox
