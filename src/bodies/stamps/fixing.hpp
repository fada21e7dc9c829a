#pragma once

#include "bodies/stamps/stamper.hpp"

namespace scree {

/// Turns a body into terrain where it lies, pixel for pixel, and removes it. A pixel for which its
/// stamp has no cell becomes a crumb.
void fixAsTerrain(Body& body, Workspace& space, Stamper& stamper);

}  // namespace scree
