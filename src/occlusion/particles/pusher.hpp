// Lets a mesh that moves push the particles in its way, in Mode::Collide.
#pragma once

#include "occlusion/meshes.hpp"
#include "occlusion/particles/mover.hpp"

namespace scree::occlusion {

/// The map must already show the meshes where they are now. Removes the particles that a push ends
/// or crushes, and adds to the hits and droplets of `outcome`.
void pushParticles(Pool& pool, const Meshes& meshes, const MeshMoves& moves,
                   const Surroundings& around, Outcome& outcome);

}  // namespace scree::occlusion
