#pragma once

#include <optional>

#include "sandbox/play/canvas.hpp"
#include "sandbox/play/gesture.hpp"
#include "sandbox/play/viewport.hpp"
#include "sandbox/ui/widgets.hpp"

namespace scree::sandbox {

/// Draws what has no cells over the world, into the current window.
class WorldOverlay {
public:
    WorldOverlay(const World& world, const Viewport& viewport, Area view)
        : world_(world), viewport_(viewport), view_(view), list_(*ImGui::GetWindowDrawList()) {}

    /// Joints and characters, the lens's lines, and the flows if the tool makes them.
    void drawWorld(Lens lens, Tool tool) const;
    /// What a tool would touch.
    void drawCursor(const ToolSettings& settings, Point cell) const;
    /// What a tool will make when the button comes up.
    void drawGesture(const Gesture& gesture) const;

private:
    ImVec2 at(Vec2 point) const;
    float pixels(double cells) const { return static_cast<float>(cells * viewport_.zoom()); }
    Area areaOf(Rect cells) const;
    Color paintColor(MaterialId material) const;
    void box(Rect cells, ImU32 fill, ImU32 outline) const;
    void ring(Point cell, double radius, Color color) const;
    void stroke(Point from, Point to, int radius, ImU32 color) const;

    void drawJoints() const;
    void drawCharacter(const CharacterState& character, int alpha) const;
    void drawFlows() const;
    void drawChunks() const;
    void drawMeshes() const;
    void drawBodyOutline(const Gesture& gesture) const;

    const World& world_;
    const Viewport& viewport_;
    Area view_;
    ImDrawList& list_;
};

}  // namespace scree::sandbox
