// The shapes that tools work out cell by cell.
#pragma once

#include <cstdint>
#include <span>

#include <scree/world.hpp>

namespace scree::sandbox {

/// The cells of `limit` that join `start`, side to side, through its own material.
Result<Stencil> floodFrom(const World& world, Point start, Rect limit, MaterialId material);

/// A scattering of a disc's cells, another for each seed. A full disc would fall as one lump.
Stencil sprinkle(Disc disc, MaterialId material, std::uint64_t seed);

/// Whether a path comes back near enough to its start to be meant as a loop.
bool isLoop(std::span<const Point> path);

/// The cells within `radius` of a path of one or more cells, and those inside it if it is a loop.
Stencil drawnShape(std::span<const Point> path, int radius, MaterialId material);

}  // namespace scree::sandbox
