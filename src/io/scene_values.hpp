// The values that several of a scene's tables share. Each function throws as those of values.hpp.
#pragma once

#include <scree/world.hpp>

#include "input/document.hpp"
#include "io/shapes.hpp"

namespace scree {

Point asPoint(const Value& value);
Vec2 asVec2(const Value& value);
Rect asRect(const Value& value);
Disc asDisc(const Value& value);
PolygonShape asPolygon(const Value& value);
/// The stroke has a width of 1.
Stroke asLine(const Value& value);
double asTemperature(const Value& value);
MaterialId asMaterial(const Value& value, const World& world);
/// Reads the keys `category` and `mask` of a table. Those that it lacks stay as in `filter`.
CollisionFilter readFilter(const Value& table, CollisionFilter filter);

}  // namespace scree
