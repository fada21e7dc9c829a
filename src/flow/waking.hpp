// Which liquid is awake. A node stays so while it has life, which speed earns and which spreads
// through liquid. Sleeping liquid is left to the cell rules and to levelling.
#pragma once

#include "flow/nodes.hpp"

namespace scree::flow {

/// Stirs the liquid that falls as a block, and such powder just above liquid. Drops and threads
/// fall by the cell rules.
void findPours(const AwakeList& awake, const MaterialTable& materials, Kernels kernels,
               Field& field);

/// Gives each node that is awake in this tick its life, and a guess at its pressure. `gravity` is
/// in cells/tick².
void wakeNodes(const Field& field, Nodes& nodes, float gravity);

/// A moving body leaves thin gaps along its hull. This makes those that lie under the surface a
/// part of the bulk, or each would be a surface at which the pressure fell to nothing.
void burySlivers(Nodes& nodes);

}  // namespace scree::flow
