// What liquid, powder, bodies and characters do to the faces of terrain.
#pragma once

#include "grid/cell_load.hpp"
#include "stress/loads.hpp"
#include "stress/structure.hpp"

namespace scree {

/// Measures the pressure in liquid, which another room works out.
struct LiquidGauge {
    /// Prepares to answer for the cells of some rectangles. No cell may change afterwards.
    std::function<void(std::span<const Rect> cells)> survey;
    /// Returns nothing where the liquid is not still.
    std::function<std::optional<LiquidPressure>(Point cell)> at;
};

/// What weighs on the terrain, besides its own cells.
struct LoadSources {
    FindCellLoads findCellLoads;
    LiquidGauge liquid;
};

using BorneLoads = recycled::HashMap<Point, Vec2, PointHash>;

/// The faces of a chunk's terrain that liquid or powder touches, and that have air or more of those
/// within kThickestMember behind them.
Board findLoadedFaces(MaskCache& masks, Point chunk);

/// Adds what bears on some structures to their blocks, and returns it by cell.
BorneLoads addBorneLoads(std::span<Structure> structures, const LoadSources& sources, Loads& loads,
                         std::span<const CellLoad> blows);

}  // namespace scree
