#include "rigid/solver.hpp"

namespace scree {

void flyFree(RigidBody& body) {
    Motion& motion = body.motion;
    if (body.movable()) {
        const Push& push = body.push;
        const Vec2 gain = push.force * (kTickSeconds / (body.bulk.mass + push.carriedMass));
        const double turn = push.torque * kTickSeconds / (body.bulk.inertia + push.carriedInertia);
        motion.velocity = atMost(motion.velocity + gain, kMaxBodySpeed);
        motion.spin = std::clamp(motion.spin + turn, -kMaxBodySpin, kMaxBodySpin);
    }
    motion.position += motion.velocity * kTickSeconds;
    motion.angle += motion.spin * kTickSeconds;
    body.touches.clear();
    body.neighbours.clear();
    body.thrusts.clear();
}

}  // namespace scree
