#include "sandbox/play/gesture.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "sandbox/play/avatar.hpp"
#include "sandbox/play/rects.hpp"
#include "sandbox/play/stencils.hpp"

namespace scree::sandbox {
namespace {

constexpr double kPull = 16;           ///< 1/s: cells/s for each cell that a grip lags.
constexpr double kFastestThrow = 700;  ///< cells/s
constexpr Spring kGrip{.frequency = 5, .damping = 0.9};

bool erasesInItsOwnWay(Tool tool) {
    return tool == Tool::Line || tool == Tool::Rectangle || tool == Tool::Fill;
}

}  // namespace

Gesture::Gesture(Document& document, ToolSettings settings, Vec2 at, bool erasing)
    : document_(&document),
      settings_(std::move(settings)),
      erasing_(erasing),
      pointer_(at),
      path_{cellOf(at)} {}

Result<Gesture> Gesture::begin(Document& document, ToolSettings settings, Vec2 at, bool erasing) {
    const Point cell = cellOf(at);
    Change removal = erasing ? findRemoval(document.world(), settings.tool, cell) : Change{};
    if (erasing && !erasesInItsOwnWay(settings.tool) && !removal) settings.tool = Tool::Brush;
    Gesture gesture(document, std::move(settings), at, erasing);
    gesture.removal_ = std::move(removal);
    Status begun;
    if (gesture.isStroke()) {
        begun = document.edit(erasing ? "erasing" : "stroke",
                              [&](World&) { return gesture.stroke(cell, cell); });
    } else if (gesture.settings_.tool == Tool::Grab) {
        begun = gesture.grab();
    }
    if (!begun) return begun.error();
    return gesture;
}

bool Gesture::isStroke() const {
    const Tool tool = settings_.tool;
    return tool == Tool::Brush || tool == Tool::Heat || tool == Tool::Cold;
}

Status Gesture::stroke(Point from, Point to) {
    World& world = document_->world();
    document_->touch();
    const Line line{from, to, settings_.radius};
    if (settings_.tool != Tool::Brush) {
        return world.addHeat(line, (settings_.tool == Tool::Heat ? 1 : -1) * settings_.degrees);
    }
    PlaceDef def{line, erasing_ ? kEmpty : paintOf(world, settings_)};
    if (settings_.onlyIntoEmpty && !erasing_) def.over = {kEmpty};
    return world.place(std::move(def));
}

Status Gesture::moveTo(Vec2 at) {
    pointer_ = at;
    const Point last = path_.back();
    if (cellOf(at) == last) return {};
    path_.push_back(cellOf(at));
    return isStroke() ? stroke(last, path_.back()) : Status{};
}

Status Gesture::hold() {
    if (grip()) return pull();
    if (!isStroke()) return {};
    World& world = document_->world();
    const Point at = path_.back();
    if (settings_.tool != Tool::Brush || erasing_) return stroke(at, at);

    // Only the gaps are filled, so what has begun to fall keeps falling.
    const MaterialId paint = paintOf(world, settings_);
    if (paint == kEmpty || world.materials().materials[paint - 1].state == State::Solid) return {};
    document_->touch();
    return world.place(
        {.shape = sprinkle({at.x, at.y, settings_.radius}, paint, world.tick()), .over = {kEmpty}});
}

Status Gesture::finish(Rect view) {
    if (removal_) return document_->edit("removal", removal_);
    return applyTool(*document_, settings_, path_, erasing_, view);
}

Status Gesture::grab() {
    const World& world = document_->world();
    character_ = characterAt(world, path_.front());
    if (!character_) body_ = bodyNear(world, path_.front());
    if (body_) {
        const BodyState state = *world.body(*body_);
        const Vec2 arm{pointer_.x - state.origin.x, pointer_.y - state.origin.y};
        handle_ = {arm.x * state.axis.x + arm.y * state.axis.y,
                   arm.y * state.axis.x - arm.x * state.axis.y};
    }
    if (!grip()) return {};
    return document_->edit("throw", [](World&) { return Status{}; });
}

std::optional<Vec2> Gesture::grip() const {
    const World& world = document_->world();
    if (const auto hero = world.character(character_.value_or(CharacterId{}))) {
        return Vec2{hero->position.x, hero->position.y - hero->box.height / 2.0};
    }
    const Result<BodyState> state = world.body(body_.value_or(BodyId{}));
    if (!state) return {};
    return state->toWorld(handle_);
}

Status Gesture::pull() {
    World& world = document_->world();
    document_->touch();
    const Vec2 held = *grip();
    const double share =
        std::min(1.0, kFastestThrow / kPull / std::max(distance(held, pointer_), 1.0));
    const Vec2 way{(pointer_.x - held.x) * share, (pointer_.y - held.y) * share};
    const Vec2 velocity{way.x * kPull, way.y * kPull};
    if (character_) return world.setVelocity(*character_, velocity);
    if (world.body(*body_)->kinematic) return world.setVelocity(*body_, velocity, 0);
    const Result<JointId> made = world.addJoint({.kind = JointKind::Drag,
                                                 .first = *body_,
                                                 .at = {held.x + way.x, held.y + way.y},
                                                 .from = held,
                                                 .spring = kGrip});
    if (!made) return made.error();
    document_->removeAfterStep(*made);
    return {};
}

}  // namespace scree::sandbox
