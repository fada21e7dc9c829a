#pragma once

#include <scree/occlusion.hpp>

#include "imaging/image.hpp"

namespace scree::scene3d {

/// Shows what Scene::depthBuffer() gives: pale where near, dark blue where far, and black where
/// there is nothing. A caption underneath gives the two distances. Small maps are enlarged.
imaging::Image drawDepthMap(const occlusion::DepthBuffer& map);

/// The same without a caption, at any size.
imaging::Image drawDepthThumbnail(const occlusion::DepthBuffer& map, int side);

}  // namespace scree::scene3d
