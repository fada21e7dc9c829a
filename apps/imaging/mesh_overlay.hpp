// Draws World::meshLines over a picture of the same region.
#pragma once

#include <span>

#include <scree/bodies.hpp>

#include "imaging/image.hpp"
#include "imaging/legend.hpp"

namespace scree::imaging {

inline constexpr Color kRope{190, 164, 116};

/// The name and the colour of each MeshLine::Kind, in its order.
std::span<const KeyEntry> meshKey();

/// Ropes have no cells, so World::render leaves them out. This lays them behind what it drew.
void addRopes(Image& cells, std::span<const MeshLine> lines, Rect region);

/// Dims and enlarges an opaque picture, and draws the lines and their legend over it.
Image withMeshes(Image cells, std::span<const MeshLine> lines, Rect region, int scale);

}  // namespace scree::imaging
