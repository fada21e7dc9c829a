// Finds a scene's tables that change nothing, such as a placement that lies outside the world.
#pragma once

#include <scree/world.hpp>

#include "input/warnings.hpp"

namespace scree {

// Each takes a table, what was read from it, and the world's bounds.

void warnIfIdle(const Value& table, const PlaceDef& def, Rect bounds, Warnings& warnings);
void warnIfIdle(const Value& table, const FlowDef& def, Rect bounds, Warnings& warnings);
void warnIfIdle(const Value& table, const ExplosionDef& def, Rect bounds, Warnings& warnings);

}  // namespace scree
