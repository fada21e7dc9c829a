#pragma once

#include <filesystem>
#include <string_view>

#include "stage/models/model.hpp"

namespace scree::stage {

/// The faces of an OBJ file whose content is `bytes`. Throws InputError.
Model readObj(const std::filesystem::path& file, std::string_view bytes);

}  // namespace scree::stage
