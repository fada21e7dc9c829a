// Every command and tool with its name and key, once: for the keys, the menus and the help alike.
#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "sandbox/play/tools.hpp"
#include "sandbox/ui/input.hpp"
#include "sandbox/ui/theme.hpp"

namespace scree::sandbox {

enum class Command : std::uint8_t {
    Pause,
    Step,
    StepBack,
    SlowDown,
    Undo,
    Redo,
    Restart,
    Normal,  // These six are in the order of Lens.
    Heat,
    Pressure,
    Chunks,
    Meshes,
    Stress,
    Timings,
    ZoomIn,
    ZoomOut,
    Fit,
    FullScreen,
    Help,
    Smaller,
    Larger,
    Search,
    Cancel,
    Gallery,
    New,
    Open,
    Save,
    SaveAs,
    Screenshot,
    Record,
    Quit,
};

enum class Topic : std::uint8_t { Time, View, Pointer, Files };

struct CommandInfo {
    Command command;
    Topic topic;
    const char* name;
    const char* keys;  ///< As a person reads them.
    KeyPress press;    ///< Its `repeat` says whether holding the key repeats the command.
};

struct ToolInfo {
    Tool tool;
    const char* name;
    const char* key;  ///< One capital.
    Icon icon;
    const char* hint;
};

std::span<const CommandInfo> commands();
const CommandInfo& infoOf(Command command);
std::optional<Command> commandFor(KeyPress press);

std::span<const ToolInfo> tools();
const ToolInfo& infoOf(Tool tool);
std::optional<Tool> toolFor(KeyPress press);

}  // namespace scree::sandbox
