// The members of World for bodies, joints and explosions.
#include <scree/world.hpp>

#include <fmt/format.h>

#include "base/float_mode.hpp"
#include "bodies/mesh_lines.hpp"
#include "bodies/stamps/fixing.hpp"
#include "grid/paint.hpp"
#include "world/pass.hpp"
#include "world/validation.hpp"

namespace scree {
namespace {

Error missing(const Simulation& simulation, BodyId id) {
    const auto number = static_cast<std::uint64_t>(id);
    if (const auto* unmade = simulation.schedule.findUnmade(id))
        return Error{fmt::format("body {} is not made until tick {}", number, unmade->first)};
    const bool existed = id != kNoBody && number <= simulation.bodies.lastBodyId;
    return Error{existed ? fmt::format("body {} {}", number, simulation.whyGone())
                         : fmt::format("there is no body {}", number)};
}

Error missing(const Simulation& simulation, JointId id) {
    const auto number = static_cast<std::uint64_t>(id);
    if (simulation.schedule.findUnmade(id) != nullptr)
        return Error{fmt::format("joint {} is yet to be made", number)};
    const bool existed = number != 0 && number <= simulation.bodies.lastJointId;
    return Error{
        fmt::format("joint {} {}", number, existed ? simulation.whyGone() : "does not exist")};
}

BodyState stateOf(const Body& body) {
    const auto& [position, angle, velocity, spin] = body.motion;
    return {body.id, body.name,          position,          angle,      velocity,
            spin,    body.massData.mass, body.pixels.count, body.awake, body.frozen};
}

Status withinReach(Vec2 point, Vec2 body) {
    if (length(point - body) <= kMaxJointReach) return {};
    return Error{fmt::format("[{}, {}] is {:.0f} cells from the body, but the limit is {}", point.x,
                             point.y, length(point - body), kMaxJointReach)};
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

Status applyImpulseTo(Simulation& simulation, BodyId id, Vec2 impulse, std::optional<Vec2> at,
                      double twist) {
    Body* body = simulation.bodies.find(id);
    if (body == nullptr) return missing(simulation, id);
    if (at) {
        if (Status status = withinReach(*at, body->motion.position); !status) return status;
        twist += cross(*at - body->motion.position, impulse);
    }
    if (body->kinematic || body->frozen || (impulse == Vec2{} && twist == 0)) return {};
    body->applyImpulse(impulse, twist);
    simulation.bodies.wake(*body);
    return {};
}

}  // namespace

Result<BodyId> World::addBody(BodyDef def) {
    const Call<&World::addBody> call(*this, def);
    if (const Status status = validate(def, simulation_->grid); !status) return status.error();
    const BodyId id = simulation_->bodies.newBodyId();
    const std::uint64_t when = def.tick;
    simulation_->edit(when, NewBody{id, std::move(def)});
    return id;
}

Status World::turnIntoTerrain(BodyId id) {
    const Call<&World::turnIntoTerrain> call(*this, id);
    Body* body = simulation_->bodies.find(id);
    if (body == nullptr) return missing(*simulation_, id);
    if (!simulation_->grid.runsAll(body->surroundings()))
        return Error{"the body lies partly in frozen chunks"};
    SerialPass pass(*simulation_);
    fixAsTerrain(*body, pass.space, pass.stamper);
    pass.finish();
    simulation_->collectIncidents();
    simulation_->finishEdit();
    return {};
}

Status World::removeBody(BodyId id) {
    const Call<&World::removeBody> call(*this, id);
    if (simulation_->schedule.callOff(id)) return {};
    Body* body = simulation_->bodies.find(id);
    if (body == nullptr) return missing(*simulation_, id);
    SerialPass(*simulation_).stamper.lift(*body);
    simulation_->bodies.remove(*body);
    simulation_->finishEdit();
    return {};
}

Status World::setVelocity(BodyId id, Vec2 velocity, double spin) {
    const Call<kSetBodyVelocity> call(*this, id, velocity, spin);
    if (Status status = validateMotion(velocity, spin); !status) return status;
    Body* body = simulation_->bodies.find(id);
    if (body == nullptr) return missing(*simulation_, id);
    if (body->frozen) {
        body->resumption = {velocity, spin, true};
        return {};
    }
    if (body->motion.velocity == velocity && body->motion.spin == spin) return {};
    body->motion.velocity = velocity;
    body->motion.spin = spin;
    simulation_->bodies.wake(*body);
    return {};
}

Status World::applyImpulse(BodyId id, Vec2 impulse, std::optional<Vec2> at) {
    const Call<&World::applyImpulse> call(*this, id, impulse, at);
    const Status status = validateForce("the impulse", impulse);
    return status ? applyImpulseTo(*simulation_, id, impulse, at, 0) : status;
}

Status World::applyForce(BodyId id, Vec2 force, std::optional<Vec2> at) {
    const Call<&World::applyForce> call(*this, id, force, at);
    const Status status = validateForce("the force", force);
    return status ? applyImpulseTo(*simulation_, id, force * kTickSeconds, at, 0) : status;
}

Status World::applyTorque(BodyId id, double torque) {
    const Call<&World::applyTorque> call(*this, id, torque);
    if (std::abs(torque) <= kMaxForce)
        return applyImpulseTo(*simulation_, id, {}, {}, torque * kTickSeconds);
    return Error{
        fmt::format("the torque is {}, but its size must be at most {}", torque, kMaxForce)};
}

Result<JointId> World::addJoint(const JointDef& def) {
    const Call<&World::addJoint> call(*this, def);
    JointDef checked = def;
    Status status = validate(def);
    if (status) status = checkEnd(*simulation_, def.first, checked);
    if (status && def.second) status = checkEnd(*simulation_, *def.second, checked);
    if (!status) return status.error();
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
    if (Status status = validate(motor); !status) return status;
    Joint* joint = simulation_->bodies.findJoint(id);
    if (joint == nullptr) return missing(*simulation_, id);
    if (Status status = validateHasMotor(joint->kind); !status) return status;
    if (joint->motor.speed == motor.speed && joint->motor.torque == motor.torque) return {};
    joint->motor = motor;
    simulation_->bodies.wakeEnds(*joint);
    return {};
}

Status World::explode(const ExplosionDef& def) {
    const Call<&World::explode> call(*this, def);
    Status status = validate(def, simulation_->grid);
    if (status) simulation_->edit(def.tick, def);
    return status;
}

Result<BodyState> World::body(BodyId id) const {
    const StandardFloats floats;
    const Body* found = Simulation::of(*this).bodies.find(id);
    if (found == nullptr) return missing(*simulation_, id);
    return stateOf(*found);
}

std::vector<BodyState> World::bodies() const {
    const StandardFloats floats;
    std::vector<BodyState> states;
    for (const auto& [id, body] : simulation_->bodies.all()) states.push_back(stateOf(body));
    return states;
}

bool World::hasJoint(JointId id) const {
    return simulation_->bodies.joints().contains(id);
}

std::vector<JointState> World::joints() const {
    const StandardFloats floats;
    const Bodies& bodies = simulation_->bodies;
    std::vector<JointState> states;
    for (const auto& [id, joint] : bodies.joints()) {
        const auto& [first, second] = joint.ends;
        states.push_back({id, joint.kind, first.body, second.body, bodies.pointOf(first),
                          bodies.pointOf(second)});
    }
    return states;
}

std::size_t World::particleCount() const {
    const Particles& particles = simulation_->particles;
    return particles.flying().size() + particles.waiting.count();
}

Result<std::vector<MeshLine>> World::meshLines(Rect rect) const {
    const StandardFloats floats;
    if (const Status status = validateBuffer(rect, UINT64_MAX); !status) return status.error();
    return findMeshLines(simulation_->bodies, simulation_->grid, rect);
}

}  // namespace scree
