// A hinge holds a point, and may have a motor and limits.
#include "rigid/box2d/joint_parts.hpp"

namespace scree {
namespace {

b2Joint* createHinge(b2World& world, const Joint& joint, const SolverEnd& first,
                     const SolverEnd& second) {
    auto def = jointDefBetween<b2RevoluteJointDef>(first, second);
    def.userData = curveOfHinge(first, second);
    setTurningMotor(motorOf(joint, pivotFrictionOf(joint), spinBetween(first, second),
                            bendOf(joint, first, second)),
                    def);
    if (joint.limits) {
        def.enableLimit = true;
        def.referenceAngle = referenceAngleOf(joint, first, second);
        def.lowerAngle = static_cast<float>(joint.limits->lower);
        def.upperAngle = static_cast<float>(joint.limits->upper);
    }
    return world.CreateJoint(&def);
}

}  // namespace

template <>
JointImpulses b2Internals::impulsesOf<b2RevoluteJoint>(b2Joint& joint) {
    auto& own = static_cast<b2RevoluteJoint&>(joint);
    return {&own.m_impulse.x, &own.m_impulse.y, &own.m_motorImpulse, &own.m_lowerImpulse,
            &own.m_upperImpulse};
}

const JointSolver kHingeSolver{createHinge, b2Internals::impulsesOf<b2RevoluteJoint>};

}  // namespace scree
