// Rays and boxes against cells and the stamps of bodies.
#pragma once

#include <optional>

#include <scree/casts.hpp>

#include "bodies/bodies.hpp"
#include "casts/obstacles.hpp"
#include "casts/path.hpp"
#include "grid/grid.hpp"

namespace scree {

/// The path and the filter must be valid.
std::optional<CastHit> cast(const Grid& grid, const Bodies& bodies, const Path& path,
                            const CastFilter& filter, BlockCache& cache);

/// Returns where a path first meets a rectangle. The hit names no material and no body.
std::optional<CastHit> castAt(Rect cells, const Path& path);

}  // namespace scree
