// All that is known of one character between ticks.
#pragma once

#include <vector>

#include <scree/characters.hpp>

#include "base/bits.hpp"
#include "base/rect.hpp"
#include "grid/cell_load.hpp"
#include "rigid/records.hpp"

namespace scree {

inline constexpr double kLeastCharacterDensity = 10;
inline constexpr double kMostCharacterDensity = 25000;
/// Reaches the top speed within one tick.
inline constexpr double kMostCharacterAcceleration = kMaxCharacterSpeed * kTicksPerSecond;
inline constexpr double kMostCharacterStrength = 1000;
/// In cells. The fastest body cannot get to a character from farther away within a tick.
inline constexpr int kBodyReach = static_cast<int>(kMaxBodySpeed * kTickSeconds) + 2;

/// A character's shape.
struct Figure {
    /// Whether it holds a cell, given from its corner.
    bool holds(Point cell) const {
        return contains({0, 0, width, height()}, cell) && hasBit(rows[cell.y], cell.x);
    }
    /// The cells of a row that it covers after a step of one cell, and did not before.
    Bits newlyCovered(int y, Point step) const {
        const int old = y + step.y;
        const Bits row = old >= 0 && old < height() ? rows[old] : 0;
        return rows[y] & ~(step.x >= 0 ? row >> step.x : row << -step.x);
    }
    int height() const { return static_cast<int>(rows.size()); }
    int cells() const;
    Vec2 feet() const { return {width / 2.0, 1.0 * height()}; }
    Rect boxAt(Point corner) const { return {corner.x, corner.y, width, height()}; }

    int width = 0;
    std::vector<Bits> rows;  ///< From the top, with the leftmost cell in bit 0.
};

/// What a character stands on.
struct Ground {
    MaterialId material = kEmpty;
    bool loose = false;
    /// What bears it in the end, under any powder: a body, or else the terrain at `cellLoad`.
    BodyId body = kNoBody;
    CellLoad cellLoad;
    // Where that body's stamp had its centre of mass at the end of the last tick, and the body's
    // angle.
    Vec2 bodyPosition;
    double bodyAngle = 0;
    double impulse = 0;  ///< Downwards on that body, in each tick.
};

struct Character {
    /// It sleeps once it has been still for this many ticks.
    static constexpr int kTicksToSleep = 12;
    /// It can still jump for this many ticks after walking off a ledge, as players expect.
    static constexpr int kGraceTicks = 5;

    static constexpr double kWaterDensity = 1000;  ///< kg/m³

    /// `def` must be valid.
    static Character from(CharacterId id, const CharacterDef& def);
    /// Takes all but its position from a valid `def`. Its feet stay where they are.
    void configure(const CharacterDef& def);
    CharacterDef def() const;
    /// Sets its velocity in the world.
    void knock(Vec2 total);

    Rect box() const { return figure.boxAt(corner); }
    bool holds(Point cell) const { return figure.holds(cell - corner); }
    /// The greatest mass of a body that it can hold off.
    double bears() const;
    Vec2 feet() const { return cornerOf(corner) + figure.feet() + fraction; }
    Vec2 middle() const { return feet() - Vec2{0, figure.height() / 2.0}; }
    void putFeetAt(Vec2 position);
    bool asleep() const { return stillTicks >= kTicksToSleep; }
    /// How far it may be moved to free it, in cells.
    int easingReach() const;
    /// The cells in which a change can matter to it.
    Rect surroundings() const;
    CharacterState state() const;

    CharacterId id{};
    Figure figure;
    double mass = 0;  ///< In cells of water.
    int stepHeight = 0;
    double acceleration = 0;
    double airAcceleration = 0;
    double strength = 0;
    CollisionFilter filter;
    std::uint64_t userData = 0;
    bool solid = false;
    bool flies = false;

    Steering steering;
    Point corner;   ///< Its top left cell. Collisions see nothing finer.
    Vec2 fraction;  ///< How far it is past `corner`, up to half a cell either way.
    Vec2 velocity;  ///< In cells/s, relative to `carried`.
    /// The velocity of what it rides. The sideways part lasts through a jump, so that it comes down
    /// where it took off. A knock through the air is kept here too, where steering cannot brake it.
    Vec2 carried;

    bool onGround = false;
    bool wallLeft = false;
    bool wallRight = false;
    bool ceiling = false;
    bool crushed = false;
    Ground ground;
    MaterialId liquid = kEmpty;
    int depth = 0;
    int graceTicks = 0;
    int stillTicks = 0;
};

}  // namespace scree
