// Which liquid is awake. A node stays so while it has life, which speed earns and which spreads
// through liquid. Sleeping liquid is left to the cell rules and to levelling.
#pragma once

#include <span>

#include "flow/patches.hpp"

namespace scree::flow {

/// Gives each node that is awake in this tick its life, and a guess at its pressure. `gravity` is
/// in cells/tick².
void wakeNodes(Patches& patches, std::span<const Stir> stirred, float gravity);

}  // namespace scree::flow
