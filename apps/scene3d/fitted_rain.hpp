#pragma once

#include <string>

#include "scene3d/scene3d_def.hpp"

namespace scree::scene3d {

/// Stands a model on a ground in the rain. It looks the same whatever the model's units.
/// Throws an InputError if the model is absurdly small or large.
Scene3dDef fitRain(Model model, const std::string& source);

}  // namespace scree::scene3d
