// The character that the keys walk, and how characters look.
#pragma once

#include <optional>

#include <scree/world.hpp>

#include "imaging/image.hpp"

namespace scree::sandbox {

/// The keys that are held.
struct Stick {
    int x = 0;  ///< -1, 0 or 1
    int y = 0;  ///< -1 is up, which also jumps.
    bool operator==(const Stick&) const = default;
};

/// A character with its middle at `cell`.
CharacterDef avatarAt(Point cell);
std::optional<CharacterId> characterAt(const World& world, Point cell);

/// Steers the newest character and stops the others. Returns the one that it steered.
std::optional<CharacterState> steerAvatar(World& world, Stick stick);

/// A picture of the size of its box, which faces and strides as it moves.
imaging::Image spriteOf(const CharacterState& character);

}  // namespace scree::sandbox
