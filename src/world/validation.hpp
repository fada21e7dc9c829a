// Checks what a game or a save hands to a world, before anything changes.
#pragma once

#include <scree/world.hpp>

#include "grid/grid.hpp"

namespace scree {

Status validate(const WorldDef& def);
Status validate(const PlaceDef& def, const Grid& grid);
Status validate(const FlowDef& def, bool drains, const Grid& grid);
/// That a buffer of `size` entries holds the rectangle.
Status validateBuffer(Rect rect, std::size_t size);

}  // namespace scree
