#pragma once

#include <scree/result.hpp>

#include "cli/options.hpp"

namespace scree::cli {

Status run(const RunOptions& options);

/// Fails at the first tick that differs from the recording.
Status replay(const ReplayOptions& options);

}  // namespace scree::cli
