// Lakes, pools and beds of powder, each level and sealed in a bowl of its own.
#pragma once

#include <cstdint>

#include "streaming/cave/layout.hpp"

namespace scree::cave {

/// Whether a cell is on a basin or its rim, where nothing may grow: plants would fill a lake.
bool isAtBasin(const Layout& layout, Point cell);

/// Paints over all else, so that the seal holds whatever the rock is like.
void fillBasins(std::uint64_t seed, const Layout& layout, Column& column);

}  // namespace scree::cave
