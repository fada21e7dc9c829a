// The end of a tick of flow: the cells that have landed go into the grid.
#pragma once

#include "flow/patches.hpp"
#include "grid/cursor.hpp"

namespace scree::flow {

/// Adds the chunks that are still awake to `field`. `gravity` is in cells/tick².
void writeBack(Patches& patches, CellEditor& cells, float gravity, Field& field);

}  // namespace scree::flow
