// The members of World for joints.
#include <scree/world.hpp>

#include <fmt/format.h>

#include "base/float_mode.hpp"
#include "bodies/joining.hpp"
#include "grid/paint.hpp"
#include "world/body_checks.hpp"
#include "world/validation.hpp"

namespace scree {
namespace {

Error missing(const Simulation& simulation, JointId id) {
    const auto number = static_cast<std::uint64_t>(id);
    if (simulation.schedule.findUnmade(id) != nullptr)
        return Error{fmt::format("joint {} is yet to be made", number)};
    const bool existed = number != 0 && number <= simulation.bodies.lastJointId;
    return Error{
        fmt::format("joint {} {}", number, existed ? simulation.whyGone() : "does not exist")};
}

/// Checks one body of a joint, and puts the joint off until that body is made.
Status checkEnd(const Simulation& simulation, BodyId id, JointDef& def) {
    Vec2 position;
    if (const Body* body = simulation.bodies.find(id)) {
        position = body->motion.position;
    } else if (const auto* unmade = simulation.schedule.findUnmade(id)) {
        const auto& [tick, edit] = *unmade;
        const Rect box =
            intersect(boundsOf(std::get<NewBody>(edit).def.shape), simulation.grid.limits());
        position = {box.x + box.width / 2.0, box.y + box.height / 2.0};
        def.tick = std::max(def.tick, tick);
    } else {
        return missing(simulation, id);
    }
    const Status status = withinReach(def.at, position);
    return status && def.from ? withinReach(*def.from, position) : status;
}

/// Sets a part of a joint if `check(joint)` allows it, and wakes its bodies if that is a change.
template <class Check, class Part, class Value>
Status adjust(Simulation& simulation, JointId id, const Check& check, const Part& part,
              const Value& value) {
    Joint* joint = simulation.bodies.findJoint(id);
    if (joint == nullptr) return missing(simulation, id);
    Status status = check(*joint);
    if (status && std::exchange(std::invoke(part, *joint), value) != value)
        simulation.bodies.wakeEnds(*joint);
    return status;
}

}  // namespace

Result<JointId> World::addJoint(const JointDef& def) {
    const Call<&World::addJoint> call(*this, def);
    JointDef checked = def;
    Status status = validate(def);
    if (status) status = checkEnd(*simulation_, def.first, checked);
    if (status && def.second) status = checkEnd(*simulation_, *def.second, checked);
    if (!status) return status.error();
    if (def.tied && checked.tick <= tick() && !canTie(def.at, simulation_->grid))
        return Error{
            fmt::format("there is no terrain at [{}, {}] to tie the joint to", def.at.x, def.at.y)};
    const JointId id = simulation_->bodies.newJointId();
    simulation_->edit(checked.tick, NewJoint{id, checked});
    return id;
}

Status World::removeJoint(JointId id) {
    const Call<&World::removeJoint> call(*this, id);
    if (simulation_->schedule.callOff(id)) return {};
    if (!hasJoint(id)) return missing(*simulation_, id);
    simulation_->bodies.removeJoint(id);
    return {};
}

Status World::setMotor(JointId id, Motor motor) {
    const Call<&World::setMotor> call(*this, id, motor);
    const auto check = [&](const Joint& joint) { return validate(motor, joint.kind); };
    return adjust(*simulation_, id, check, &Joint::motor, motor);
}

Status World::setLimits(JointId id, std::optional<JointLimits> limits) {
    const Call<&World::setLimits> call(*this, id, limits);
    const auto check = [&](const Joint& joint) {
        return validate(limits.value_or(JointLimits{}), joint.kind);
    };
    return adjust(*simulation_, id, check, &Joint::limits, limits);
}

Status World::setLength(JointId id, double length) {
    const Call<&World::setLength> call(*this, id, length);
    const auto check = [&](const Joint& joint) {
        return firstError({validateHas(joint.kind, &JointTraits::hasLength, "a length"),
                           validateRange("length", length, 0, kMaxJointReach)});
    };
    return adjust(*simulation_, id, check, &Joint::length, length);
}

Status World::setTarget(JointId id, Vec2 target) {
    const Call<&World::setTarget> call(*this, id, target);
    const auto check = [&](const Joint& joint) {
        return firstError({validateHas(joint.kind, &JointTraits::hasTarget, "a target"),
                           validatePoint("the target", target),
                           withinReach(target, simulation_->bodies.pointOf(joint.ends[0]))});
    };
    return adjust(
        *simulation_, id, check, [](Joint& joint) -> Vec2& { return joint.ends[1].anchor; },
        target);
}

bool World::hasJoint(JointId id) const {
    return simulation_->bodies.joints().contains(id);
}

Result<JointState> World::joint(JointId id) const {
    const StandardFloats floats;
    if (!hasJoint(id)) return missing(*simulation_, id);
    return stateOf(simulation_->bodies.joints().at(id), simulation_->bodies);
}

std::vector<JointState> World::joints() const {
    const StandardFloats floats;
    std::vector<JointState> states;
    for (const auto& [id, joint] : simulation_->bodies.joints())
        states.push_back(stateOf(joint, simulation_->bodies));
    return states;
}

}  // namespace scree
