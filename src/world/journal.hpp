#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "world/codec.hpp"

namespace scree {

/// The members of World that change it. Recordings hold these numbers, so new ones go last.
enum class Call : std::uint8_t {
    Step,
    Check,  ///< No member: the hash that the world had here.
    Place,
    Dig,
    AddHeat,
    AddParticle,
    AddSource,
    AddDrain,
    RemoveFlow,
    SetMaterials,  ///< Takes the next of the journal's material sets.
    AddBody,
    TurnIntoBody,
    TurnIntoTerrain,
    RemoveBody,
    SetBodyVelocity,
    ApplyImpulse,
    ApplyForce,
    ApplyTorque,
    AddJoint,
    RemoveJoint,
    SetMotor,
    Explode,
    AddCharacter,
    RemoveCharacter,
    Steer,
    SetCharacterVelocity,
    Teleport,
};

/// The calls made on a world since a snapshot. Failed calls are kept too, and fail again.
struct Journal {
    /// How far a journal had got.
    struct Mark {
        std::weak_ptr<const Journal> journal;
        std::size_t bytes = 0;
        std::size_t materialSets = 0;
        std::uint64_t cuts = 0;
    };

    /// Takes back the calls since a mark of this journal. Fails if some before it have been.
    bool rewind(const Mark& mark);

    Snapshot start;
    int ticksPerHash = 1;
    ByteWriter calls;
    std::vector<MaterialSet> materialSets;

    std::uint64_t cuts = 0;  ///< How often it has been rewound.
    /// The number and the length of each cut that no later one has passed. Both rise.
    std::vector<std::pair<std::uint64_t, std::size_t>> deepestCuts;
};

/// Makes the next recorded call on a world. Returns false if that was a check, and the hash
/// differs. Throws MalformedData.
bool replayCall(ByteReader& calls, std::span<const MaterialSet>& materialSets, World& world);

}  // namespace scree
