#pragma once

#include <scree/result.hpp>

#include "cli/options.hpp"

namespace scree::cli {

/// `scree run`: loads a scene, simulates it, and writes what was asked for.
Status run(const RunOptions& options);

}  // namespace scree::cli
