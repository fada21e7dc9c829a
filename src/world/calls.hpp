// The calls that change a world, and their arguments as records (docs/save-format.md). What is
// loaded through these is not yet validated.
#pragma once

#include <variant>

#include <scree/world.hpp>

#include "rigid/settings.hpp"

namespace scree {

/// Plays a recording. Its member functions stand for the entries that are not calls of World.
struct CallPlayer {
    /// Compares the world's hash with the one that was recorded at this point.
    void check(std::uint64_t hash) { matches = hash == world.hash(); }
    /// World::setMaterials() was called with the next of `materialSets`.
    void setNextMaterials();

    World& world;
    std::span<const MaterialSet> materialSets;
    bool matches = true;
};

inline constexpr Status (World::*kSetBodyVelocity)(BodyId, Vec2, double) = &World::setVelocity;
inline constexpr Status (World::*kSetCharacterVelocity)(CharacterId, Vec2) = &World::setVelocity;
inline constexpr Status (World::*kTeleportBody)(BodyId, Vec2, double) = &World::teleport;
inline constexpr Status (World::*kTeleportCharacter)(CharacterId, Vec2) = &World::teleport;
inline constexpr Status (World::*kConfigureBody)(BodyId, const BodySettings&) = &World::configure;
inline constexpr Status (World::*kConfigureCharacter)(CharacterId,
                                                      const CharacterDef&) = &World::configure;

template <auto... Member>
struct CallList {};

/// This list gives both the journal and the replay. Recordings hold each call's place in it, so a
/// new one goes last.
// clang-format off
using Calls = CallList<
    &World::step,
    &CallPlayer::check,
    &World::place,
    &World::dig,
    &World::addHeat,
    &World::addParticle,
    &World::addSource,
    &World::addDrain,
    &World::removeFlow,
    &CallPlayer::setNextMaterials,
    &World::addBody,
    &World::turnIntoBody,
    &World::turnIntoTerrain,
    &World::removeBody,
    kSetBodyVelocity,
    &World::applyImpulse,
    &World::applyForce,
    &World::applyTorque,
    &World::addJoint,
    &World::removeJoint,
    &World::setMotor,
    &World::explode,
    &World::addCharacter,
    &World::removeCharacter,
    &World::steer,
    kSetCharacterVelocity,
    kTeleportCharacter,
    kTeleportBody,
    kConfigureBody,
    kConfigureCharacter,
    &World::setKinematic,
    &World::setLimits,
    &World::setLength,
    &World::setTarget,
    &World::stain,
    &World::convert,
    &World::push,
    &World::addPump,
    &World::addSensor,
    &World::removeSensor,
    &World::setGravity,
    &World::setAmbient,
    &World::moveFlow>;
// clang-format on

// A body or a joint gets its id when it is asked for, even if it is made in a later tick.
struct NewBody {
    BodyId id{};
    BodyDef def;
};
struct NewJoint {
    JointId id{};
    JointDef def;
};

/// The calls that can be scheduled for a later tick. edits.cpp says what each does. Saves hold each
/// one's index in this variant, so a new one goes last.
using Edit = std::variant<PlaceDef, NewBody, NewJoint, ExplosionDef>;

inline void transfer(Archive& archive, Stencil& stencil) {
    archive.fields<Stencil>(stencil.rect, stencil.materials, stencil.art,
                            added("stencil.temperatures", stencil.temperatures),
                            added("stencil.crumbs", stencil.crumbs));
}

inline void transfer(Archive& archive, PlaceDef& def) {
    archive.fields<PlaceDef>(def.shape, def.material, def.temperature, def.tick, def.over);
}

inline void transfer(Archive& archive, DigDef& def) {
    archive.fields<DigDef>(def.shape, def.power, def.only);
}

inline void transfer(Archive& archive, ParticleDef& def) {
    archive.fields<ParticleDef>(def.material, def.position, def.velocity, def.temperature);
}

inline void transfer(Archive& archive, FlowDef& def) {
    archive.fields<FlowDef>(def.rect, def.material, def.rate, def.tick, def.total);
}

inline void transfer(Archive& archive, BodyDef& def) {
    archive.fields<BodyDef>(def.shape, def.material, def.temperature, def.name, def.angle,
                            def.velocity, def.spin, def.kinematic, def.tick,
                            added("bodyDef.settings", def.settings));
}

inline void transfer(Archive& archive, StainDef& def) {
    archive.fields<StainDef>(def.shape, def.color, def.only);
}

inline void transfer(Archive& archive, PushDef& def) {
    archive.fields<PushDef>(def.shape, def.velocity, def.only);
}

inline void transfer(Archive& archive, SensorDef& def) {
    archive.fields<SensorDef>(def.shape, def.filter, def.userData);
}

inline void transfer(Archive& archive, JointDef& def) {
    archive.fields<JointDef>(
        def.kind, def.first, def.second, def.at, def.from, def.length, def.motor, def.breaksAbove,
        def.tick, added("jointDef.axis", def.axis), added("jointDef.limits", def.limits),
        added("jointDef.spring", def.spring), added("jointDef.maxForce", def.maxForce),
        added("jointDef.friction", def.friction), added("jointDef.tied", def.tied));
}

inline void transfer(Archive& archive, ExplosionDef& def) {
    archive.fields<ExplosionDef>(def.at, def.radius, def.power, def.temperature, def.flame,
                                 def.debris, def.tick);
}

inline void transfer(Archive& archive, CharacterDef& def) {
    archive.fields<CharacterDef>(
        def.position, def.width, def.height, def.mask, def.density, def.stepHeight,
        def.acceleration, def.airAcceleration, def.strength,
        added("characterDef.filter", def.filter), added("characterDef.userData", def.userData),
        added("characterDef.solid", def.solid), added("characterDef.flies", def.flies));
}

inline void transfer(Archive& archive, Steering& steering) {
    archive.fields<Steering>(steering.velocity, steering.jump);
}

inline void transfer(Archive& archive, NewBody& body) {
    archive.fields<NewBody>(body.id, body.def);
}

inline void transfer(Archive& archive, NewJoint& joint) {
    archive.fields<NewJoint>(joint.id, joint.def);
}

}  // namespace scree
