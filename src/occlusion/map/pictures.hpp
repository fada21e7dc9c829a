// Converts between maps and the host's depth buffers and textures.
#pragma once

#include "base/workers.hpp"
#include "occlusion/map/depth_map.hpp"

namespace scree::occlusion {

/// `buffer` must be valid.
void readDepthBuffer(const DepthBuffer& buffer, DepthMap& map, Workers& workers);

DepthBuffer writeDepthBuffer(const DepthMap& map);

/// shaders/scree_occlusion.glsl reads what this writes.
MapTexture writeTexture(const DepthMap& map, Vec3 origin);

}  // namespace scree::occlusion
