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
inline constexpr int kMaxBodyName = 256;      ///< bytes
inline constexpr double kMaxBodySpeed = 960;  ///< cells/s
inline constexpr double kMaxBodySpin = 90;    ///< rad/s
/// The largest force, torque or impulse.
inline constexpr double kMaxForce = 1e15;
/// How far from its body the end of a joint may lie, and the longest rope, in cells.
inline constexpr double kMaxJointReach = 4096;
inline constexpr double kMaxBlastRadius = 512;

// A call with the id of something that no longer exists returns an error. A world never gives an id
// out twice, unless World::restore() takes it back to before the id was made.
enum class BodyId : std::uint64_t {};
enum class JointId : std::uint64_t {};

struct BodyDef {
    /// The body's cells in the world, before `angle` is applied. It is clipped to the world.
    Shape shape;
    MaterialId material = kEmpty;       ///< Must be a solid. A Stencil names its own materials.
    std::optional<double> temperature;  ///< °C; the material's own if unset.
    std::string name;                   ///< For the game's use. The largest piece inherits it.
    double angle = 0;                   ///< The rotation about its centre of mass.
    Vec2 velocity;
    double spin = 0;  ///< rad/s
    /// A kinematic body, such as a lift or a door, keeps its velocity whatever it hits.
    bool kinematic = false;
    std::uint64_t tick = 0;  ///< It is made once this many ticks have run.
};

struct BodyState {
    BodyId id{};
    std::string name;
    /// The centre of mass. In a kinematic body, damage does not shift this point.
    Vec2 position;
    double angle = 0;  ///< Not wrapped: it keeps counting past a full turn.
    Vec2 velocity;
    double spin = 0;  ///< rad/s
    double mass = 0;
    int cells = 0;
    bool awake = false;
    /// In a streamed world, a body stands still while it, or a body that it is joined to, is in or
    /// near a frozen chunk (docs/streaming.md).
    bool frozen = false;
};

enum class JointKind : std::uint8_t {
    Hinge,  ///< The bodies can rotate about `at`.
    Weld,   ///< The bodies are fixed together at `at`.
    Rope,   ///< Keeps `from` within `length` of `at`. It has no cells, and nothing hits it.
};

/// Turns a hinge's first body relative to its second.
struct Motor {
    double speed = 0;   ///< rad/s; at 0 it is a brake.
    double torque = 0;  ///< The greatest torque that it can apply; at 0 it is off.
};

struct JointDef {
    JointKind kind = JointKind::Hinge;
    BodyId first{};
    std::optional<BodyId> second;  ///< If unset, the joint is fixed to the world.
    Vec2 at;                       ///< The anchor. For a rope, its end on `second` or the world.
    std::optional<Vec2> from;      ///< A rope's end on `first`; its centre of mass if unset.
    std::optional<double> length;  ///< A rope's length in cells; just taut if unset.
    Motor motor;                   ///< Only a hinge may have one.
    /// The force that breaks it. A body weighs its mass × the world's gravity.
    std::optional<double> breaksAbove;
    std::uint64_t tick = 0;  ///< It is made once this many ticks have run and its bodies exist.
};

struct JointState {
    JointId id{};
    JointKind kind = JointKind::Hinge;
    BodyId first{};
    BodyId second{};  ///< Zero if the joint is fixed to the world.
    Vec2 from;        ///< Its end on `first`.
    Vec2 to;          ///< Its end on `second`, or on the world.
};

struct ExplosionDef {
    Vec2 at;
    double radius = 16;  ///< It digs out to here, and pushes bodies out to twice as far.
    /// A solid is dug out to radius × √(1 − hardness / power). It also scales the impulse.
    double power = 1;
    double temperature = 800;   ///< °C at its centre.
    MaterialId flame = kEmpty;  ///< A gas to leave in the crater.
    double debris = 1;          ///< The share of dug cells that is thrown. The rest is destroyed.
    std::uint64_t tick = 0;     ///< It goes off once this many ticks have run.
};

/// A line of the shapes that bodies collide by, for a debug view.
struct MeshLine {
    enum class Kind : std::uint8_t { Triangle, Outline, SleepingOutline, Terrain, Joint };

    Vec2 from;
    Vec2 to;
    Kind kind = Kind::Outline;
};

}  // namespace scree
