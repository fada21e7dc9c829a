// Writes shapes into the grid. Shapes are clipped to its limits; the caller spreads the wake.
#pragma once

#include <optional>

#include <scree/world.hpp>

#include "grid/grid.hpp"
#include "grid/wake.hpp"

namespace scree {

Rect boundsOf(const Rect& rect);
Rect boundsOf(const Disc& disc);
Rect boundsOf(const Stencil& stencil);

Rect boundsOf(const Shape& shape);

/// What a shape puts in a cell, or Stencil::kKeep. `material` fills all but a Stencil.
MaterialId paintedAt(const Shape& shape, MaterialId material, Point cell);

/// `def` must be valid.
void paint(Grid& grid, AwakeList& awake, const PlaceDef& def);

}  // namespace scree
