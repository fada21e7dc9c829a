#include "sandbox/ui/world_overlay.hpp"

#include <algorithm>
#include <cmath>

#include "imaging/mesh_overlay.hpp"
#include "sandbox/play/avatar.hpp"
#include "sandbox/play/rects.hpp"
#include "sandbox/play/stencils.hpp"

namespace scree::sandbox {
namespace {

constexpr int kChunkSide = 64;
/// Farther out than this, in pixels, a point is pulled in, as floats would lose its place.
constexpr double kFarthest = 1e5;

}  // namespace

ImVec2 WorldOverlay::at(Vec2 point) const {
    const Vec2 pixel = viewport_.toPixel(point);
    const auto near = [](double value) {
        return static_cast<float>(std::round(std::clamp(value, -kFarthest, kFarthest)));
    };
    return view_.corner + ImVec2{near(pixel.x), near(pixel.y)};
}

Area WorldOverlay::areaOf(Rect cells) const {
    const ImVec2 corner = at({1.0 * cells.x, 1.0 * cells.y});
    return {corner, at({1.0 * cells.x + cells.width, 1.0 * cells.y + cells.height}) - corner};
}

Color WorldOverlay::paintColor(MaterialId material) const {
    return material == kEmpty ? kAlarm : world_.materials().materials[material - 1].color;
}

void WorldOverlay::box(Rect cells, ImU32 fill, ImU32 outline) const {
    const Area area = areaOf(intersect(cells, grow(viewport_.visible(), 2)));
    list_.AddRectFilled(area.corner, area.end(), fill);
    list_.AddRect(area.corner, area.end(), outline, 0, 0, px(1));
}

/// With a dark edge, so that it shows on snow as well as on the sky.
void WorldOverlay::ring(Point cell, double radius, Color color) const {
    const float size = std::max(pixels(radius + 0.5), px(2));
    list_.AddCircle(at(middleOf(cell)), size + px(1), packed(kVoid, 130), 0, px(1));
    list_.AddCircle(at(middleOf(cell)), size, packed(color, 220), 0, px(1));
}

void WorldOverlay::stroke(Point from, Point to, int radius, ImU32 color) const {
    constexpr float kQuarter = 1.5707964F;
    const ImVec2 a = at(middleOf(from));
    const ImVec2 b = at(middleOf(to));
    const float angle = std::atan2(b.y - a.y, b.x - a.x);
    const float size = std::max(pixels(radius + 0.5), 1.0F);
    list_.PathArcTo(b, size, angle - kQuarter, angle + kQuarter, 12);
    list_.PathArcTo(a, size, angle + kQuarter, angle + 3 * kQuarter, 12);
    list_.PathFillConvex(color);
}

void WorldOverlay::drawWorld(Lens lens, Tool tool) const {
    if (const std::optional<Rect> bounds = world_.def().bounds) {
        const Area area = areaOf(intersect(*bounds, grow(viewport_.visible(), 8)));
        list_.AddRect(area.corner - ImVec2{1, 1}, area.end() + ImVec2{1, 1}, packed(kBorder));
    }
    if (lens == Lens::Meshes) {
        drawMeshes();
    } else {
        drawJoints();
    }
    for (const CharacterState& character : world_.characters()) drawCharacter(character, 255);
    if (lens == Lens::Chunks) drawChunks();
    if (tool == Tool::Source || tool == Tool::Drain) drawFlows();
}

void WorldOverlay::drawJoints() const {
    const float pin = std::max(pixels(0.8), px(1.5F));
    for (const JointState& joint : world_.joints()) {
        if (joint.kind == JointKind::Drag) continue;
        if (joint.kind != JointKind::Hinge && joint.kind != JointKind::Weld) {
            list_.AddLine(at(joint.from), at(joint.to),
                          packed(joint.kind == JointKind::Rope ? imaging::kRope : kCool),
                          std::max(pixels(0.7), 1.5F));
        }
        list_.AddCircleFilled(at(joint.to), pin + px(1), packed(kVoid, 200));
        list_.AddCircleFilled(at(joint.to), pin,
                              packed(joint.kind == JointKind::Weld ? kCool : kInk));
    }
}

void WorldOverlay::drawCharacter(const CharacterState& character, int alpha) const {
    if (intersect(character.box, viewport_.visible()) == Rect{}) return;
    const imaging::Image sprite = spriteOf(character);
    for (int y = 0; y < sprite.height; ++y) {
        for (int x = 0; x < sprite.width; ++x) {
            if (sprite.at(x, y).a == 0) continue;
            const Area cell = areaOf({character.box.x + x, character.box.y + y, 1, 1});
            list_.AddRectFilled(cell.corner, cell.end(), packed(sprite.at(x, y), alpha));
        }
    }
}

void WorldOverlay::drawFlows() const {
    for (const FlowState& flow : world_.flows()) {
        const Color color = flow.drains ? kAlarm : kGood;
        box(flow.def.rect, packed(color, 40), packed(color, 230));
        if (flow.outlet) box(*flow.outlet, packed(kGood, 40), packed(kGood, 230));
    }
}

void WorldOverlay::drawChunks() const {
    const Rect visible = viewport_.visible();
    const Area all = areaOf(visible);
    list_.AddRectFilled(all.corner, all.end(), packed(kVoid, 90));
    const Rect grid = alignOut(visible, kChunkSide);
    for (int x = grid.x + kChunkSide; x < grid.x + grid.width; x += kChunkSide) {
        const float column = at({1.0 * x, 0}).x;
        list_.AddRectFilled({column, all.corner.y}, {column + 1, all.end().y}, packed(kInk, 50));
    }
    for (int y = grid.y + kChunkSide; y < grid.y + grid.height; y += kChunkSide) {
        const float row = at({0, 1.0 * y}).y;
        list_.AddRectFilled({all.corner.x, row}, {all.end().x, row + 1}, packed(kInk, 50));
    }
    for (const Rect awake : world_.awakeRects()) {
        const Rect shown = intersect(awake, visible);
        if (shown != Rect{}) box(shown, packed(kGood, 44), packed(kGood, 210));
    }
}

void WorldOverlay::drawMeshes() const {
    const Area all = areaOf(viewport_.visible());
    list_.AddRectFilled(all.corner, all.end(), packed(kVoid, 150));
    Result<std::vector<MeshLine>> lines = world_.meshLines(viewport_.visible());
    if (!lines) return;
    // Without OpenGL, corners snap to whole pixels, and a thinner slanting line has no area left.
    const float thickness = ImGui::GetStyle().AntiAliasedLines ? px(1) : std::max(px(1), 1.5F);
    const auto key = imaging::meshKey();
    for (std::size_t kind = 0; kind < key.size(); ++kind) {
        for (const MeshLine& line : *lines) {
            if (static_cast<std::size_t>(line.kind) != kind) continue;
            const ImU32 color = packed(key[kind].color);
            list_.AddLine(at(line.from), at(line.to), color, thickness);
            if (line.kind != MeshLine::Kind::Joint) continue;
            list_.AddCircleFilled(at(line.from), px(3), color);
            list_.AddCircleFilled(at(line.to), px(3), color);
        }
    }
}

void WorldOverlay::drawCursor(const ToolSettings& settings, Point cell) const {
    switch (settings.tool) {
        case Tool::Brush:
        case Tool::Line:
            ring(cell, settings.radius, kInk);
            break;
        case Tool::Heat:
        case Tool::Cold:
            ring(cell, settings.radius, settings.tool == Tool::Heat ? kAlarm : kCool);
            break;
        case Tool::Source:
        case Tool::Drain:
            box(flowRectOf({cell}, settings.radius), 0, packed(kInk, 200));
            break;
        case Tool::Blast:
            ring(cell, settings.blastRadius, kAlarm);
            break;
        case Tool::Character: {
            const CharacterDef def = avatarAt(cell);
            const Rect shape{cell.x - def.width / 2, cell.y - def.height / 2, def.width,
                             def.height};
            drawCharacter({.box = shape, .onGround = true}, 130);
            break;
        }
        case Tool::Grab:
        case Tool::Joint:
            if (bodyNear(world_, cell)) ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
            break;
        default:
            box(spanning(cell, cell), 0, packed(kInk, 200));
            break;
    }
}

void WorldOverlay::drawBodyOutline(const Gesture& gesture) const {
    const ToolSettings& settings = gesture.settings();
    const Path& path = gesture.path();
    const Color color = paintColor(bodyMaterialOf(world_, settings));
    if (settings.bodyShape == BodyShape::Box) {
        box(spanning(path.front(), path.back()), packed(color, 150), packed(kInk, 200));
    } else if (settings.bodyShape == BodyShape::Ball) {
        stroke(path.front(), path.front(), ballOf(path).radius, packed(color, 150));
        ring(path.front(), ballOf(path).radius, kInk);
    } else {
        const bool loop = isLoop(path);
        const bool loosens = settings.bodyShape == BodyShape::Loosen;
        for (std::size_t i = 0; i < path.size(); ++i) {
            stroke(path[i > 0 ? i - 1 : 0], path[i], loop || loosens ? 0 : kPlankRadius,
                   packed(loosens ? kInk : color, 255));
        }
        if (loop) stroke(path.back(), path.front(), 0, packed(kInk, 120));
    }
}

void WorldOverlay::drawGesture(const Gesture& gesture) const {
    const ToolSettings& settings = gesture.settings();
    const Point from = gesture.path().front();
    const Point to = gesture.path().back();
    const Color paint = paintColor(gesture.erasing() ? kEmpty : paintOf(world_, settings));
    const auto line = [&](Vec2 start, Color color) {
        list_.AddLine(at(start), at(middleOf(to)), packed(color), px(2));
        list_.AddCircleFilled(at(start), px(3), packed(color));
    };
    if (settings.tool == Tool::Line) {
        stroke(from, to, settings.radius, packed(paint, 170));
    } else if (settings.tool == Tool::Rectangle) {
        box(spanning(from, to), packed(paint, 150), packed(kInk, 200));
    } else if (gesture.erasing()) {
        if (settings.tool == Tool::Brush) ring(to, settings.radius, kAlarm);
    } else if (settings.tool == Tool::Source || settings.tool == Tool::Drain) {
        box(flowRectOf(gesture.path(), settings.radius), packed(kInk, 40), packed(kInk, 220));
    } else if (settings.tool == Tool::Body) {
        drawBodyOutline(gesture);
    } else if (settings.tool == Tool::Joint || settings.tool == Tool::Cut) {
        line(middleOf(from), settings.tool == Tool::Cut ? kAlarm : imaging::kRope);
    } else if (const std::optional<Vec2> grip = gesture.grip()) {
        line(*grip, kAccent);
    } else {
        drawCursor(settings, to);
    }
}

}  // namespace scree::sandbox
