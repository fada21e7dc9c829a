// Turns Draco and meshopt data into the plain buffers and accessors that the rest of the reader
// uses.
#pragma once

#include "scene3d/models/gltf_file.hpp"

namespace scree::scene3d {

inline constexpr const char* kDraco = "KHR_draco_mesh_compression";
inline constexpr const char* kMeshopt = "EXT_meshopt_compression";

void decompress(GltfFile& file);

}  // namespace scree::scene3d
