// The members of Dynamics that put bodies to sleep, and wake them.
#include <algorithm>
#include <utility>

#include "bodies/dynamics.hpp"
#include "bodies/tuning.hpp"
#include "rigid/joint_kinds.hpp"

namespace scree {
namespace {

bool upsets(const Feeling& feeling) {
    const Body& sleeper = feeling.body;
    const Support& now = feeling.support;
    const Support& then = sleeper.support;
    const double weightSlack = kWeightSlack * sleeper.massData.mass * feeling.gravity;
    const double slack = weightSlack + kLevelSlack * then.stiffness;
    return length(feeling.drag.current) * now.sideDrag > weightSlack ||
           now.firmProbes < then.firmProbes || length(now.force - then.force) > slack ||
           std::abs(now.torque - then.torque) > slack * sleeper.radius() / 2;
}

/// Whether a body hangs at the end of joints, and none of its group touches anything. Its swing is
/// then no jitter, however small it is, and the friction of the joints ends it.
bool swingsFreely(const Body& body, const Bodies& bodies) {
    if (body.joints.size() != 1 || bodies.joint(body.joints.front()).kind == JointKind::Weld)
        return false;
    return std::ranges::all_of(bodies.joinedTo(body), [&](BodyId id) {
        const Body& each = *bodies.find(id);
        return each.impulses.empty() && each.neighbours.empty() && each.support.sideDrag == 0;
    });
}

}  // namespace

void Dynamics::mendSleepers() {
    for (const BodyId id : space_.bodies.disturbed) {
        if (!space_.bodies.all().at(id).stamp.hidden.empty())
            stamper_.mend(*space_.bodies.find(id));
    }
}

void Dynamics::checkSleepers() {
    Bodies& bodies = space_.bodies;
    for (const BodyId id : std::exchange(bodies.disturbed, {})) {
        Body& body = *bodies.find(id);
        const Feeling feeling = surroundings_.feel(body);
        bodies.watch(body, feeling.watched);
        if (upsets(feeling)) bodies.nudge(body);
    }
}

void Dynamics::countStillness(const Actor& actor) {
    Body& body = *actor.body;
    const Frame& frame = actor.frame;
    // One that passes through terrain is caught by its centre at the world's edge.
    const bool caught = !body.meetsTerrain() &&
                        !contains(grow(space_.cells.limits(), -1), cellUnder(body.motion.position));
    const bool touching = caught || !body.impulses.empty() || !body.neighbours.empty();
    const bool adrift =
        body.movable() && !touching && body.joints.empty() && body.support.stiffness == 0 &&
        length(body.support.force) > kNeutralShare * body.massData.mass * space_.def.gravity;
    const auto runs = [&](JointId id) {
        const Joint& joint = space_.bodies.joint(id);
        const double speed =
            traitsOf(joint.kind).slides ? length(body.motion.velocity) : std::abs(body.motion.spin);
        return joint.motor.torque > 0 && joint.motor.speed != 0 &&
               speed > std::abs(joint.motor.speed) / 4;
    };
    const bool driven =
        (body.kinematic && (body.motion.velocity != Vec2{} || body.motion.spin != 0)) ||
        std::ranges::any_of(body.joints, runs);
    // Nothing slows it, so it goes on for as long as it has any speed.
    const bool coasting =
        !touching && !actor.wet && body.joints.empty() &&
        length(body.motion.velocity) + std::abs(body.motion.spin) * body.radius() > kSlowestCoast;
    body.stillness.count(frame, body.pixels.size(), actor.wet);
    if (driven || coasting || (adrift && !actor.wet)) body.stillness.restart();
    if (body.stillness.wedged() && swingsFreely(body, space_.bodies))
        body.stillness.forgetWedging();
    // A body that rises or sinks must not sleep soon, however slowly it moves.
    if (adrift) body.stillness.spells[0].ticks = 0;
    const auto floats = [&](BodyId id) {
        const Body* other = std::as_const(space_.bodies).find(id);
        return other != nullptr && other->support.stiffness > 0;
    };
    if (actor.wet) body.jostling.count(space_.tick, std::ranges::any_of(body.neighbours, floats));
    if (driven || length(body.motion.velocity) > kStirringSpeed) body.jostling.ticks = 0;
    space_.bodies.watch(body, unite(actor.watched, body.surroundings()));
}

/// Bodies that touch or are joined sleep together, or not at all.
void Dynamics::settleIslands() {
    if (std::ranges::none_of(actors_, &Actor::still)) return;
    sets_.reset(actors_.size());
    // Links go both ways, so following those of still bodies finds every island that could sleep.
    for (std::size_t index = 0; index < actors_.size(); ++index) {
        if (!actors_[index].still) continue;
        const auto join = [&](std::size_t other) { sets_.join(index, other); };
        forEachJoined(actors_[index], join);
        for (const BodyId id : actors_[index].body->neighbours) {
            if (const std::size_t other = indexOf(id); other < actors_.size()) join(other);
        }
    }
    recycled::Vector<bool> restless(actors_.size());
    for (std::size_t index = 0; index < actors_.size(); ++index) {
        if (!actors_[index].still) restless[sets_.find(index)] = true;
    }
    // A stack that has only just lost its support has not moved far yet, but it is falling.
    recycled::Vector<double> falling(actors_.size());
    for (std::size_t index = 0; index < actors_.size(); ++index) {
        const Body& body = *actors_[index].body;
        if (restless[sets_.find(index)] || body.stillness.wedged()) continue;
        falling[sets_.find(index)] +=
            body.massData.mass * (body.motion.velocity.y - space_.def.gravity * kTickSeconds / 2);
    }
    // Backwards, since the last body is the cheapest to erase from the list of awake ones.
    for (std::size_t index = actors_.size(); index-- > 0;) {
        if (restless[sets_.find(index)] ||
            (space_.def.gravity > 0 && falling[sets_.find(index)] > 0))
            continue;
        Body& body = *actors_[index].body;
        body.motion.velocity = {};
        body.motion.spin = 0;
        body.foundering = false;
        space_.bodies.setAwake(body, false);
    }
}

}  // namespace scree
