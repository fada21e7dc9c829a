#pragma once

#include <scree/result.hpp>

#include "cli/options.hpp"

namespace scree::cli {

/// `scree occlude`: loads a 3D scene, simulates it, and writes what was asked for.
Status occlude(const OccludeOptions& options);

}  // namespace scree::cli
