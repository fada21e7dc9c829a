// A spring draws its two ends to a length from each other.
#include "rigid/box2d/joint_parts.hpp"

namespace scree {
namespace {

b2Joint* createSpring(b2World& world, const Joint& joint, const SolverEnd& first,
                      const SolverEnd& second) {
    resistSwinging(joint, first, second);
    auto def = jointDefBetween<b2DistanceJointDef>(first, second);
    def.length = toMetres(joint.length);
    def.collideConnected = true;
    setSpring(joint, def);
    // Box2D's implicit step damps by stiffness × time of itself. A slow spring stays stable with
    // most of that taken away.
    const double turn = 2 * std::numbers::pi * joint.spring.frequency * kTickSeconds;
    def.damping -=
        def.stiffness * static_cast<float>(kTickSeconds * std::max(0.95 - 2 * turn, 0.0));
    return world.CreateJoint(&def);
}

}  // namespace

const JointSolver kSpringSolver{createSpring, b2Internals::impulsesOf<b2DistanceJoint>};

}  // namespace scree
