// Janssen's effect: walls carry part of the weight of the powder between them.
#pragma once

#include "masks/masks.hpp"
#include "stress/kernels.hpp"
#include "stress/tuning.hpp"

namespace scree {

/// How many chunks to the side the widest silo can reach, counting the halo.
inline constexpr int kSideChunks = 2;
static_assert(stress_tuning::kWidestSilo + kLoadHalo <= kSideChunks * kChunkSide);

/// A chunk's masks, between those of its neighbours.
using MasksAcross = std::array<const ChunkMasks*, 2 * kSideChunks + 1>;

/// A row of powder with a solid at both ends gives them 1 / (2 × width) of its load, so the
/// pressure in a silo levels off at that of a depth of twice its width.
void shedToWalls(const MasksAcross& masks, int y, LoadRow& loads);

}  // namespace scree
