#include "rigid/box2d/joints.hpp"

namespace scree {
namespace {

// Box2D has no setters for a joint's impulses. A derived struct may name its protected members.

struct HingeAccess : b2RevoluteJoint {
    static std::array<float*, 3> impulses(b2RevoluteJoint& joint) {
        b2Vec2& linear = joint.*&HingeAccess::m_impulse;
        return {&linear.x, &linear.y, &(joint.*&HingeAccess::m_motorImpulse)};
    }
};

struct WeldAccess : b2WeldJoint {
    static std::array<float*, 3> impulses(b2WeldJoint& joint) {
        b2Vec3& all = joint.*&WeldAccess::m_impulse;
        return {&all.x, &all.y, &all.z};
    }
};

struct RopeAccess : b2DistanceJoint {
    static std::array<float*, 3> impulses(b2DistanceJoint& joint) {
        return {&(joint.*&RopeAccess::m_impulse), &(joint.*&RopeAccess::m_lowerImpulse),
                &(joint.*&RopeAccess::m_upperImpulse)};
    }
};

std::array<float*, 3> impulsesOf(b2Joint& joint, JointKind kind) {
    if (kind == JointKind::Hinge)
        return HingeAccess::impulses(static_cast<b2RevoluteJoint&>(joint));
    if (kind == JointKind::Weld) return WeldAccess::impulses(static_cast<b2WeldJoint&>(joint));
    return RopeAccess::impulses(static_cast<b2DistanceJoint&>(joint));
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
