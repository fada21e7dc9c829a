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

inline constexpr std::uint32_t kAllCategories = 0xffffffff;

/// Two things meet only if each has a category, as a bit, that is in the other's mask. Terrain,
/// powder and the world's edges have the default filter.
struct CollisionFilter {
    std::uint32_t category = 1;
    std::uint32_t mask = kAllCategories;

    constexpr bool meets(CollisionFilter other) const {
        return (category & other.mask) != 0 && (other.category & mask) != 0;
    }
    bool operator==(const CollisionFilter&) const = default;
};

/// The default for a query. It finds everything, even what meets nothing.
inline constexpr CollisionFilter kMeetsAll{kAllCategories, kAllCategories};

/// What World::configure() can change. Pieces inherit all of it but `fixedRotation`.
struct BodySettings {
    CollisionFilter filter;
    std::uint64_t userData = 0;  ///< For the game's use.
    double gravityScale = 1;     ///< From -100 to 100.
    double damping = 0;          ///< 1/s: the rate at which it loses its speed, up to 1,000.
    double spinDamping = 0;
    bool fixedRotation = false;  ///< Nothing turns it, unless it is kinematic.
    bool operator==(const BodySettings&) const = default;
};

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
    BodySettings settings;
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
    bool kinematic = false;
    BodySettings settings;
    /// The point of the body that was its centre of mass when it was made. Damage never shifts it,
    /// and pieces keep it, so put a sprite or a muzzle relative to this.
    Vec2 origin;
    Vec2 axis{1, 0};  ///< The cosine and the sine of `angle`, the same on every platform.

    /// Returns where a point lies that was at `local` from `origin`, before the body was turned.
    constexpr Vec2 toWorld(Vec2 local) const {
        return {origin.x + local.x * axis.x - local.y * axis.y,
                origin.y + local.x * axis.y + local.y * axis.x};
    }
};

enum class JointKind : std::uint8_t {
    Hinge,   ///< The bodies can rotate about `at`.
    Weld,    ///< The bodies are fixed together at `at`.
    Rope,    ///< Keeps `from` within `length` of `at`. It has no cells, and nothing hits it.
    Slider,  ///< The first body moves only along `axis`, and does not turn against the second.
    Wheel,   ///< The first body turns about `at`, and is sprung along `axis`.
    Spring,  ///< Draws `from` to `length` from `at`.
    Drag,    ///< Pulls `from` to a target in the world, which is `at` at first.
};

/// Moves a joint's first body relative to its second. It turns a hinge or a wheel.
struct Motor {
    double speed = 0;  ///< rad/s, or in a slider cells/s. At 0 it is a brake.
    /// The greatest torque that it can apply, or in a slider the force. At 0 it is off.
    double torque = 0;
    bool operator==(const Motor&) const = default;
};

/// How far a joint's first body may go from where it was when the joint was made: in a hinge
/// radians, and otherwise cells along the axis.
struct JointLimits {
    double lower = 0;
    double upper = 0;
    bool operator==(const JointLimits&) const = default;
};

/// A spring's stiffness is set as it is made, so that its load would bounce at `frequency`.
struct Spring {
    double frequency = 4;  ///< Hz, over 0 and up to 30.
    double damping = 0.7;  ///< As a share of critical damping, up to 100.
};

/// Setting an option that the kind does not have is an error.
struct JointDef {
    JointKind kind = JointKind::Hinge;
    BodyId first{};
    std::optional<BodyId> second;  ///< If unset, the joint is fixed to the world.
    Vec2 at;  ///< The anchor. For a rope or a spring, its end on `second` or the world.
    /// The end on `first` of a rope or a spring, by default the centre of mass, or that of a drag,
    /// by default `at`.
    std::optional<Vec2> from;
    std::optional<double> length;  ///< Of a rope or a spring, in cells; as it is made if unset.
    Motor motor;                   ///< For a hinge, a slider or a wheel.
    /// The force that breaks it. A body weighs its mass × the world's gravity.
    std::optional<double> breaksAbove;
    std::uint64_t tick = 0;  ///< It is made once this many ticks have run and its bodies exist.
    /// For a slider or a wheel: a direction in the world, of any length. It is down if unset.
    std::optional<Vec2> axis;
    std::optional<JointLimits> limits;  ///< For a hinge, a slider or a wheel.
    std::optional<Spring> spring;       ///< For a spring, a wheel or a drag.
    /// The most that a drag pulls with. If unset, 50 times the default weight of what it drags.
    std::optional<double> maxForce;
    /// The share of the force through the joint that resists motion within it, up to 10. Where the
    /// joint turns, that acts 4 cells from the pivot.
    double friction = 0.05;
    /// The end on the world is fixed to the terrain there, and the joint breaks when that goes.
    bool tied = false;
};

struct JointState {
    JointId id{};
    JointKind kind = JointKind::Hinge;
    BodyId first{};
    BodyId second{};   ///< Zero if the joint is fixed to the world.
    Vec2 from;         ///< Its end on `first`.
    Vec2 to;           ///< Its end on `second`, or on the world.
    double angle = 0;  ///< How far `first` has turned against `second` since the joint was made.
    /// In a slider or a wheel, how far `first` has gone along the axis. Otherwise the distance
    /// between the ends.
    double travel = 0;
    double force = 0;  ///< Through it, in the last tick in which its bodies were awake.
    Motor motor;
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
