// What the pointer can do to a world.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "sandbox/play/document.hpp"

namespace scree::sandbox {

enum class Tool : std::uint8_t {
    Brush,
    Line,
    Rectangle,
    Fill,
    Heat,
    Cold,
    Source,
    Drain,
    Body,
    Grab,
    Joint,
    Cut,
    Blast,
    Character,
};

enum class BodyShape : std::uint8_t { Drawn, Box, Ball, Loosen };

inline constexpr int kMaxBrushRadius = 64;
inline constexpr int kMinBlastRadius = 4;
inline constexpr int kMaxToolBlastRadius = 128;
/// Of a body that is drawn as an open stroke.
inline constexpr int kPlankRadius = 3;

struct ToolSettings {
    Tool tool = Tool::Brush;
    std::string material = "sand";  ///< By name, as ids differ between worlds.
    int radius = 4;                 ///< cells
    bool onlyIntoEmpty = false;
    int degrees = 20;    ///< °C a tick, of heat and cold.
    int flowRate = 240;  ///< cells/s
    BodyShape bodyShape = BodyShape::Drawn;
    JointKind joint = JointKind::Hinge;
    int motorSpeed = 0;    ///< rad/s, or for a slider tens of cells/s. At 0 there is no motor.
    int blastRadius = 24;  ///< cells
};

bool hasMotor(JointKind kind);
/// The chosen material, or else the world's first.
MaterialId paintOf(const World& world, const ToolSettings& settings);
/// The chosen material if a body can be made of it, or else wood.
MaterialId bodyMaterialOf(const World& world, const ToolSettings& settings);
/// Where the pointer has been since a button went down, with no cell twice in a row.
using Path = std::vector<Point>;
/// The rectangle of a source or a drain: what was dragged, or the brush's square for a click.
Rect flowRectOf(const Path& path, int radius);
/// The circle of a ball, dragged out from its middle.
Disc ballOf(const Path& path);

/// Does what a tool does once, when the button comes up, as one step of undo. `view` bounds a fill
/// in a world that is too large to fill whole.
Status applyTool(Document& document, const ToolSettings& settings, const Path& path, bool erasing,
                 Rect view);

using Change = std::function<Status(World&)>;

/// Returns a change that removes the source, drain, joint, body or character at `cell`, of the kind
/// that `tool` makes. It is empty if there is none, and the right button then erases cells.
Change findRemoval(const World& world, Tool tool, Point cell);

/// The nearest body within a few cells, other than `except`.
std::optional<BodyId> bodyNear(const World& world, Point cell, BodyId except = {});

}  // namespace scree::sandbox
