// Scheduled edits, as a save holds them.
#include "world/state.hpp"
#include "world/validation.hpp"

namespace scree {
namespace {

void put(ByteWriter& out, const Shape& shape) {
    out.put(static_cast<std::uint8_t>(shape.index()));
    if (const auto* rect = std::get_if<Rect>(&shape)) out.put(*rect);
    if (const auto* disc = std::get_if<Disc>(&shape)) out.put(*disc);
    if (const auto* stencil = std::get_if<Stencil>(&shape)) {
        out.put(stencil->rect, !stencil->art.empty());
        out.putAll(std::span(stencil->materials));
        out.putAll(std::span(stencil->art));
    }
}

Shape getShape(ByteReader& in) {
    const auto kind = in.get<std::uint8_t>();
    if (kind == 0) return in.get<Rect>();
    if (kind == 1) return in.get<Disc>();
    require(kind == 2, "an edit has an unknown shape");
    Stencil stencil{.rect = in.get<Rect>()};
    const bool hasArt = in.getFlag();
    const auto cells = static_cast<std::size_t>(area(stencil.rect));
    stencil.materials = in.getAll<MaterialId>(cells);
    stencil.art = in.getAll<Color>(hasArt ? cells : 0);
    return stencil;
}

void put(ByteWriter& out, const PlaceDef& def) {
    put(out, def.shape);
    out.put(def.material);
    out.putOptional(def.temperature);
}

PlaceDef getPlacement(ByteReader& in, const Simulation& simulation) {
    PlaceDef def{getShape(in), in.get<MaterialId>(), in.getOptional<double>()};
    requireValid(validate(def, simulation.grid));
    return def;
}

void put(ByteWriter& out, const NewBody& body) {
    const BodyDef& def = body.def;
    out.put(body.id);
    put(out, def.shape);
    out.put(def.material);
    out.putOptional(def.temperature);
    out.putText(def.name);
    out.put(def.angle, def.velocity, def.spin, def.kinematic);
}

NewBody getBody(ByteReader& in, const Simulation& simulation) {
    NewBody body{in.get<BodyId>(),
                 {getShape(in), in.get<MaterialId>(), in.getOptional<double>(), in.getText(),
                  in.get<double>(), in.get<Vec2>(), in.get<double>(), in.getFlag()}};
    requireValid(validate(body.def, simulation.grid));
    const Bodies& bodies = simulation.coupling.bodies;
    require(body.id != kNoBody && body.id <= BodyId{bodies.lastBodyId} &&
                bodies.find(body.id) == nullptr && !simulation.unmadeBodies.contains(body.id),
            "a body has a wrong id");
    return body;
}

void put(ByteWriter& out, const NewJoint& joint) {
    const JointDef& def = joint.def;
    out.put(joint.id, def.kind, def.first);
    out.putOptional(def.second);
    out.put(def.at);
    out.putOptional(def.from);
    out.putOptional(def.length);
    out.put(def.motor.speed, def.motor.torque);
    out.putOptional(def.breaksAbove);
}

NewJoint getJoint(ByteReader& in, const Simulation& simulation) {
    const NewJoint joint{in.get<JointId>(),
                         {in.get<JointKind>(),
                          in.get<BodyId>(),
                          in.getOptional<BodyId>(),
                          in.get<Vec2>(),
                          in.getOptional<Vec2>(),
                          in.getOptional<double>(),
                          {in.get<double>(), in.get<double>()},
                          in.getOptional<double>()}};
    requireValid(validate(joint.def));
    const Bodies& bodies = simulation.coupling.bodies;
    require(joint.id <= JointId{bodies.lastJointId} && !bodies.joints().contains(joint.id) &&
                !simulation.unmadeJoints.contains(joint.id),
            "a joint has a wrong id");
    return joint;
}

void put(ByteWriter& out, const ExplosionDef& def) {
    out.put(def.at, def.radius, def.power, def.temperature, def.flame, def.debris);
}

ExplosionDef getExplosion(ByteReader& in, const Simulation& simulation) {
    const ExplosionDef def{in.get<Vec2>(),   in.get<double>(),     in.get<double>(),
                           in.get<double>(), in.get<MaterialId>(), in.get<double>()};
    requireValid(validate(def, simulation.grid));
    return def;
}

Edit getEdit(ByteReader& in, const Simulation& simulation) {
    const auto kind = in.get<std::uint8_t>();
    if (kind == 0) return getPlacement(in, simulation);
    if (kind == 1) return getBody(in, simulation);
    if (kind == 2) return getJoint(in, simulation);
    require(kind == 3, "an edit is of an unknown kind");
    return getExplosion(in, simulation);
}

}  // namespace

void writeEdit(std::uint64_t tick, const Edit& edit, ByteWriter& out) {
    out.put(tick, static_cast<std::uint8_t>(edit.index()));
    std::visit([&](const auto& each) { put(out, each); }, edit);
}

void readEdit(ByteReader& in, Simulation& simulation) {
    const auto tick = in.get<std::uint64_t>();
    require(tick > simulation.tick, "an edit is scheduled in the past");
    simulation.edit(tick, getEdit(in, simulation));
}

}  // namespace scree
