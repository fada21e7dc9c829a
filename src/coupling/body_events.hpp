// Tells the game what has happened to bodies.
#pragma once

#include "coupling/workspace.hpp"

namespace scree {

/// From the blows of this tick.
void reportImpacts(Workspace& space);
/// The body has just touched liquid.
void reportSplash(const Body& body, Workspace& space);
/// Before the joint is removed. `at` is where it held.
void reportBreak(const Joint& joint, Vec2 at, Workspace& space);

}  // namespace scree
