#pragma once

#include <filesystem>

#include "input/document.hpp"
#include "stage/stage_def.hpp"

namespace scree::stage {

/// Reads a 3D scene whose models are named relative to `folder`. Throws an InputError.
StageDef readStage(const Value& scene, const std::filesystem::path& folder);

}  // namespace scree::stage
