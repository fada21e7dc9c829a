// Finds the keys of a 3D scene that cannot act, such as `restitution` where nothing bounces.
#pragma once

#include "input/warnings.hpp"
#include "scene3d/scene3d_def.hpp"

namespace scree::scene3d {

/// `scene3d` is what was read from `scene`.
void warnOfIdleKeys(const Value& scene, const Scene3dDef& scene3d, Warnings& warnings);

}  // namespace scree::scene3d
