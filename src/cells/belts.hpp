// A solid with a surface speed carries the powder that lies on it, a column at a time.
#pragma once

#include <cstdint>
#include <functional>

#include "grid/cursor.hpp"

namespace scree {

/// Takes a grain that has left the grid at a belt's end, with its speed to the right in cells/s.
using ThrowGrain = std::function<void(Matter grain, Point cell, double speed)>;

/// The wake must have been spread.
void runBelts(Grid& grid, AwakeList& awake, std::uint64_t tick, const ThrowGrain& throwGrain);

}  // namespace scree
