#pragma once

#include "base/recycled.hpp"
#include "characters/obstacles.hpp"

namespace scree {

/// What the bodies in and next to a character mean for its way out.
struct Squeeze {
    /// The direction in which a heavy body presses, or zero. Easing never goes against it.
    Vec2 pressed;
    /// The stamps of the bodies that are too light to trap the character.
    recycled::Vector<const Stamp*> yielding;
};

/// Moves a character that is inside something to the nearest place where it fits, and returns
/// whether it now does. On the way it may leave solids and cross powder, but it enters no solid
/// that does not yield.
bool easeOut(Character& character, Obstacles& obstacles, const Squeeze& squeeze);

}  // namespace scree
