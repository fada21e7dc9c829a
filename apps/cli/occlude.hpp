#pragma once

#include <scree/result.hpp>

#include "cli/options.hpp"

namespace scree::cli {

Status occlude(const OccludeOptions& options);

}  // namespace scree::cli
