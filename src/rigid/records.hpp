// All that is known of bodies and joints between ticks. The solver keeps nothing of its own, so a
// world that is loaded from these continues exactly.
// Lengths are in cells, times in seconds, and masses in cells of water.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include <scree/characters.hpp>

#include "base/recycled.hpp"
#include "base/vec2.hpp"
#include "geometry/mesh.hpp"

namespace scree {

/// Stands for the world in a joint or a contact.
inline constexpr BodyId kNoBody{0};

struct Pose {
    Vec2 position;  ///< Of the centre of mass.
    double angle = 0;
};

struct Motion {
    Vec2 position;  ///< Of the centre of mass.
    double angle = 0;
    Vec2 velocity;
    double spin = 0;

    Vec2 velocityAt(Vec2 arm) const { return velocity + tangent(arm) * spin; }
};

struct MassData {
    Vec2 centre;  ///< Of mass, in the body's own coordinates.
    double mass = 0;
    double inertia = 0;
    double friction = 0;
    double bounce = 0;
};

/// What gravity and the cells round a body do to it in one tick.
struct ExternalForce {
    Vec2 force;
    double torque = 0;
    /// The mass of the powder and liquid that must move with it.
    double carriedMass = 0;
    double carriedInertia = 0;
};

/// A place where powder holds a body off. It stops motion, but never pushes back out: there is no
/// surface to be too deep in, so a body cannot ratchet upwards as grains run under it.
struct Bearing {
    Vec2 arm;     ///< From the centre of mass.
    Vec2 normal;  ///< Into the powder.
    std::uint32_t key = 0;
    Point ground;  ///< The cell that bears it in the end.
};

/// A place on a body's outline whose surface moves.
struct Belt {
    Vec2 point;
    double speed = 0;  ///< Clockwise.
};

/// A character, as the solver sees it: a box that light bodies cannot move.
struct Prop {
    CharacterId character{};
    Rect box;
    double speed = 0;  ///< To the right. What lies on it goes along.
    CollisionFilter filter;
    double bears = 0;  ///< The greatest mass that it stops.
    BodyId bearer{};   ///< What it stands on, which it must not hold down.
};

/// A piece of the terrain's outline, between `points[1]` and `points[2]`. The other two are its
/// neighbours' far ends, which keep bodies from catching on the joins.
struct TerrainEdge {
    std::array<Vec2, 4> points;
    double friction = 0;
    double surfaceSpeed = 0;
    std::uint64_t key = 0;
};

/// The impulses at one point of contact, which warm-start the solver in the next tick.
struct ContactImpulse {
    BodyId other = kNoBody;
    std::uint64_t key = 0;
    float normal = 0;
    float tangent = 0;
};

/// A steady force of a body on the terrain.
struct ContactForce {
    Vec2 point;
    Vec2 normal;  ///< Into the terrain.
    Vec2 force;
};

/// The hardest collision that a body has in one tick.
struct Impact {
    void keepHarder(Impact impact) {
        if (impact.speed > speed) *this = impact;
    }

    Vec2 point;
    double speed = 0;
    BodyId other = kNoBody;
    CharacterId character{};  ///< If it struck a prop.
    Vec2 normal;              ///< Into that.
    bool goesOn = false;      ///< It is from powder that the body was already digging into.
};

struct RigidBody {
    BodyId id{};
    bool kinematic = false;
    BodySettings settings;
    Motion motion;
    MassData massData;
    /// Its convex pieces, in its own coordinates and in 1/kMeshUnit cell.
    std::vector<Polygon> pieces;
    /// If this is not 0, it collides as a circle that fills its box, instead of by its pieces.
    double roundRadius = 0;
    /// Its contacts with terrain, powder and bodies of higher ids, sorted by `other`, then `key`.
    recycled::Vector<ContactImpulse> impulses;
    /// The bodies that it touches, in order.
    recycled::Vector<BodyId> neighbours;

    /// It, or a body that it is joined to, lies in frozen chunks. Nothing wakes or moves it.
    bool frozen = false;

    // Given anew for each tick.
    bool awake = true;
    bool pinned = false;  ///< It is frozen or stuck in terrain, and stays where it is.
    bool fast = false;    ///< It and another body could pass through each other within the tick.
    ExternalForce external;
    recycled::Vector<Bearing> bearings;
    recycled::Vector<Belt> belts;

    // Found in the last tick that it was solved in.
    recycled::Vector<ContactForce> contactForces;
    Impact impact;

    bool movable() const { return !kinematic && !pinned; }
    double loadedMass() const { return massData.mass + external.carriedMass; }
    double loadedInertia() const { return turningInertia() + external.carriedInertia; }
    /// Its own inertia, or as good as infinity if it must not turn.
    double turningInertia() const { return settings.fixedRotation ? 1e24 : massData.inertia; }
    bool meetsTerrain() const { return settings.filter.meets({}); }
    bool isStoppedBy(const Prop& prop) const {
        return movable() && massData.mass <= prop.bears && id != prop.bearer &&
               settings.filter.meets(prop.filter);
    }

    Frame frameAt(Pose pose) const {
        const Vec2 axis = direction(pose.angle);
        return {pose.position - rotate(massData.centre, axis), axis};
    }
    Frame frame() const { return frameAt({motion.position, motion.angle}); }

    void applyImpulse(Vec2 impulse, double twist) {
        if (kinematic || frozen) return;
        motion.velocity = atMost(motion.velocity + impulse * (1 / massData.mass), kMaxBodySpeed);
        if (settings.fixedRotation) return;
        motion.spin =
            std::clamp(motion.spin + twist / massData.inertia, -kMaxBodySpin, kMaxBodySpin);
    }
};

struct JointEnd {
    BodyId body = kNoBody;
    Vec2 anchor;  ///< In the body's own coordinates, or the world's.
    /// How far the anchor lay from the body's nearest pixel when the joint was made.
    double clearance = 0;
};

struct Joint {
    /// Returns the index in `ends` at which it holds `body`.
    int sideOf(BodyId body) const { return ends[0].body == body ? 0 : 1; }
    BodyId otherThan(BodyId body) const { return ends[1 - sideOf(body)].body; }

    JointId id{};
    JointKind kind = JointKind::Hinge;
    std::array<JointEnd, 2> ends;
    double angle = 0;   ///< Its first body's angle less its second's, when it was made.
    double length = 0;  ///< For a rope or a spring, in cells.
    Motor motor;
    double breaksAbove = kMaxForce;
    Vec2 axis{0, 1};  ///< Of unit length, in the second body's coordinates.
    std::optional<JointLimits> limits;
    double springMass = 0;  ///< The mass that `spring` was tuned for.
    Spring spring;
    double maxForce = 0;  ///< For a drag.
    double friction = JointDef{}.friction;
    bool tied = false;
    std::array<float, 5> impulses{};

    double strain = 0;  ///< The force through it, in the last tick that it was solved in.
};

}  // namespace scree
