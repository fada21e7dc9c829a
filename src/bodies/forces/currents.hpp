#pragma once

#include <span>

#include "bodies/bodies.hpp"
#include "grid/liquid_move.hpp"

namespace scree {

/// Drags each floating body along for a tick. The current under it is the number of cells that
/// passed it, over the depth there.
void addCurrents(std::span<const LiquidMove> moves, Bodies& bodies, const Grid& grid);

}  // namespace scree
