// Movers that collide with cells (docs/characters.md). Speeds are in cells/s.
#pragma once

#include <cstdint>
#include <vector>

#include <scree/bodies.hpp>
#include <scree/types.hpp>

namespace scree {

inline constexpr int kMaxCharacterSide = 48;
/// 1,000 cells a tick. It tests every cell on its way, at any speed.
inline constexpr double kMaxCharacterSpeed = 60000;

/// Not reused, but for World::restore().
enum class CharacterId : std::uint64_t {};

struct CharacterDef {
    Vec2 position;  ///< Of its feet: the middle of its box's lower side.
    int width = 6;  ///< Each side is from 1 to kMaxCharacterSide cells.
    int height = 14;
    /// Empty for a box, or else `width` × `height` entries, row by row. 0 is outside the shape.
    std::vector<std::uint8_t> mask;
    double density = 900;  ///< kg/m³
    int stepHeight = 3;    ///< The tallest step that it walks up or down, in cells.
    /// How quickly it reaches the speed that it is steered to, in cells/s². Slippery ground gives
    /// less.
    double acceleration = 900;
    double airAcceleration = 450;
    /// How hard it pushes bodies, in multiples of its own weight at the default gravity.
    double strength = 1;
};

/// What a character tries to do, until it is told otherwise.
struct Steering {
    Vec2 velocity;  ///< x is for walking. y counts too in liquid, and where there is no gravity.
    /// The speed with which it leaves the ground, or a liquid's surface, in the next tick if it
    /// can. This alone holds for only one tick.
    double jump = 0;
};

struct CharacterState {
    CharacterId id{};
    Vec2 position;
    Rect box;       ///< The cells of its shape's box, for drawing.
    Vec2 velocity;  ///< With that of what it rides.
    bool onGround = false;
    bool wallLeft = false;  ///< A step that it could walk up is no wall.
    bool wallRight = false;
    bool ceiling = false;
    MaterialId ground = kEmpty;  ///< What it stands on. The world's edge is of no material.
    BodyId groundBody{};         ///< Zero unless a body bears it.
    MaterialId liquid = kEmpty;  ///< What it is deepest in.
    int depth = 0;               ///< How many cells of its height are in liquid.
    bool crushed = false;        ///< It is inside a solid or a heap, and could not be eased out.
    bool operator==(const CharacterState&) const = default;
};

/// A material in or next to a character's shape.
struct Touching {
    MaterialId material = kEmpty;
    int cells = 0;
    int depth = 0;           ///< How far up from its feet this reaches inside the shape, in cells.
    double temperature = 0;  ///< °C of the hottest of those cells.
};

}  // namespace scree
