// Chorin's projection on a staggered grid of nodes: gravity acts on each face, and then pressure
// takes away all that would compress the liquid.
#pragma once

#include <span>

#include "flow/patches.hpp"
#include "grid/floater.hpp"

namespace scree::flow {

/// Finds the pressure of each node of bulk, and the velocity and the gain at its sides. `gravity`
/// is in cells/tick². The solver is left with the hierarchy of those nodes. Bulk draws in
/// as much as it lacks within `drained`.
void project(Patches& patches, Multigrid& solver, float gravity, const FindFloater& floaters,
             std::span<const Rect> drained);

}  // namespace scree::flow
