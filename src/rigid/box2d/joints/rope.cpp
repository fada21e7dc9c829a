// A rope keeps its two ends within a length of each other.
#include "rigid/box2d/joint_parts.hpp"
#include "rigid/solver.hpp"

namespace scree {
namespace {

b2Joint* createRope(b2World& world, const Joint& joint, const SolverEnd& first,
                    const SolverEnd& second) {
    resistSwinging(joint, first, second);
    auto def = jointDefBetween<b2DistanceJointDef>(first, second);
    def.length = def.maxLength = std::max(
        toMetres(joint.length), b2Distance(first.point(), second.point()) - toMetres(kFastestReel));
    def.userData = curveOfRope(first, second);
    def.minLength = 0;
    def.collideConnected = true;
    return world.CreateJoint(&def);
}

}  // namespace

const JointSolver kRopeSolver{createRope, b2Internals::impulsesOf<b2DistanceJoint>};

}  // namespace scree
