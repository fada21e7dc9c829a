// What grows on floors and ceilings: dripstone, icicles, turf and vines.
#pragma once

#include <cstdint>

#include "streaming/cave/layout.hpp"

namespace scree::cave {

void dress(std::uint64_t seed, const Layout& layout, Column& column);

}  // namespace scree::cave
