// What structures and bodies share: the weight of one on the other, and the push of powder on both.
#pragma once

#include <functional>

#include "base/recycled.hpp"
#include "materials/table.hpp"

namespace scree {

/// A pile pushes sideways with this many tenths of its load, and can resist with this many.
inline constexpr int kPowderPush = 4;
inline constexpr int kPowderResistance = 30;

/// A body's steady push on a cell of terrain.
struct Press {
    Point cell;
    Load right = 0;
    Load down = 0;
};

/// Appends those in a rectangle.
using FindPresses = std::function<void(Rect cells, recycled::Vector<Press>& found)>;

}  // namespace scree
