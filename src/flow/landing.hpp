// Mends what rounding has left after a move: cells that found no room, and holes in the liquid.
// Each cell is paired with a hole near it, and the cells between them shift by one. What finds no
// partner goes to the nearest surface, or draws a cell from it. All of that follows the links
// between nodes, so no cell passes a wall.
#pragma once

#include "flow/patches.hpp"

namespace scree::flow {

/// `solver` gives the hierarchy in which near partners are sought before far ones.
void landAll(Patches& patches, const Multigrid& solver, std::uint64_t tick);

}  // namespace scree::flow
