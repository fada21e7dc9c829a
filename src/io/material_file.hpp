// Materials and reactions as TOML text (docs/materials.md).
#pragma once

#include <string>

#include <scree/files.hpp>

namespace scree {

/// Text from which parseWrittenMaterials() makes exactly this set.
std::string writeMaterials(const MaterialSet& set);
/// Reads what writeMaterials() wrote. That spells out every key, so idle ones get no warning.
/// Names that differ only in letter case stay apart.
Result<MaterialSet> parseWrittenMaterials(std::string_view text);

}  // namespace scree
