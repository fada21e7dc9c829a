// The commands that only look things up.
#pragma once

#include <scree/result.hpp>

#include "cli/options.hpp"

namespace scree::cli {

Status showInfo(const InfoOptions& options);
Status listMaterials(const MaterialsOptions& options);
Status listScenes(const ScenesOptions& options);

}  // namespace scree::cli
