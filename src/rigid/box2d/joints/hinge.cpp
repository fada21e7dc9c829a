// A hinge holds a point, and may have a motor.
#include "rigid/box2d/joints.hpp"

namespace scree {
namespace {

b2Joint* createHinge(b2World& world, const Joint& joint, const SolverEnd& first,
                     const SolverEnd& second) {
    auto def = jointDefBetween<b2RevoluteJointDef>(first, second);
    def.enableMotor = joint.motor.torque > 0;
    def.motorSpeed = static_cast<float>(joint.motor.speed);
    def.maxMotorTorque = toMetres(joint.motor.torque * kMetresPerCell);
    return world.CreateJoint(&def);
}

}  // namespace

template <>
JointImpulses b2Internals::impulsesOf<b2RevoluteJoint>(b2Joint& joint) {
    auto& own = static_cast<b2RevoluteJoint&>(joint);
    return {&own.m_impulse.x, &own.m_impulse.y, &own.m_motorImpulse};
}

const JointSolver kHingeSolver{createHinge, b2Internals::impulsesOf<b2RevoluteJoint>};

}  // namespace scree
