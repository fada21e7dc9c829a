// Walls carry part of the powder between them.
#pragma once

#include "masks/masks.hpp"
#include "stress/kernels.hpp"

namespace scree {

/// Walls farther apart than this carry none.
inline constexpr int kWidestSilo = 112;
/// How many chunks to the side that, with the halo, can reach.
inline constexpr int kSideChunks = 2;
static_assert(kWidestSilo + kLoadHalo <= kSideChunks * kChunkSide);

/// A chunk's masks, between those of its neighbours.
using MasksAcross = std::array<const ChunkMasks*, 2 * kSideChunks + 1>;

/// A row of powder with a solid at both ends gives them 1 / (2 × width) of its load, so the
/// pressure in a silo levels off at that of a depth of twice its width.
void shedToWalls(const MasksAcross& masks, int y, LoadRow& loads);

}  // namespace scree
