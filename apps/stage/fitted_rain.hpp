#pragma once

#include <string>

#include "stage/stage_def.hpp"

namespace scree::stage {

/// Stands a model on a ground in the rain. It looks the same whatever the model's units.
/// Throws an InputError if the model is absurdly small or large.
StageDef fitRain(Model model, const std::string& source);

}  // namespace scree::stage
