// Joints, into Box2D and back.
#pragma once

#include "rigid/box2d/units.hpp"

namespace scree {

/// One end of a joint, as Box2D has it.
struct SolverEnd {
    b2Body* body;
    b2Vec2 anchor;
    double angle;  ///< The body's own, of which Box2D has only the part within a turn.
};

/// Makes the joint, with the impulses of its last tick.
b2Joint* addJoint(b2World& world, const Joint& joint, const SolverEnd& first,
                  const SolverEnd& second);
/// Takes back its impulses and its strain.
void recordJoint(b2Joint& solved, Joint& joint);

}  // namespace scree
