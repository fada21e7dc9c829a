// Tells the game what has happened to bodies.
#pragma once

#include <optional>

#include "bodies/workspace.hpp"

namespace scree {

/// Returns the event for this tick's impact, if it was hard enough. Call once stamps have moved.
std::optional<Event> findImpact(const Body& body, Workspace& space);
/// Reports a splash for a body that has just touched liquid, if it is fast and at the surface.
void reportSplash(const Body& body, Workspace& space);
/// Reports that a joint has broken at the point `at`.
void reportBreak(const Joint& joint, Vec2 at, const Bodies& bodies, EventLog& events);

}  // namespace scree
