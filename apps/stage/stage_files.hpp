// Opens 3D scenes: files, bare models and the built-in ones.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include <scree/result.hpp>

#include "stage/stage_def.hpp"

namespace scree::stage {

/// Opens a `.toml` scene, or a model, which gets rain fitted to it.
Result<StageDef> loadStage(const std::filesystem::path& file);

/// Whether the file is a model, or TOML with meshes or emitters and no [world], sound or not.
bool isStageFile(const std::filesystem::path& file);

/// Whether it is TOML with materials or reactions and no [world], sound or not.
bool isMaterialFile(const std::filesystem::path& file);

/// The scenes that are compiled in, in alphabetical order.
std::vector<std::string> builtinStageNames();

/// Opens one of them, named in any letter case.
Result<StageDef> loadBuiltinStage(std::string_view name);

}  // namespace scree::stage
