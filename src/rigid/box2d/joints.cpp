#include "rigid/box2d/joints.hpp"

#include "rigid/box2d/internals.hpp"

namespace scree {
namespace {

b2Internals::Impulses impulsesOf(b2Joint& joint, JointKind kind) {
    if (kind == JointKind::Hinge)
        return b2Internals::impulsesOf(static_cast<b2RevoluteJoint&>(joint));
    if (kind == JointKind::Weld) return b2Internals::impulsesOf(static_cast<b2WeldJoint&>(joint));
    return b2Internals::impulsesOf(static_cast<b2DistanceJoint&>(joint));
}

/// Box2D measures B against A.
template <class Def>
Def between(const SolverEnd& first, const SolverEnd& second) {
    Def def;
    def.bodyA = second.body;
    def.bodyB = first.body;
    def.localAnchorA = second.anchor;
    def.localAnchorB = first.anchor;
    return def;
}

b2Joint* create(b2World& world, const Joint& joint, const SolverEnd& first,
                const SolverEnd& second) {
    if (joint.kind == JointKind::Hinge) {
        auto def = between<b2RevoluteJointDef>(first, second);
        def.enableMotor = joint.motor.torque > 0;
        def.motorSpeed = static_cast<float>(joint.motor.speed);
        def.maxMotorTorque = toMetres(joint.motor.torque * kMetresPerCell);
        return world.CreateJoint(&def);
    }
    if (joint.kind == JointKind::Weld) {
        auto def = between<b2WeldJointDef>(first, second);
        const auto bent = static_cast<float>(first.angle - second.angle - joint.angle);
        def.referenceAngle = first.body->GetAngle() - second.body->GetAngle() - bent;
        return world.CreateJoint(&def);
    }
    auto def = between<b2DistanceJointDef>(first, second);
    def.length = def.maxLength = toMetres(joint.length);
    def.minLength = 0;
    def.collideConnected = true;
    return world.CreateJoint(&def);
}

}  // namespace

b2Joint* addJoint(b2World& world, const Joint& joint, const SolverEnd& first,
                  const SolverEnd& second) {
    b2Joint* made = create(world, joint, first, second);
    const std::array<float*, 3> impulses = impulsesOf(*made, joint.kind);
    for (std::size_t index = 0; index < impulses.size(); ++index) {
        *impulses[index] = joint.impulses[index];
    }
    return made;
}

void recordJoint(b2Joint& solved, Joint& joint) {
    const std::array<float*, 3> impulses = impulsesOf(solved, joint.kind);
    for (std::size_t index = 0; index < impulses.size(); ++index) {
        joint.impulses[index] = isSound(*impulses[index]) ? *impulses[index] : 0;
    }
    const double strain = length(toCells(solved.GetReactionForce(kTicksPerSecond)));
    joint.strain = strain < kMaxForce ? strain : kMaxForce;
}

}  // namespace scree
