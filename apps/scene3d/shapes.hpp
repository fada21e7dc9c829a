// The meshes that a scene can make without a model file.
#pragma once

#include <cstdint>

#include "scene3d/models/model.hpp"
#include "scene3d/space.hpp"

namespace scree::scene3d {

/// A gable's ridge runs along x. Cylinders and cones stand upright.
enum class Solid : std::uint8_t { Box, Gable, Sphere, Cylinder, Cone };

/// A closed solid, stretched to touch every side of `box`.
Model makeSolid(Solid solid, const Bounds& box, Color color);

}  // namespace scree::scene3d
