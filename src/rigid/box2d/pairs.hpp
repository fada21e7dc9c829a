#pragma once

#include "rigid/box2d/units.hpp"

namespace scree {

/// Makes the contacts of a world that has just been built. Box2D would search its tree for each
/// fixture's, which takes longer for each as a pile grows.
void addFirstPairs(b2World& world);

}  // namespace scree
