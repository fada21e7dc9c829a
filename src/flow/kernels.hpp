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
    Bits packed = 0;  ///< It says nothing of cells that are not powder.
    Bits falling = 0;
};

/// What travels with a cell besides its velocity: its two id bytes, and its heat above them. No
/// cell that moves has 0.
using Identity = std::uint32_t;
inline constexpr int kIdentityShadeShift = 8 + kShadeShift;

constexpr Identity identityOf(std::uint8_t idLow, std::uint8_t idHigh, std::uint16_t heat) {
    return Identity{idLow} | Identity{idHigh} << 8 | Identity{heat} << 16;
}

constexpr Identity withoutShade(Identity identity) {
    return identity & ~(Identity{kShadeCount - 1} << kIdentityShadeShift);
}

/// The cells that have landed in a row of a chunk. Its other entries hold anything.
struct ArrivalRow {
    std::array<Identity, kChunkSide> identities;
    std::array<std::uint32_t, kChunkSide> velocities;  ///< The bits of each Velocity.
};

/// A bit for each cell that has landed in a row.
struct Stored {
    Bits changed = 0;  ///< Its material is not that of the cell that was there.
    Bits warm = 0;     ///< It has heat.
};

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
    /// Writes the ids of the cells that have landed. The caller must complete those that changed.
    Stored (*store)(const ArrivalRow& arrivals, Bits landed, CellRow& row);
    /// Marks the liquid that has landed as flowing. Fast liquid gets a speed if its shade is at
    /// least `foaming`, and so do grains that tumble. The other rooms then count them as falling,
    /// and draw such liquid as foam.
    void (*mark)(const ArrivalRow& arrivals, Bits landed, const CellRow::Plane& foaming,
                 CellRow& row);
};

/// In the order of supportedIsas().
std::vector<Kernels> availableKernels();

}  // namespace scree::flow
