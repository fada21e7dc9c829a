// Makes a world of a scene (docs/scenes.md). These functions throw an InputError.
#pragma once

#include <filesystem>
#include <string>

#include <scree/files.hpp>

#include "input/document.hpp"

namespace scree {

/// The files that the scene names are relative to `folder`.
World readScene(const Value& scene, const std::filesystem::path& folder, MaterialSet base,
                const LoadOptions& options);

/// Empty if the scene has none.
std::string readDescription(const Value& scene);

}  // namespace scree
