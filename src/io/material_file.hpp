// Materials and reactions as TOML text (docs/materials.md).
#pragma once

#include <string>
#include <string_view>

#include <scree/materials.hpp>
#include <scree/result.hpp>

namespace scree {

/// Returns `base` with the text's materials and reactions added. Errors begin with `sourceName`.
Result<MaterialSet> parseMaterials(std::string_view text, std::string_view sourceName,
                                   MaterialSet base);

/// Text from which parseMaterials(), given an empty base, makes exactly this set.
std::string writeMaterials(const MaterialSet& set);

}  // namespace scree
