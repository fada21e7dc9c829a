#pragma once

#include <filesystem>

#include "input/document.hpp"
#include "scene3d/scene3d_def.hpp"

namespace scree::scene3d {

/// Reads a 3D scene whose models are named relative to `folder`. Throws an InputError.
Scene3dDef readScene3d(const Value& scene, const std::filesystem::path& folder);

}  // namespace scree::scene3d
