// The work that is done for every moving cell, once for each instruction set. All give the same
// result.
#pragma once

#include <vector>

#include "flow/field.hpp"

namespace scree::flow {

/// A bit for each cell of a chunk's row.
struct RowKinds {
    Bits solid = 0;
    Bits stamped = 0;
    Bits empty = 0;
    Bits liquid = 0;
    Bits powder = 0;
    Bits falling = 0;
};

/// What travels with a cell besides its velocity: its two id bytes, and its heat above them. No
/// cell that moves has 0.
using Identity = std::uint32_t;
using IdentityRow = std::array<Identity, kChunkSide>;

using TileVelocities = std::array<Velocity, kTileCells>;

/// A quantity that varies linearly over a tile.
struct Ramp {
    float first = 0;  ///< In its first cell.
    float perColumn = 0;
    float perRow = 0;
};

/// What the grid gives to the cells of one node. Velocities are in kVelocityUnit, along x and y.
struct Handout {
    std::array<Ramp, 2> velocity;
    std::array<Ramp, 2> gain;  ///< In this tick.
    float smoothing = 0;
    float kept = 1;            ///< The share of its velocity that a cell keeps.
    bool followsGrid = false;  ///< Otherwise each cell moves by its own velocity.
    Point corner;              ///< In the world.
    std::uint32_t tick = 0;
};

/// How far each cell of a node moves in this tick.
struct Steps {
    std::array<std::int8_t, kTileCells> x{};
    std::array<std::int8_t, kTileCells> y{};
    Point least;  ///< Of any of the cells, and at most 0.
    Point most;   ///< The same, and at least 0.
};

struct Kernels {
    RowKinds (*classify)(const CellRow& row);
    /// Gives the `cells` of a tile their new velocities, and rounds their motion to whole cells.
    void (*advect)(const Handout& handout, TileMask cells, TileVelocities& velocities,
                   Steps& steps);
    /// Writes the ids that have landed in a row, and marks their liquid as flowing. It returns the
    /// cells whose material has changed, which the caller must complete.
    Bits (*store)(const IdentityRow& landed, CellRow& row);
};

/// In the order of supportedIsas().
std::vector<Kernels> availableKernels();

}  // namespace scree::flow
