// The debug view of what bodies collide by.
#pragma once

#include "bodies/bodies.hpp"

namespace scree {

/// The meshes and joints of the bodies in a rectangle, and the terrain near them.
std::vector<MeshLine> findMeshLines(const Bodies& bodies, const Grid& terrainGrid, Rect cells);

}  // namespace scree
