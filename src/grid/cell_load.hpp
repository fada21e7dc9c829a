// The plain data through which bodies, characters and liquids load the terrain.
#pragma once

#include <functional>

#include "base/recycled.hpp"
#include "materials/table.hpp"

namespace scree {

/// Rankine's active and passive earth pressure coefficients, in tenths of the vertical load.
inline constexpr int kPowderPush = 4;
inline constexpr int kPowderResistance = 30;

/// The steady force of a body or a character on a cell of terrain.
struct CellLoad {
    Point cell;
    Load right = 0;
    Load down = 0;
};

/// Appends the loads that act on the cells of a rectangle.
using FindCellLoads = std::function<void(Rect cells, recycled::Vector<CellLoad>& found)>;

/// The pressure in a cell of still liquid.
struct LiquidPressure {
    Load atBottom;
    Load weight;  ///< The weight of the cell itself.
    bool sealed;  ///< Whether the liquid has no open surface.
};

}  // namespace scree
