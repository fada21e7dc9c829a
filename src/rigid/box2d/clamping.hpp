// Motion clamping, for a step whose sweeps were cut short: each body stops where it would first
// meet something, and so slows down instead of passing through it. It costs one test for each
// contact.
#pragma once

#include <optional>
#include <span>

#include "rigid/box2d/units.hpp"

namespace scree {

/// `bodies` still hold their motion from before the step, and `motions` that after it. They keep
/// their velocities, for the contacts of the next tick to deal with.
void clampMotions(b2World& world, std::span<RigidBody* const> bodies, Vec2 origin,
                  std::span<std::optional<Motion>> motions);

}  // namespace scree
