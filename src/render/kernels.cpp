// Builds the tile kernel for each instruction set.
#include "base/isas.hpp"
#include "render/tile.hpp"

// Highway includes this file again for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "render/kernels.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

#if HWY_TARGET != HWY_SCALAR
#include "render/vector/tile-inl.hpp"

namespace scree::HWY_NAMESPACE {

DrawTile tileKernel() {
    return drawTile;
}

}  // namespace scree::HWY_NAMESPACE
#endif

#if HWY_ONCE
namespace scree {

std::vector<DrawTile> availableTileKernels() {
    return runnableKernels<DrawTile>(SCREE_VECTOR_BUILDS(tileKernel), drawTilePlainly);
}

}  // namespace scree
#endif
