// How the weight of bodies reaches the structures that they stand on.
#pragma once

#include <functional>

#include "base/recycled.hpp"
#include "materials/table.hpp"

namespace scree {

/// A body's steady push on a cell of terrain.
struct Press {
    Point cell;
    Load right = 0;
    Load down = 0;
};

/// Appends those in a rectangle.
using FindPresses = std::function<void(Rect cells, recycled::Vector<Press>& found)>;

}  // namespace scree
