// Checks what a game or a save hands to a world, before anything changes.
#pragma once

#include <scree/world.hpp>

#include "base/checks.hpp"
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
Status validate(const SensorDef& def, const Grid& grid);
Status validateOutlet(Rect outlet, const Grid& grid);
/// Checks the lengths of a stencil's lists, and its temperatures.
Status validateEntries(const Stencil& stencil);
/// Checks that a valid point lies inside the world, and in no frozen chunk.
Status validateRuns(Vec2 point, const Grid& grid);
Status validateAngle(double angle);
Status validate(const ExplosionDef& def, const Grid& grid);
/// The shape must be valid.
Status validateBodySpan(const Shape& shape, const Grid& grid);
Status validateView(Rect view);
Status validateMotion(Vec2 velocity, double spin);
Status validateForce(std::string_view name, Vec2 force);
/// Checks that a buffer of `size` entries can hold the rectangle.
Status validateBuffer(Rect rect, std::uint64_t size);

}  // namespace scree
