#pragma once

#include <span>

#include "coupling/bodies.hpp"
#include "grid/shift.hpp"

namespace scree {

/// Drags each floating body along for a tick. The current under it is the number of cells that
/// passed it, over the depth there.
void addCurrents(std::span<const Shift> shifts, Bodies& bodies, const Grid& grid);

}  // namespace scree
