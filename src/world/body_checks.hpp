// What the calls for bodies and those for joints both check.
#pragma once

#include "world/simulation.hpp"

namespace scree {

/// Says why there is no body of some id.
Error missing(const Simulation& simulation, BodyId id);
/// Checks that a point is near enough to a body's position to hold or to push the body there.
Status withinReach(Vec2 point, Vec2 body);

}  // namespace scree
