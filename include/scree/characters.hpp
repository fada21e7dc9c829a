// Character controllers that collide with cells (docs/characters.md). Speeds are in cells/s.
#pragma once

#include <cstdint>
#include <vector>

#include <scree/bodies.hpp>
#include <scree/types.hpp>

namespace scree {

inline constexpr int kMaxCharacterSide = 48;  ///< cells
/// This is 1,000 cells a tick. At any speed, a character tests every cell on its way.
inline constexpr double kMaxCharacterSpeed = 60000;

/// Never reused, unless World::restore() goes back to before the character was added.
enum class CharacterId : std::uint64_t {};

struct CharacterDef {
    Vec2 position;  ///< Where its feet are: the middle of the bottom of its box.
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
    /// The force with which it pushes bodies, in multiples of its weight at the default gravity.
    double strength = 1;
    CollisionFilter filter;      ///< It passes through what this does not meet.
    std::uint64_t userData = 0;  ///< For the game's use.
    /// Solid characters block each other, and light bodies rest on them and bounce off them.
    bool solid = false;
    /// It ignores gravity, and is steered along both axes, as a bird is, or a climber on a ladder.
    bool flies = false;
    bool operator==(const CharacterDef&) const = default;
};

/// What a character tries to do, until it is told otherwise.
struct Steering {
    /// The wanted velocity. y moves it only in liquid, in flight or without gravity. While y is
    /// over 0, it drops through platforms.
    Vec2 velocity;
    /// If above 0, it jumps from the ground or a liquid's surface at this speed in the next tick,
    /// if it can. Unlike `velocity`, this lasts for only one tick.
    double jump = 0;
};

struct CharacterState {
    CharacterId id{};
    Vec2 position;  ///< Where its feet are.
    Rect box;       ///< Its bounding box in whole cells. Draw the sprite here.
    Vec2 velocity;  ///< Includes the velocity of the body that it rides.
    bool onGround = false;
    bool wallLeft = false;  ///< A step that it could walk up does not count as a wall.
    bool wallRight = false;
    bool ceiling = false;
    MaterialId ground = kEmpty;  ///< What it stands on; kEmpty on the world's edge.
    BodyId groundBody{};         ///< Zero unless it stands on a body.
    MaterialId liquid = kEmpty;  ///< The liquid that it is deepest in, or kEmpty.
    int depth = 0;               ///< How many cells of its height are in liquid.
    bool crushed = false;        ///< It is inside a solid or a heap, with no free place nearby.
    std::uint64_t userData = 0;
    bool operator==(const CharacterState&) const = default;
};

/// A material in or next to a character's shape.
struct Touching {
    MaterialId material = kEmpty;
    int cells = 0;
    int depth = 0;  ///< How high above its feet the material reaches in the shape, in cells.
    double temperature = 0;  ///< °C of the hottest of those cells.
};

/// Solids and heaped powder block. Only the top row of a platform counts as one.
enum class Obstacle : std::uint8_t { None, Blocks, Platform };

inline constexpr int kCrustDepth = 24;  ///< cells

/// An edge of the obstacles' surface, and what lies under it for up to kCrustDepth.
struct ObstaclePolygon {
    std::vector<Vec2> points;  ///< Convex and clockwise. The first two are the edge.
    bool platform = false;     ///< It should stop only what comes down on it.
};

}  // namespace scree
