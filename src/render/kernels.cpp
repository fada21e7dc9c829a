// Builds the tile kernels for each instruction set.
#include "base/isas.hpp"
#include "render/tile.hpp"

// Highway includes this file again for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "render/kernels.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

#if HWY_TARGET != HWY_SCALAR
#include "render/vector/row_kinds-inl.hpp"
#include "render/vector/tile-inl.hpp"

namespace scree::HWY_NAMESPACE {

TileKernels tileKernels() {
    return {classifyRows, drawTile, streamLines};
}

}  // namespace scree::HWY_NAMESPACE
#endif

#if HWY_ONCE
namespace scree {

std::vector<TileKernels> availableTileKernels() {
    return runnableKernels<TileKernels>(SCREE_VECTOR_BUILDS(tileKernels), plainTileKernels());
}

}  // namespace scree
#endif
