// Opens a SCENE argument: a file if there is one, or if it has an extension or a slash, and
// otherwise a built-in scene. For a scene of the other kind, the error names the right command.
#pragma once

#include <string>

#include <scree/files.hpp>

#include "scene3d/scene3d_def.hpp"

namespace scree::cli {

Result<World> openScene(const std::string& scene, const LoadOptions& options = {});
Result<scene3d::Scene3dDef> openScene3d(const std::string& scene);

}  // namespace scree::cli
