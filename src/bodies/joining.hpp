// Makes joints, tells of their state, and breaks those whose terrain has gone.
#pragma once

#include "bodies/bodies.hpp"
#include "grid/event_log.hpp"

namespace scree {

/// Whether terrain lies near enough to a point for a joint to be tied there.
bool canTie(Vec2 point, const Grid& grid);

/// `def` must be valid. It does nothing if a body or the terrain has gone, or lies out of reach.
void makeJoint(JointId id, const JointDef& def, Bodies& bodies, const Grid& grid);

JointState stateOf(const Joint& joint, const Bodies& bodies);

/// Breaks the joints that were tied to terrain in a rectangle, where that has gone.
void breakUntied(Rect changed, Bodies& bodies, const Grid& grid, EventLog& events);

}  // namespace scree
