// A weld holds a point, and the angle between its bodies.
#include "rigid/box2d/joint_parts.hpp"

namespace scree {
namespace {

b2Joint* createWeld(b2World& world, const Joint& joint, const SolverEnd& first,
                    const SolverEnd& second) {
    auto def = jointDefBetween<b2WeldJointDef>(first, second);
    def.referenceAngle = referenceAngleOf(joint, first, second);
    return world.CreateJoint(&def);
}

}  // namespace

template <>
JointImpulses b2Internals::impulsesOf<b2WeldJoint>(b2Joint& joint) {
    auto& own = static_cast<b2WeldJoint&>(joint);
    return {&own.m_impulse.x, &own.m_impulse.y, &own.m_impulse.z};
}

const JointSolver kWeldSolver{createWeld, b2Internals::impulsesOf<b2WeldJoint>};

}  // namespace scree
