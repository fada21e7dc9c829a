// The shapes that Box2D collides. A fixture's user data is a key that is the same in every tick.
#pragma once

#include <span>

#include "rigid/box2d/units.hpp"

namespace scree {

/// Marks a fixture's key as that of a bearing.
inline constexpr std::uint64_t kBearingKey = 1U << 31;

void addEdges(b2Body& terrain, std::span<const TerrainEdge> edges, Vec2 origin);
/// `fixed` is a static body for this prop alone.
void addProp(b2Body& fixed, const Prop& prop, Vec2 origin);
void addPieces(b2Body& solved, const RigidBody& body);
/// Adds two circles that just touch, and collide only with each other. `number` counts bearings.
void addBearing(b2Body& body, b2Body& terrain, const Bearing& bearing, int number);

}  // namespace scree
