#pragma once

#include <filesystem>
#include <string>

#include "stage/models/model.hpp"

namespace scree::stage {

/// The faces of an OBJ file whose content is `bytes`. Throws InputError.
Model readObj(const std::filesystem::path& file, std::string bytes);

}  // namespace scree::stage
