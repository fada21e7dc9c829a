// A drag pulls a point of a body to a target, by a spring of limited force.
#include "rigid/box2d/joint_parts.hpp"

namespace scree {
namespace {

b2Joint* createDrag(b2World& world, const Joint& joint, const SolverEnd& first,
                    const SolverEnd& second) {
    b2MouseJointDef def;
    def.bodyA = second.body;
    def.bodyB = first.body;
    // Box2D takes hold of the body at the first target.
    def.target = first.point();
    def.maxForce = toMetres(joint.maxForce);
    setSpring(joint, def);
    auto* made = static_cast<b2MouseJoint*>(world.CreateJoint(&def));
    made->SetTarget(second.point());
    return made;
}

}  // namespace

template <>
JointImpulses b2Internals::impulsesOf<b2MouseJoint>(b2Joint& joint) {
    auto& own = static_cast<b2MouseJoint&>(joint);
    return {&own.m_impulse.x, &own.m_impulse.y};
}

const JointSolver kDragSolver{createDrag, b2Internals::impulsesOf<b2MouseJoint>};

}  // namespace scree
