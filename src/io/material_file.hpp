// Materials and reactions as TOML text (docs/materials.md).
#pragma once

#include <string>

#include <scree/files.hpp>

namespace scree {

/// Text from which parseMaterials(), given an empty base, makes exactly this set.
std::string writeMaterials(const MaterialSet& set);

}  // namespace scree
