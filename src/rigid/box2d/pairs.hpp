#pragma once

#include "rigid/box2d/units.hpp"

namespace scree {

/// Makes the contacts of a world that has just been built, by sorting its fixtures. Any that it
/// leaves, Box2D finds in the next step, by searching its tree.
void addFirstPairs(b2World& world);

}  // namespace scree
