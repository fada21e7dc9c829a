// Chorin's projection on a staggered grid of nodes: gravity acts on each face, and then pressure
// takes away all that would compress the liquid. A surface is a ghost-fluid boundary, at the
// distance that the fills on its two sides give.
#pragma once

#include "flow/multigrid.hpp"
#include "flow/slots.hpp"
#include "grid/floater.hpp"

namespace scree::flow {

/// Finds each node's pressure, and each slot's kind, and the velocity and the gain at its sides.
/// `gravity` is in cells/tick². The solver is left with the hierarchy of the bulk's slots.
void project(Nodes& nodes, Slots& slots, Multigrid& solver, float gravity,
             const FindFloater& floaters);

}  // namespace scree::flow
