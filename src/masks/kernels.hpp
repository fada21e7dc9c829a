// Sorts a chunk's cells into masks, once for each instruction set. All give the same result.
#pragma once

#include <array>
#include <vector>

#include "grid/chunk.hpp"

namespace scree {

/// A bit per cell of a chunk's row.
struct RowMasks {
    Bits liquid = 0;     ///< Liquid that is not falling.
    Bits powder = 0;     ///< Powder that is at rest.
    Bits solid = 0;      ///< Terrain: bodies are neither structures nor the walls of silos.
    Bits crushable = 0;  ///< Terrain that a load can crush.
    /// Of another rank than the cell above, in the same chunk. Once cached, it is kept true only
    /// between liquids.
    Bits seam = 0;
    Bits moved = 0;

    bool bearsLoad() const { return (liquid | powder | crushable) != 0; }
};
using RowMaskArray = std::array<RowMasks, kChunkSide>;

using FindMasks = void (*)(const CellBlock& cells, RowMaskArray& masks);

/// Returns a kernel for each instruction set, in the order of supportedIsas().
std::vector<FindMasks> availableMaskKernels();

}  // namespace scree
