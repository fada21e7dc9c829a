#pragma once

#include <cstdint>
#include <vector>

#include "occlusion/map/cast.hpp"
#include "occlusion/particles/sweep.hpp"

namespace scree::occlusion {

/// What a block's particles gave rise to in one step.
struct Outcome {
    std::vector<Hit> hits;
    std::vector<Mote> droplets;       ///< Their ids and times are not set yet.
    std::vector<std::uint16_t> dead;  ///< Slots, in order.
    Contact contact;  ///< Scratch, since clearing a new one for each particle is slow.
};

/// What the particles of one emitter move through, for one step.
struct Surroundings {
    const EmitterDef& def;
    const Sweep& sweep;
    Vec3 origin;
    double seconds;
    std::uint64_t key;  ///< With a particle's id, seeds its rolls.
};

/// The whole rule for one particle: flies it for `seconds`, with its contacts. Returns whether it
/// survives them.
///
/// Every move, a lift off a surface too, is first cast through the map. So nothing tunnels, even in
/// a corner.
bool move(Mote& mote, double seconds, const Surroundings& around, Outcome& outcome);

/// Responds to a surface that has run into the particle at `surfaceVelocity`. Fills in the hit's
/// speed. Returns whether the particle survives.
bool strike(Mote& mote, Hit hit, Vec3 surfaceVelocity, const Surroundings& around,
            Outcome& outcome);

/// Whether a resting particle within the map still lies on a surface.
bool isSupported(const Mote& mote, const Sweep& sweep);

}  // namespace scree::occlusion
