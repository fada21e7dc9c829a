// Moves bodies through one tick. Box2D is used behind this header and nowhere else.
#pragma once

#include "base/recycled.hpp"
#include "rigid/records.hpp"

namespace scree {

/// In cells a tick: too little to pass through anything.
inline constexpr double kSlowTravel = 0.4;

/// A fast body of more convex pieces is not swept: that would cost more than the rest of a tick.
inline constexpr std::size_t kMostBulletPieces = 16;

/// In cells a tick. A rope that is too short reels in no faster, so that its way can be swept.
inline constexpr double kFastestReel = 8;

/// Bodies that lie near each other, with all that they touch or could be swept against.
struct Neighbourhood {
    recycled::Vector<RigidBody*> bodies;  ///< In the order of their ids.
    recycled::Vector<Joint*> joints;
    recycled::Vector<TerrainEdge> terrain;
    recycled::Vector<Prop> props;
    bool swift = false;  ///< Whether any moves so far that its whole way must be tested.
    int crowd = 1;       ///< How many bodies are solved in this tick, here and elsewhere.
};

/// Advances the bodies by one tick. A sleeper stays where it is, unless an awake body wakes it.
void solve(const Neighbourhood& neighbourhood);

/// Advances a body that can meet nothing, by semi-implicit Euler. This is far cheaper than Box2D.
void flyFree(RigidBody& body);

}  // namespace scree
