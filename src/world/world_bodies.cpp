// The members of World for bodies and explosions.
#include <scree/world.hpp>

#include <fmt/format.h>

#include "base/float_mode.hpp"
#include "bodies/mesh_lines.hpp"
#include "bodies/stamps/fixing.hpp"
#include "grid/paint.hpp"
#include "world/body_checks.hpp"
#include "world/pass.hpp"
#include "world/validation.hpp"

namespace scree {
namespace {

BodyState stateOf(const Body& body) {
    const auto& [position, angle, velocity, spin] = body.motion;
    const Frame origin = body.frame().from(body.origin);
    return {body.id,        body.name,          position,          angle,      velocity,
            spin,           body.massData.mass, body.pixels.count, body.awake, body.frozen,
            body.kinematic, body.settings,      origin.origin,     origin.axis};
}

/// Wakes a body and all that may notice that it has changed.
void wakeAround(Simulation& simulation, Body& body) {
    simulation.bodies.wake(body);
    simulation.bodies.wakeNeighbours(body);
    simulation.characters.disturb(body.stamp.box());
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

Error missing(const Simulation& simulation, BodyId id) {
    const auto number = static_cast<std::uint64_t>(id);
    if (const auto* unmade = simulation.schedule.findUnmade(id))
        return Error{fmt::format("body {} is not made until tick {}", number, unmade->first)};
    const bool existed = id != kNoBody && number <= simulation.bodies.lastBodyId;
    return Error{existed ? fmt::format("body {} {}", number, simulation.whyGone())
                         : fmt::format("there is no body {}", number)};
}

Status withinReach(Vec2 point, Vec2 body) {
    if (length(point - body) <= kMaxJointReach) return {};
    return Error{fmt::format("[{}, {}] is {:.0f} cells from the body, but the limit is {}", point.x,
                             point.y, length(point - body), kMaxJointReach)};
}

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

Status World::teleport(BodyId id, Vec2 position, double angle) {
    const Call<kTeleportBody> call(*this, id, position, angle);
    Status status = firstError({validatePoint("position", position), validateAngle(angle)});
    if (status) status = validateRuns(position, simulation_->grid);
    if (!status) return status;
    Body* body = simulation_->bodies.find(id);
    if (body == nullptr) return missing(*simulation_, id);
    wakeAround(*simulation_, *body);
    body->motion.position = position;
    body->motion.angle = angle;
    body->impulses.clear();
    body->neighbours.clear();
    body->cellLoads.clear();
    body->flowForce.reset();
    SerialPass pass(*simulation_);
    pass.stamper.teleport(*body);
    pass.finish();
    simulation_->finishEdit();
    return {};
}

Status World::setKinematic(BodyId id, bool kinematic) {
    const Call<&World::setKinematic> call(*this, id, kinematic);
    Body* body = simulation_->bodies.find(id);
    if (body == nullptr) return missing(*simulation_, id);
    if (std::exchange(body->kinematic, kinematic) == kinematic) return {};
    body->reweigh(simulation_->materials);
    wakeAround(*simulation_, *body);
    return {};
}

Status World::configure(BodyId id, const BodySettings& settings) {
    const Call<kConfigureBody> call(*this, id, settings);
    if (Status status = validate(settings); !status) return status;
    Body* body = simulation_->bodies.find(id);
    if (body == nullptr) return missing(*simulation_, id);
    body->settings.userData = settings.userData;
    if (std::exchange(body->settings, settings) != settings) wakeAround(*simulation_, *body);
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
