#pragma once

#include <cstdint>
#include <vector>

#include <scree/materials.hpp>

namespace scree {

/// The density rank of each material, indexed by id; for a solid, that of its crumbs.
/// Where there are more densities than ranks, those nearest in ratio share one, and no longer sink
/// through each other.
std::vector<std::uint8_t> rankByDensity(const MaterialSet& set);

}  // namespace scree
