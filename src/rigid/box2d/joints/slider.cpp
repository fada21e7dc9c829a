// A slider holds a line and an angle, and may have a motor and limits.
#include "rigid/box2d/joint_parts.hpp"

namespace scree {
namespace {

b2Joint* createSlider(b2World& world, const Joint& joint, const SolverEnd& first,
                      const SolverEnd& second) {
    auto def = jointDefBetween<b2PrismaticJointDef>(first, second);
    def.localAxisA = axisOf(joint);
    def.referenceAngle = referenceAngleOf(joint, first, second);
    limitTravel(joint, def);
    const b2Vec2 axis = second.body->GetWorldVector(def.localAxisA);
    const double travel = b2Dot(first.point() - second.point(), axis) / kMetresPerCell;
    const double rate =
        b2Dot(first.body->GetLinearVelocity() -
                  second.body->GetLinearVelocityFromWorldPoint(first.body->GetPosition()),
              axis);
    const double sideForce = std::abs(joint.impulses[0]) / (kMetresPerCell * kTickSeconds);
    const Motor motor =
        motorOf(joint, std::min(joint.friction * sideForce, kMaxForce), rate, travel);
    def.enableMotor = motor.torque > 0;
    def.motorSpeed = toMetres(motor.speed);
    def.maxMotorForce = toMetres(motor.torque);
    return world.CreateJoint(&def);
}

}  // namespace

template <>
JointImpulses b2Internals::impulsesOf<b2PrismaticJoint>(b2Joint& joint) {
    auto& own = static_cast<b2PrismaticJoint&>(joint);
    return {&own.m_impulse.x, &own.m_impulse.y, &own.m_motorImpulse, &own.m_lowerImpulse,
            &own.m_upperImpulse};
}

const JointSolver kSliderSolver{createSlider, b2Internals::impulsesOf<b2PrismaticJoint>};

}  // namespace scree
