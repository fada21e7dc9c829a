// The meshes that a scene can make without a model file.
#pragma once

#include <cstdint>

#include "stage/models/model.hpp"
#include "stage/space.hpp"

namespace scree::stage {

/// A gable's ridge runs along x. Cylinders and cones stand upright.
enum class Solid : std::uint8_t { Box, Gable, Sphere, Cylinder, Cone };

/// A closed solid, stretched to touch every side of `box`.
Model makeSolid(Solid solid, const Bounds& box, Color color);

}  // namespace scree::stage
