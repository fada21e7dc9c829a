// In a plane, a hole cuts a hull in two, and each half could float on as a smaller boat. So the
// pieces of a body that is cut through in liquid are swamped, until they next come to rest.
#pragma once

#include "bodies/workspace.hpp"

namespace scree {

/// Whether still liquid lies by a pixel that the body has lost since it was last meshed.
bool isCutInLiquid(const Body& body, CellReader& cells);

/// Lets some liquid slop round a body's walls, into air on their other side, wherever an open way
/// close by the body joins the two. Returns whether any could have passed.
bool seep(const Body& body, Workspace& space);

}  // namespace scree
