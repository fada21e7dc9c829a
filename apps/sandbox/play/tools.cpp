#include "sandbox/play/tools.hpp"

#include <algorithm>

#include "sandbox/play/avatar.hpp"
#include "sandbox/play/rects.hpp"
#include "sandbox/play/stencils.hpp"

namespace scree::sandbox {
namespace {

constexpr int kReach = 3;  ///< How many cells a click may miss by.
constexpr std::int64_t kMostFilled = 1 << 22;
constexpr int kClickedBodyRadius = 7;
constexpr double kKnifePower = 1000;
constexpr double kBlastPower = 2;
/// Per unit of mass: enough to lift the body at the end of an arm of some 60 cells.
constexpr double kMotorTorque = 20000;
constexpr double kSliderSpeed = 10;  ///< cells/s for each step of the motor's setting.

template <class T>
Status statusOf(const Result<T>& result) {
    return result ? Status{} : result.error();
}

bool isClick(const Path& path) {
    return std::ranges::all_of(path, [&](Point cell) {
        return distance(middleOf(cell), middleOf(path.front())) < kReach;
    });
}

Status paint(World& world, const ToolSettings& settings, Shape shape, bool erasing) {
    PlaceDef def{std::move(shape), erasing ? kEmpty : paintOf(world, settings)};
    if (settings.onlyIntoEmpty && !erasing) def.over = {kEmpty};
    return world.place(std::move(def));
}

Status fill(World& world, MaterialId material, Point start, Rect view) {
    const std::optional<Rect> bounds = world.def().bounds;
    const Rect limit = bounds && areaOf(*bounds) <= kMostFilled ? *bounds : view;
    Result<Stencil> flooded = floodFrom(world, start, limit, material);
    return flooded ? world.place({*std::move(flooded)}) : flooded.error();
}

Status addBody(World& world, const ToolSettings& settings, const Path& path) {
    Rect box = spanning(path.front(), path.front());
    for (const Point cell : path) box = unite(box, spanning(cell, cell));
    if (std::max(box.width, box.height) > kMaxBodySide) {
        return Error{"A body can span at most " + std::to_string(kMaxBodySide) + " cells."};
    }
    const MaterialId material = bodyMaterialOf(world, settings);
    Shape shape = grow(spanning(path.front(), path.front()), kClickedBodyRadius);
    if (settings.bodyShape == BodyShape::Ball) {
        shape = ballOf(path);
    } else if (!isClick(path) && settings.bodyShape == BodyShape::Box) {
        shape = spanning(path.front(), path.back());
    } else if (!isClick(path)) {
        shape = drawnShape(path, isLoop(path) ? 1 : kPlankRadius, material);
    }
    if (settings.bodyShape == BodyShape::Loosen) return statusOf(world.turnIntoBody(shape));
    return statusOf(world.addBody({std::move(shape), material}));
}

bool isDragged(JointKind kind) {
    return kind == JointKind::Rope || kind == JointKind::Spring || kind == JointKind::Slider;
}

Status addJoint(World& world, const ToolSettings& settings, const Path& path) {
    Point from = path.front();
    Point to = path.back();
    if (!bodyNear(world, from)) std::swap(from, to);
    const std::optional<BodyId> first = bodyNear(world, from);
    if (!first) return Error{"A joint needs a body. Click on one, or drag from one."};

    JointDef def{settings.joint, *first, bodyNear(world, to, *first), middleOf(to)};
    const BodyState body = *world.body(*first);
    Motor motor{1.0 * settings.motorSpeed, kMotorTorque * body.mass};
    if (isDragged(def.kind) && isClick(path))
        return Error{"Drag this joint from a body to where it should end."};
    if (def.kind == JointKind::Rope || def.kind == JointKind::Spring) def.from = middleOf(from);
    if (def.kind == JointKind::Spring) def.spring = {.frequency = 1, .damping = 0.1};
    if (def.kind == JointKind::Slider) {
        def.at = middleOf(from);
        def.axis = Vec2{1.0 * (to.x - from.x), 1.0 * (to.y - from.y)};
        def.limits = {0, distance(middleOf(from), middleOf(to))};
        motor.speed *= kSliderSpeed;
    } else if (def.kind == JointKind::Wheel) {
        def.at = body.position;
        def.spring = {.frequency = 2};
    }
    if (hasMotor(def.kind) && settings.motorSpeed != 0) def.motor = motor;
    return statusOf(world.addJoint(def));
}

Status blast(World& world, const ToolSettings& settings, Point at) {
    ExplosionDef def{middleOf(at), static_cast<double>(settings.blastRadius), kBlastPower};
    const Result<MaterialId> fire = world.findMaterial("fire");
    if (fire && world.materials().materials[*fire - 1].state == State::Gas) def.flame = *fire;
    return world.explode(def);
}

}  // namespace

bool hasMotor(JointKind kind) {
    return kind == JointKind::Hinge || kind == JointKind::Slider || kind == JointKind::Wheel;
}

MaterialId paintOf(const World& world, const ToolSettings& settings) {
    const Result<MaterialId> found = world.findMaterial(settings.material);
    if (found) return *found;
    return world.materials().materials.empty() ? kEmpty : 1;
}

MaterialId bodyMaterialOf(const World& world, const ToolSettings& settings) {
    const std::vector<MaterialDef>& all = world.materials().materials;
    const auto suits = [&](MaterialId id) {
        return id != kEmpty && all[id - 1].state == State::Solid && !all[id - 1].immovable;
    };
    if (const MaterialId chosen = paintOf(world, settings); suits(chosen)) return chosen;
    if (const auto wood = world.findMaterial("wood"); wood && suits(*wood)) return *wood;
    for (MaterialId id = 1; id <= static_cast<MaterialId>(all.size()); ++id) {
        if (suits(id)) return id;
    }
    return kEmpty;
}

Rect flowRectOf(const Path& path, int radius) {
    return isClick(path) ? grow(spanning(path.front(), path.front()), radius)
                         : spanning(path.front(), path.back());
}

Disc ballOf(const Path& path) {
    const auto dragged = static_cast<int>(distance(middleOf(path.front()), middleOf(path.back())));
    return {path.front().x, path.front().y, dragged < kReach ? kClickedBodyRadius : dragged};
}

std::optional<BodyId> bodyNear(const World& world, Point cell, BodyId except) {
    std::optional<BodyId> nearest;
    int least = kReach * kReach + 1;
    for (int y = -kReach; y <= kReach; ++y) {
        for (int x = -kReach; x <= kReach; ++x) {
            const std::optional<BodyId> body = world.bodyAt({cell.x + x, cell.y + y});
            if (!body || *body == except || x * x + y * y >= least) continue;
            least = x * x + y * y;
            nearest = body;
        }
    }
    return nearest;
}

Change findRemoval(const World& world, Tool tool, Point cell) {
    const auto near = [cell](Vec2 point) { return distance(point, middleOf(cell)) <= 2 * kReach; };
    if (tool == Tool::Source || tool == Tool::Drain) {
        for (const FlowState& flow : world.flows()) {
            if (!holds(grow(flow.def.rect, kReach), cell)) continue;
            return [id = flow.id](World& edited) { return edited.removeFlow(id); };
        }
    } else if (tool == Tool::Joint) {
        for (const JointState& joint : world.joints()) {
            if (!near(joint.from) && !near(joint.to)) continue;
            return [id = joint.id](World& edited) { return edited.removeJoint(id); };
        }
    } else if (const auto hero = characterAt(world, cell); hero && tool == Tool::Character) {
        return [id = *hero](World& edited) { return edited.removeCharacter(id); };
    } else if (const auto body = world.bodyAt(cell); body && tool == Tool::Body) {
        return [id = *body](World& edited) { return edited.removeBody(id); };
    }
    return {};
}

Status applyTool(Document& document, const ToolSettings& settings, const Path& path, bool erasing,
                 Rect view) {
    World& world = document.world();
    const auto edit = [&](std::string_view label, const auto& change) {
        return document.edit(label, [&](World&) { return change(); });
    };
    const Point from = path.front();
    const Point to = path.back();
    const MaterialId material = erasing ? kEmpty : paintOf(world, settings);
    const Line line{from, to, settings.radius};
    FlowDef flow{flowRectOf(path, settings.radius), kEmpty, static_cast<double>(settings.flowRate)};
    switch (settings.tool) {
        case Tool::Line:
            return edit("line", [&] { return paint(world, settings, line, erasing); });
        case Tool::Rectangle:
            return edit("rectangle",
                        [&] { return paint(world, settings, spanning(from, to), erasing); });
        case Tool::Fill:
            return edit("fill", [&] { return fill(world, material, to, view); });
        case Tool::Source:
            flow.material = material;
            return edit("source", [&] { return statusOf(world.addSource(flow)); });
        case Tool::Drain:
            return edit("drain", [&] { return statusOf(world.addDrain(flow)); });
        case Tool::Body:
            return edit("body", [&] { return addBody(world, settings, path); });
        case Tool::Joint:
            return edit("joint", [&] { return addJoint(world, settings, path); });
        case Tool::Cut:
            return edit("cut", [&] { return statusOf(world.dig({Line{from, to}, kKnifePower})); });
        case Tool::Blast:
            return edit("blast", [&] { return blast(world, settings, to); });
        case Tool::Character:
            return edit("character", [&] { return statusOf(world.addCharacter(avatarAt(to))); });
        default:
            return {};  // The others work while the button is down.
    }
}

}  // namespace scree::sandbox
