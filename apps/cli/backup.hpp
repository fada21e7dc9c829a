#pragma once

#include "cli/options.hpp"

namespace scree::cli {

Status backUp(const BackupOptions& options);

}  // namespace scree::cli
