// Draws World::meshLines over a picture of the same region.
#pragma once

#include <span>

#include <scree/bodies.hpp>

#include "imaging/image.hpp"

namespace scree::imaging {

/// Ropes have no cells, so World::render leaves them out. This lays them behind what it drew.
void addRopes(Image& cells, std::span<const MeshLine> lines, Rect region);

/// Dims and enlarges an opaque picture, and draws the lines and their legend over it.
Image withMeshes(Image cells, std::span<const MeshLine> lines, Rect region, int scale);

}  // namespace scree::imaging
