// Opens 3D scenes: files, bare models and the built-in ones.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include <scree/result.hpp>

#include "scene3d/scene3d_def.hpp"

namespace scree::scene3d {

/// Opens a `.toml` scene, or a model, which gets rain fitted to it.
Result<Scene3dDef> loadScene3d(const std::filesystem::path& file);

/// Whether the file is a model, or TOML with meshes or emitters and no [world], valid or not.
bool isScene3dFile(const std::filesystem::path& file);

/// Whether it is TOML with materials or reactions and no [world], valid or not.
bool isMaterialFile(const std::filesystem::path& file);

/// The scenes that are compiled in, in alphabetical order.
std::vector<std::string> builtinScene3dNames();

/// Opens one of them, named in any letter case.
Result<Scene3dDef> loadBuiltinScene3d(std::string_view name);

}  // namespace scree::scene3d
