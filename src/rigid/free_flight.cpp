#include "rigid/solver.hpp"

namespace scree {

void flyFree(RigidBody& body) {
    Motion& motion = body.motion;
    if (body.movable()) {
        const ExternalForce& external = body.external;
        const Vec2 gain =
            external.force * (kTickSeconds / (body.massData.mass + external.carriedMass));
        const double turn =
            external.torque * kTickSeconds / (body.massData.inertia + external.carriedInertia);
        motion.velocity = atMost(motion.velocity + gain, kMaxBodySpeed);
        motion.spin = std::clamp(motion.spin + turn, -kMaxBodySpin, kMaxBodySpin);
    }
    motion.position += motion.velocity * kTickSeconds;
    motion.angle += motion.spin * kTickSeconds;
    body.impulses.clear();
    body.neighbours.clear();
    body.contactForces.clear();
}

}  // namespace scree
