// The car that the keys drive.
#pragma once

#include "sandbox/play/avatar.hpp"

namespace scree::sandbox {

/// Turns every wheel that has a motor the way of the stick, or brakes if that is down. Without a
/// key, they go on as they were. Returns where the newest wheel is, if there is any.
std::optional<Vec2> driveWheels(World& world, Stick stick);

}  // namespace scree::sandbox
