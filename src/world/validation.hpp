// Checks what a game or a save hands to a world, before anything changes.
#pragma once

#include <scree/world.hpp>

#include "grid/grid.hpp"

namespace scree {

Status validate(const WorldDef& def);
Status validate(const PlaceDef& def, const Grid& grid);
Status validate(const DigDef& def, const Grid& grid);
Status validate(const ParticleDef& def, const Grid& grid);
/// Checks a shape for work that is done cell by cell, which limits its size.
Status validate(const Shape& shape, const Grid& grid);
Status validate(std::span<const MaterialId> materials, const Grid& grid);
Status validate(const FlowDef& def, bool drains, const Grid& grid);
Status validate(const BodyDef& def, const Grid& grid);
/// Checks all of a joint except its bodies.
Status validate(const JointDef& def);
Status validate(const Motor& motor);
Status validateHasMotor(JointKind kind);
Status validate(const ExplosionDef& def, const Grid& grid);
/// The shape must be valid.
Status validateBodySpan(const Shape& shape, const Grid& grid);
Status validateView(Rect view);
/// Refuses NaN too.
Status validateRange(std::string_view name, double value, double least, double most);
Status validateMotion(Vec2 velocity, double spin);
Status validateForce(std::string_view name, Vec2 force);
Status validatePoint(std::string_view name, Vec2 point);
/// Checks that a buffer of `size` entries can hold the rectangle.
Status validateBuffer(Rect rect, std::uint64_t size);

}  // namespace scree
