// The members of World for bodies, joints and explosions.
#include <scree/world.hpp>

#include <fmt/format.h>

#include "base/float_mode.hpp"
#include "grid/paint.hpp"
#include "world/simulation.hpp"
#include "world/validation.hpp"

namespace scree {
namespace {

Error missing(const Simulation& simulation, BodyId id) {
    const auto number = static_cast<std::uint64_t>(id);
    const auto unmade = simulation.unmadeBodies.find(id);
    if (unmade != simulation.unmadeBodies.end()) {
        return Error{
            fmt::format("body {} is not made until tick {}", number, unmade->second->first)};
    }
    const bool existed = id != kNoBody && number <= simulation.coupling.bodies.lastBodyId;
    return Error{existed ? fmt::format("body {} {}", number, simulation.whyGone())
                         : fmt::format("there is no body {}", number)};
}

Error missing(const Simulation& simulation, JointId id) {
    const auto number = static_cast<std::uint64_t>(id);
    if (simulation.unmadeJoints.contains(id))
        return Error{fmt::format("joint {} is yet to be made", number)};
    const bool existed = number != 0 && number <= simulation.coupling.bodies.lastJointId;
    return Error{
        fmt::format("joint {} {}", number, existed ? simulation.whyGone() : "does not exist")};
}

BodyState stateOf(const Body& body) {
    const auto& [position, angle, velocity, spin] = body.motion;
    return {body.id, body.name,      position,          angle,      velocity,
            spin,    body.bulk.mass, body.pixels.count, body.awake, body.held};
}

Status withinReach(Vec2 point, Vec2 body) {
    if (length(point - body) <= kMaxJointReach) return {};
    return Error{fmt::format("[{}, {}] is {:.0f} cells from the body, but the limit is {}", point.x,
                             point.y, length(point - body), kMaxJointReach)};
}

/// Checks one body of a joint, and puts the joint off until that body is made.
Status checkEnd(const Simulation& simulation, BodyId id, JointDef& def) {
    Vec2 position;
    if (const Body* body = simulation.coupling.bodies.find(id)) {
        position = body->motion.position;
    } else if (const auto unmade = simulation.unmadeBodies.find(id);
               unmade != simulation.unmadeBodies.end()) {
        const auto& [tick, edit] = *unmade->second;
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

Status shove(Simulation& simulation, BodyId id, Vec2 impulse, std::optional<Vec2> at,
             double twist) {
    Body* body = simulation.coupling.bodies.find(id);
    if (body == nullptr) return missing(simulation, id);
    if (at) {
        if (Status status = withinReach(*at, body->motion.position); !status) return status;
        twist += cross(*at - body->motion.position, impulse);
    }
    if (body->kinematic || body->held || (impulse == Vec2{} && twist == 0)) return {};
    body->applyImpulse(impulse, twist);
    simulation.coupling.bodies.wake(*body);
    return {};
}

/// Returns whether the edit was waiting.
template <class Unmade, class Id>
bool callOff(Simulation& simulation, Unmade& unmade, Id id) {
    const auto found = unmade.find(id);
    if (found == unmade.end()) return false;
    simulation.scheduled.erase(found->second);
    unmade.erase(found);
    return true;
}

}  // namespace

Result<BodyId> World::addBody(BodyDef def) {
    const StandardFloats floats;
    simulation_->record(Call::AddBody, def);
    if (const Status status = validate(def, simulation_->grid); !status) return status.error();
    const BodyId id = simulation_->coupling.bodies.newBodyId();
    const std::uint64_t when = def.tick;
    simulation_->edit(when, NewBody{id, std::move(def)});
    return id;
}

Status World::turnIntoTerrain(BodyId id) {
    const StandardFloats floats;
    simulation_->record(Call::TurnIntoTerrain, id);
    Body* body = simulation_->coupling.bodies.find(id);
    if (body == nullptr) return missing(*simulation_, id);
    if (!simulation_->grid.runsAll(body->surroundings()))
        return Error{"the body lies partly in frozen chunks"};
    simulation_->coupling.turnIntoTerrain(*body);
    simulation_->finishEdit();
    return {};
}

Status World::removeBody(BodyId id) {
    const StandardFloats floats;
    simulation_->record(Call::RemoveBody, id);
    if (callOff(*simulation_, simulation_->unmadeBodies, id)) return {};
    Body* body = simulation_->coupling.bodies.find(id);
    if (body == nullptr) return missing(*simulation_, id);
    simulation_->coupling.removeBody(*body);
    simulation_->finishEdit();
    return {};
}

Status World::setVelocity(BodyId id, Vec2 velocity, double spin) {
    const StandardFloats floats;
    simulation_->record(Call::SetBodyVelocity, id, velocity, spin);
    if (Status status = validateMotion(velocity, spin); !status) return status;
    Body* body = simulation_->coupling.bodies.find(id);
    if (body == nullptr) return missing(*simulation_, id);
    if (body->held) {
        body->resumption = {velocity, spin, true};
        return {};
    }
    if (body->motion.velocity == velocity && body->motion.spin == spin) return {};
    body->motion.velocity = velocity;
    body->motion.spin = spin;
    simulation_->coupling.bodies.wake(*body);
    return {};
}

Status World::applyImpulse(BodyId id, Vec2 impulse, std::optional<Vec2> at) {
    const StandardFloats floats;
    simulation_->record(Call::ApplyImpulse, id, impulse, at);
    const Status status = validateForce("the impulse", impulse);
    return status ? shove(*simulation_, id, impulse, at, 0) : status;
}

Status World::applyForce(BodyId id, Vec2 force, std::optional<Vec2> at) {
    const StandardFloats floats;
    simulation_->record(Call::ApplyForce, id, force, at);
    const Status status = validateForce("the force", force);
    return status ? shove(*simulation_, id, force * kTickSeconds, at, 0) : status;
}

Status World::applyTorque(BodyId id, double torque) {
    const StandardFloats floats;
    simulation_->record(Call::ApplyTorque, id, torque);
    if (std::abs(torque) <= kMaxForce)
        return shove(*simulation_, id, {}, {}, torque * kTickSeconds);
    return Error{
        fmt::format("the torque is {}, but its size must be at most {}", torque, kMaxForce)};
}

Result<JointId> World::addJoint(const JointDef& def) {
    const StandardFloats floats;
    simulation_->record(Call::AddJoint, def);
    JointDef checked = def;
    Status status = validate(def);
    if (status) status = checkEnd(*simulation_, def.first, checked);
    if (status && def.second) status = checkEnd(*simulation_, *def.second, checked);
    if (!status) return status.error();
    const JointId id = simulation_->coupling.bodies.newJointId();
    simulation_->edit(checked.tick, NewJoint{id, checked});
    return id;
}

Status World::removeJoint(JointId id) {
    const StandardFloats floats;
    simulation_->record(Call::RemoveJoint, id);
    if (callOff(*simulation_, simulation_->unmadeJoints, id)) return {};
    if (!hasJoint(id)) return missing(*simulation_, id);
    simulation_->coupling.bodies.removeJoint(id);
    return {};
}

Status World::setMotor(JointId id, Motor motor) {
    const StandardFloats floats;
    simulation_->record(Call::SetMotor, id, motor);
    if (Status status = validate(motor); !status) return status;
    Joint* joint = simulation_->coupling.bodies.findJoint(id);
    if (joint == nullptr) return missing(*simulation_, id);
    if (joint->kind != JointKind::Hinge) return Error{"only a hinge has a motor"};
    if (joint->motor.speed == motor.speed && joint->motor.torque == motor.torque) return {};
    joint->motor = motor;
    simulation_->coupling.bodies.wakeEnds(*joint);
    return {};
}

Status World::explode(const ExplosionDef& def) {
    const StandardFloats floats;
    simulation_->record(Call::Explode, def);
    Status status = validate(def, simulation_->grid);
    if (status) simulation_->edit(def.tick, def);
    return status;
}

Result<BodyState> World::body(BodyId id) const {
    const StandardFloats floats;
    const Body* found = Simulation::of(*this).coupling.bodies.find(id);
    if (found == nullptr) return missing(*simulation_, id);
    return stateOf(*found);
}

std::vector<BodyState> World::bodies() const {
    const StandardFloats floats;
    std::vector<BodyState> states;
    for (const auto& [id, body] : simulation_->coupling.bodies.all())
        states.push_back(stateOf(body));
    return states;
}

bool World::hasJoint(JointId id) const {
    return simulation_->coupling.bodies.joints().contains(id);
}

std::vector<JointState> World::joints() const {
    const StandardFloats floats;
    const Bodies& bodies = simulation_->coupling.bodies;
    std::vector<JointState> states;
    for (const auto& [id, joint] : bodies.joints()) {
        const auto& [first, second] = joint.ends;
        states.push_back({id, joint.kind, first.body, second.body, bodies.pointOf(first),
                          bodies.pointOf(second)});
    }
    return states;
}

std::size_t World::particleCount() const {
    const Particles& particles = simulation_->coupling.particles;
    return particles.flying().size() + particles.waiting.count();
}

Result<std::vector<MeshLine>> World::meshLines(Rect rect) const {
    const StandardFloats floats;
    if (const Status status = validateBuffer(rect, UINT64_MAX); !status) return status.error();
    return simulation_->coupling.meshLines(rect);
}

}  // namespace scree
