// The parts of weighing that look at every cell, once per instruction set. All give the same
// result; rules.cpp states them plainly.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "grid/chunk.hpp"
#include "materials/table.hpp"

namespace scree {

/// A chunk's loads are worked out with this many columns of each neighbour. Load spreads about
/// 6 columns in 64 rows, so what lies farther out does not matter.
inline constexpr int kLoadHalo = 16;
inline constexpr int kLoadWidth = kChunkSide + 2 * kLoadHalo;

/// It is set in a material's entry of the weights if load can change that material.
inline constexpr Load kLimitedFlag = 1 << 16;

/// The loads of one row, from column -kLoadHalo.
struct LoadRow {
    using Lanes = std::array<std::int32_t, kLoadWidth + 16>;
    alignas(64) Lanes loads{};
    alignas(64) Lanes shares{};  ///< All ones for a resting grain, which shares its load.
};

/// The same row of a chunk and of the chunks to its left and right.
using RowTriple = std::array<const CellRow*, 3>;

struct LoadKernels {
    /// Turns the loads of the row above into this row's. Returns the chunk's own columns whose
    /// materials have kLimitedFlag.
    Bits (*addWeights)(const RowTriple& row, const RowTriple& above, const Load* weights,
                       LoadRow& loads);
    /// Neighbouring grains trade a quarter of the difference of their loads.
    void (*shareLoads)(LoadRow& loads);
};

LoadKernels scalarLoadKernels();
/// In the order of supportedIsas().
std::vector<LoadKernels> availableLoadKernels();

}  // namespace scree
