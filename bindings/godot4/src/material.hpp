// ScreeMaterial: a material that is edited in the inspector.
#pragma once

#include "common.hpp"

namespace scree::gd {

void addMaterialClass();
/// With commas between, for the inspector.
std::string builtinMaterialNames();
/// Adds an Array of them to a set. Empty places, and materials with no name yet, are skipped.
void applyMaterials(const Variant& resources, scree_materials set);

}  // namespace scree::gd
