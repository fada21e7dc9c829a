// A weld holds a point, and the angle between its bodies.
#include "rigid/box2d/joints.hpp"

namespace scree {
namespace {

b2Joint* createWeld(b2World& world, const Joint& joint, const SolverEnd& first,
                    const SolverEnd& second) {
    auto def = jointDefBetween<b2WeldJointDef>(first, second);
    const auto bent = static_cast<float>(first.angle - second.angle - joint.angle);
    def.referenceAngle = first.body->GetAngle() - second.body->GetAngle() - bent;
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
