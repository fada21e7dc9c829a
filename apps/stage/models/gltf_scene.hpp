#pragma once

#include <filesystem>
#include <string>

#include "stage/models/model.hpp"

namespace scree::stage {

/// The scene of a glTF or GLB file whose content is `bytes`. Throws InputError.
Model readGltf(const std::filesystem::path& file, std::string bytes);

}  // namespace scree::stage
