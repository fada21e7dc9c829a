// Reads the keys of one [materials.NAME] or [[reaction]].
#pragma once

#include <scree/materials.hpp>

#include "input/document.hpp"

namespace scree {

/// Overrides what the table gives, and leaves the rest. The caller deals with `inherits`.
void readMaterialKeys(const Value& table, MaterialDef& material);

ReactionDef readReaction(const Value& table);

}  // namespace scree
