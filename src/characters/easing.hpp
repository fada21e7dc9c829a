#pragma once

#include "characters/obstacles.hpp"

namespace scree {

/// Moves a character that is inside something to the nearest place where it fits, and returns
/// whether it now does. On the way it may leave solids and cross powder, but it enters no solid.
/// `pressed` is the direction of a body that presses into it, or zero; it does not go against that.
bool easeOut(Character& character, Obstacles& obstacles, Vec2 pressed);

}  // namespace scree
