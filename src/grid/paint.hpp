// Writes shapes into the grid. Shapes are clipped to its limits; the caller spreads the wake.
#pragma once

#include <optional>

#include <scree/world.hpp>

#include "grid/grid.hpp"
#include "grid/wake.hpp"

namespace scree {

Rect boundsOf(const Rect& rect);
Rect boundsOf(const Disc& disc);
Rect boundsOf(const Line& line);
Rect boundsOf(const Stencil& stencil);

Rect boundsOf(const Shape& shape);

/// What a shape puts in a cell, or Stencil::kKeep. `material` fills all but a Stencil.
MaterialId paintedAt(const Shape& shape, MaterialId material, Point cell);

/// False only if the shape has no cell in a rectangle.
bool mayCover(const Shape& shape, Rect cells);

/// Calls `visit(position, part)` as forEachChunkIn() does, for the chunks that a shape may cover.
template <class Visit>
void forEachChunkUnder(const Shape& shape, Rect limits, const Visit& visit) {
    forEachChunkIn(intersect(boundsOf(shape), limits), [&](Point position, Rect part) {
        if (mayCover(shape, cellsOf(position))) visit(position, part);
    });
}

inline bool covers(const Shape& shape, Point cell) {
    return paintedAt(shape, kEmpty, cell) != Stencil::kKeep;
}

/// Whether a list that may be left empty, to mean all, allows a material.
inline bool allows(const std::vector<MaterialId>& list, MaterialId material) {
    return list.empty() || std::ranges::find(list, material) != list.end();
}

/// `def` must be valid.
void paint(Grid& grid, AwakeList& awake, const PlaceDef& def);

}  // namespace scree
