#include "rigid/box2d/joints.hpp"

namespace scree {

b2Joint* addJoint(b2World& world, const Joint& joint, const SolverEnd& first,
                  const SolverEnd& second) {
    const JointSolver& solver = *traitsOf(joint.kind).solver;
    b2Joint* made = solver.create(world, joint, first, second);
    const JointImpulses impulses = solver.impulsesOf(*made);
    for (std::size_t index = 0; index < impulses.size() && impulses[index] != nullptr; ++index)
        *impulses[index] = joint.impulses[index];
    return made;
}

void recordJoint(b2Joint& solved, Joint& joint) {
    const JointImpulses impulses = traitsOf(joint.kind).solver->impulsesOf(solved);
    for (std::size_t index = 0; index < impulses.size() && impulses[index] != nullptr; ++index)
        joint.impulses[index] = isSound(*impulses[index]) ? *impulses[index] : 0;
    const double strain = length(toCells(solved.GetReactionForce(kTicksPerSecond)));
    joint.strain = strain < kMaxForce ? strain : kMaxForce;
}

}  // namespace scree
