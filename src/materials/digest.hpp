#pragma once

#include <vector>

#include "materials/table.hpp"

namespace scree {

/// All of the materials and reactions that can affect a tick, as bytes for the world's hash. Names
/// count only through the ids that they stand for.
std::vector<std::byte> digestOf(const MaterialTable& table);

}  // namespace scree
