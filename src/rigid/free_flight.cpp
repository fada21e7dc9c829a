#include "rigid/solver.hpp"

namespace scree {

void flyFree(RigidBody& body) {
    Motion& motion = body.motion;
    if (body.movable()) {
        const Vec2 gain = body.external.force * (kTickSeconds / body.loadedMass());
        const double turn = body.external.torque * kTickSeconds / body.loadedInertia();
        motion.velocity = atMost(motion.velocity + gain, kMaxBodySpeed);
        if (!body.settings.fixedRotation)
            motion.spin = std::clamp(motion.spin + turn, -kMaxBodySpin, kMaxBodySpin);
    }
    motion.position += motion.velocity * kTickSeconds;
    motion.angle += motion.spin * kTickSeconds;
    body.impulses.clear();
    body.neighbours.clear();
    body.contactForces.clear();
}

}  // namespace scree
