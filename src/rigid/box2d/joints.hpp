// Joints, into Box2D and back.
#pragma once

#include "rigid/box2d/internals.hpp"
#include "rigid/box2d/units.hpp"
#include "rigid/joint_kinds.hpp"

namespace scree {

/// One end of a joint, as Box2D has it.
struct SolverEnd {
    b2Vec2 point() const { return body->GetWorldPoint(anchor); }

    b2Body* body;
    b2Vec2 anchor;
    double angle;  ///< The body's own, of which Box2D has only the part within a turn.
};

struct JointSolver {
    b2Joint* (*create)(b2World& world, const Joint& joint, const SolverEnd& first,
                       const SolverEnd& second);
    JointImpulses (*impulsesOf)(b2Joint& joint);
};

/// Makes the joint, with the impulses of its last tick.
b2Joint* addJoint(b2World& world, const Joint& joint, const SolverEnd& first,
                  const SolverEnd& second);
/// Copies the impulses and the strain from Box2D's joint into the record.
void recordJoint(b2Joint& solved, Joint& joint);

}  // namespace scree
