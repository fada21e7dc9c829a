#pragma once

#include <string>

#include <scree/files.hpp>

namespace scree::cli {

/// Opens a SCENE argument: a file if there is one, or if it has an extension or a slash, and
/// otherwise a built-in scene.
Result<World> openScene(const std::string& scene, const LoadOptions& options = {});

}  // namespace scree::cli
