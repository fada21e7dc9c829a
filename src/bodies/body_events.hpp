// Tells the game what has happened to bodies.
#pragma once

#include <optional>

#include "bodies/workspace.hpp"

namespace scree {

/// In cells/s. The jitter of a heap, and the press of a character on a crate, stay below it.
inline constexpr double kSlowestHeard = 40;

/// From its blow of this tick, if that was hard enough. The stamps near it must have moved.
std::optional<Event> findImpact(const Body& body, Workspace& space);
/// The body has just touched liquid.
void reportSplash(const Body& body, Workspace& space);
/// Before the joint is removed. `at` is where it held.
void reportBreak(const Joint& joint, Vec2 at, Workspace& space);

}  // namespace scree
