// The open cells of a chunk form a graph. A node is one connected piece of a tile, so a thin wall
// splits a tile in two, and no link passes a wall.
#pragma once

#include "flow/kernels.hpp"
#include "flow/planes.hpp"

namespace scree::flow {

/// The fill of a node that is full. It divides evenly among any number of rows and columns.
inline constexpr int kFullFill = 48;
inline constexpr float kHeightPerFill = 1.0F / kFullFill;

struct Nodes {
    /// The first node of each tile, even if it is all wall, and then the loose ones: the smaller
    /// pieces of split tiles.
    int count = kTilesPerChunk;
    Plane<TileMask> open{};
    Plane<TileMask> wet{};        ///< At the start of the tick.
    Plane<std::uint16_t> next{};  ///< Another node of the same tile, or 0.
    Plane<std::uint8_t> tile{};
    /// How far up its tile its liquid would stand. By volume, the liquid on a slope would never
    /// rest.
    Plane<std::uint8_t> fill{};
    /// For a whole tile of one liquid at one temperature, that liquid without a shade.
    TilePlane<Identity> plain{};
    NodeSet cut;    ///< Those that are only a part of a tile.
    NodeSet split;  ///< The tiles that have loose nodes.

    Plane<std::uint8_t> life{};
    Plane<float> pressure{};
    Plane<std::uint32_t> search{};  ///< The last of the landing's searches to reach it.
};

/// What the passes work out about the nodes that are awake. Speeds are along each side's axis, in
/// cells a tick.
///
/// Bulk is at least half full, and its pressure is solved for. A thin node is skin if it has bulk
/// beside it, and otherwise spray.
struct Slots {
    /// At a node's centre, along an axis.
    float meanVelocity(int axis, int node) const {
        return (velocity[2 * axis][node] + velocity[2 * axis + 1][node]) / 2;
    }

    // Of its cells, each of which counts towards a side by its nearness.
    ForSides<Plane<float>> speed{};
    ForSides<Plane<float>> mass{};
    Plane<float> density{};  ///< Against water.
    Plane<float> viscosity{};
    Plane<float> friction{};  ///< It is only kept for nodes with grains.

    // Of the faces on each side.
    ForSides<Plane<float>> velocity{};
    ForSides<Plane<float>> gain{};      ///< In this tick.
    ForSides<TilePlane<float>> ease{};  ///< The speed that a unit of pressure gives it.

    // A bit for each Side.
    Plane<std::uint8_t> bulkSides{};
    Plane<std::uint8_t> surfaceSides{};  ///< Bulk meets air there.
    Plane<std::uint8_t> walledSides{};
    Plane<std::uint8_t> peeledSides{};  ///< Bulk is coming away from the wall there.
};

}  // namespace scree::flow
