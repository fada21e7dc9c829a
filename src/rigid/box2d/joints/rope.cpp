// A rope keeps its two ends within a length of each other.
#include "rigid/box2d/joints.hpp"

namespace scree {
namespace {

b2Joint* createRope(b2World& world, const Joint& joint, const SolverEnd& first,
                    const SolverEnd& second) {
    auto def = jointDefBetween<b2DistanceJointDef>(first, second);
    def.length = def.maxLength = toMetres(joint.length);
    def.minLength = 0;
    def.collideConnected = true;
    return world.CreateJoint(&def);
}

}  // namespace

template <>
JointImpulses b2Internals::impulsesOf<b2DistanceJoint>(b2Joint& joint) {
    auto& own = static_cast<b2DistanceJoint&>(joint);
    return {&own.m_impulse, &own.m_lowerImpulse, &own.m_upperImpulse};
}

const JointSolver kRopeSolver{createRope, b2Internals::impulsesOf<b2DistanceJoint>};

}  // namespace scree
