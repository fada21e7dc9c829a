// Keeps particles from being walled in by a placement, after which nothing would say on which side
// of the wall they had been.
#pragma once

#include "grid/paint.hpp"
#include "particles/particles.hpp"

namespace scree {

/// Call before painting. It moves each particle that a solid is about to cover to the nearest open
/// cell that will stay so. Returns whether there were any; the caller then settles them.
bool moveParticlesAside(const PlaceDef& def, const Grid& grid, Particles& particles);

}  // namespace scree
