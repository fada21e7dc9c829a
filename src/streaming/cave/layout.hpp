// The plan of the cave: chambers on a jittered lattice, and the tunnels between them.
#pragma once

#include <cstdint>
#include <vector>

#include <scree/types.hpp>

#include "streaming/cave/column.hpp"

namespace scree::cave {

/// A bowl in a chamber's floor. It has rock of its own round it, whatever the tunnels do.
struct Basin {
    int halfWidth = 0;  ///< 0 if there is none.
    int depth = 0;
    Material filling = Material::Empty;
    Material liner = Material::Stone;
    Material bridge = Material::Empty;
};

struct Chamber {
    Point floor;  ///< The middle of the floor.
    int halfWidth = 0;
    int height = 0;
    int tilt = 0;  ///< Cells to the right for each kOne upwards.
    Basin basin;
};

/// Runs from left to right, between the middles of two chambers' floors. It is level until it has
/// passed their basins.
struct Tunnel {
    Point from;
    Point to;
    int rampStart = 0;  ///< x
    int rampEnd = 0;    ///< x
    int radius = 0;
    std::uint64_t seed = 0;
};

struct Layout {
    std::vector<Chamber> chambers;
    std::vector<Tunnel> tunnels;
};

/// All that can shape a chunk, or the cells within kSight above and below it.
Layout layoutNear(std::uint64_t seed, Point corner);

}  // namespace scree::cave
