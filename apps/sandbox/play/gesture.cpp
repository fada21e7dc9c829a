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
constexpr double kSpinKept = 0.92;     ///< each tick, so that a held body comes to hang still

Vec2 turned(Vec2 vector, double angle) {
    const double cos = std::cos(angle);
    const double sin = std::sin(angle);
    return {vector.x * cos - vector.y * sin, vector.x * sin + vector.y * cos};
}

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
        handle_ =
            turned({pointer_.x - state.position.x, pointer_.y - state.position.y}, -state.angle);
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
    const Vec2 arm = turned(handle_, state->angle);
    return Vec2{state->position.x + arm.x, state->position.y + arm.y};
}

/// Sets a velocity, so that light and heavy things follow alike, and fly on when they are let go.
Status Gesture::pull() {
    World& world = document_->world();
    document_->touch();
    const Vec2 held = *grip();
    const double gain = std::min(kPull, kFastestThrow / std::max(distance(held, pointer_), 1.0));
    const Vec2 velocity{(pointer_.x - held.x) * gain, (pointer_.y - held.y) * gain};
    if (character_) return world.setVelocity(*character_, velocity);

    const BodyState state = *world.body(*body_);
    if (Status set = world.setVelocity(*body_, velocity, state.spin * kSpinKept); !set) return set;
    // The hand bears its weight at the grip, so it swings down from there.
    return world.applyForce(*body_, {0, -state.mass * world.def().gravity}, held);
}

}  // namespace scree::sandbox
