#pragma once

#include <scree/result.hpp>

#include "cli/options.hpp"

namespace scree::cli {

/// `scree run`: loads a scene, simulates it, and writes what was asked for.
Status run(const RunOptions& options);

/// Fails at the first tick that differs from the recording.
Status replay(const ReplayOptions& options);

}  // namespace scree::cli
