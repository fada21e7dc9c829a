// A wheel holds a point on a sprung line. It may have a motor, and limits to its travel.
#include "rigid/box2d/joint_parts.hpp"

namespace scree {
namespace {

b2Joint* createWheel(b2World& world, const Joint& joint, const SolverEnd& first,
                     const SolverEnd& second) {
    auto def = jointDefBetween<b2WheelJointDef>(first, second);
    def.localAxisA = axisOf(joint);
    setSpring(joint, def);
    limitTravel(joint, def);
    setTurningMotor(
        motorOf(joint, pivotFrictionOf(joint), spinBetween(first, second), std::nullopt), def);
    return world.CreateJoint(&def);
}

}  // namespace

template <>
JointImpulses b2Internals::impulsesOf<b2WheelJoint>(b2Joint& joint) {
    auto& own = static_cast<b2WheelJoint&>(joint);
    return {&own.m_impulse, &own.m_springImpulse, &own.m_motorImpulse, &own.m_lowerImpulse,
            &own.m_upperImpulse};
}

const JointSolver kWheelSolver{createWheel, b2Internals::impulsesOf<b2WheelJoint>};

}  // namespace scree
