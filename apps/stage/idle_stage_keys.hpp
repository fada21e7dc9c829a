// Finds the keys of a 3D scene that cannot act, such as `restitution` where nothing bounces.
#pragma once

#include "input/warnings.hpp"
#include "stage/stage_def.hpp"

namespace scree::stage {

/// `stage` is what was read from `scene`.
void warnOfIdleKeys(const Value& scene, const StageDef& stage, Warnings& warnings);

}  // namespace scree::stage
