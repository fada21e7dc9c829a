// Materials and reactions as TOML text (docs/materials.md).
#pragma once

#include <string>

#include <scree/files.hpp>

namespace scree {

/// Text from which parseWrittenMaterials() makes exactly this set.
std::string writeMaterials(const MaterialSet& set);
/// Reads that text. It spells out every key of every material, so none is warned of. Names
/// that differ only in letter case stay apart.
Result<MaterialSet> parseWrittenMaterials(std::string_view text);

}  // namespace scree
