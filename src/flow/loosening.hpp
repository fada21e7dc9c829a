// Powder at rest is a wall to the flow. This decides which of it the flow may move: the tiles in
// and round powder that is slipping, and the grains that fast liquid lifts from its bed.
#pragma once

#include <span>

#include "flow/patches.hpp"

namespace scree::flow {

/// Before any node wakes. `failing` is the powder that gives way afresh, and `gravity` is in
/// cells/tick².
void loosen(Patches& patches, std::span<const Rect> failing, float gravity, std::uint64_t tick);

/// Once the sides have their velocities: keeps each tile's looseness for the next tick.
void rememberPowder(Patch& patch, float gravity);

}  // namespace scree::flow
