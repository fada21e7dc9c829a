// Rigid bodies made of pixels, their joints, and explosions (docs/bodies.md).
// Speeds are in cells/s and angles in radians, clockwise on screen. A cell of water has a mass
// of 1.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include <scree/types.hpp>

namespace scree {

/// The longest side of a body's shape, in cells.
inline constexpr int kMaxBodySide = 1024;
inline constexpr int kMaxBodyName = 256;  ///< bytes
inline constexpr double kMaxBodySpeed = 960;
inline constexpr double kMaxBodySpin = 90;
/// The largest force, torque or impulse.
inline constexpr double kMaxForce = 1e15;
/// How far from its body the end of a joint may lie, and the longest rope, in cells.
inline constexpr double kMaxJointReach = 4096;
inline constexpr double kMaxBlastRadius = 512;

// An id that outlives what it named is safely refused. Only World::restore() can make a world give
// one out again.
enum class BodyId : std::uint64_t {};
enum class JointId : std::uint64_t {};

struct BodyDef {
    /// Where it lies before it is turned. It is clipped to the world.
    Shape shape;
    MaterialId material = kEmpty;       ///< A solid. A Stencil brings its own.
    std::optional<double> temperature;  ///< °C; the material's own if unset.
    std::string name;                   ///< For the game's use. The largest piece keeps it.
    double angle = 0;                   ///< About its centre of mass.
    Vec2 velocity;
    double spin = 0;
    /// Keeps the velocity that it is given, whatever it meets: a lift or a door.
    bool kinematic = false;
    std::uint64_t tick = 0;  ///< Made once this many ticks have run.
};

struct BodyState {
    BodyId id{};
    std::string name;
    /// Of its centre of mass, which in a kinematic body does not shift with damage.
    Vec2 position;
    double angle = 0;  ///< It keeps counting past a full turn.
    Vec2 velocity;
    double spin = 0;
    double mass = 0;
    int cells = 0;
    bool awake = false;
    /// It waits, unmoved, for all of itself and what it is joined to to run (streaming.hpp).
    bool frozen = false;
};

enum class JointKind : std::uint8_t {
    Hinge,  ///< Turns about `at`.
    Weld,   ///< Holds fast at `at`.
    Rope,   ///< Keeps `from` within `length` of `at`. It has no cells, and nothing hits it.
};

/// Turns a hinge's first body against its second.
struct Motor {
    double speed = 0;   ///< rad/s; at 0 it is a brake.
    double torque = 0;  ///< The most that it can give; at 0 it is off.
};

struct JointDef {
    JointKind kind = JointKind::Hinge;
    BodyId first{};
    std::optional<BodyId> second;  ///< If unset, the joint is fixed to the world.
    Vec2 at;                       ///< For a rope, its end on `second` or on the world.
    std::optional<Vec2> from;      ///< A rope's end on `first`; its centre of mass if unset.
    std::optional<double> length;  ///< A rope's; just taut if unset.
    Motor motor;
    /// The force that breaks it. A body weighs its mass × the world's gravity.
    std::optional<double> breaksAbove;
    std::uint64_t tick = 0;  ///< Made once this many ticks have run, and its bodies exist.
};

struct JointState {
    JointId id{};
    JointKind kind = JointKind::Hinge;
    BodyId first{};
    BodyId second{};  ///< Zero if the joint is fixed to the world.
    Vec2 from;        ///< Its end on `first`.
    Vec2 to;
};

struct ExplosionDef {
    Vec2 at;
    double radius = 16;  ///< It digs out to here, and pushes bodies out to twice as far.
    /// A solid is dug out to radius × √(1 − hardness / power). It also scales the push.
    double power = 1;
    double temperature = 800;   ///< °C at its centre.
    MaterialId flame = kEmpty;  ///< A gas to leave in the crater.
    double debris = 1;          ///< The share of dug cells that is thrown. The rest is destroyed.
    std::uint64_t tick = 0;     ///< Set off once this many ticks have run.
};

/// A line of the shapes that bodies collide by, for a debug view.
struct MeshLine {
    enum class Kind : std::uint8_t { Triangle, Outline, SleepingOutline, Terrain, Joint };

    Vec2 from;
    Vec2 to;
    Kind kind = Kind::Outline;
};

}  // namespace scree
