// What becomes of the cells in a crack.
#pragma once

#include "base/dice.hpp"
#include "grid/cursor.hpp"
#include "grid/event_log.hpp"

namespace scree {

/// A cell of terrain that has a strength, and gives way.
struct Crack {
    Point cell;
    int throwX;  ///< How far sideways a bursting wall can throw it.
};

void crumble(recycled::Vector<Crack> cracks, CellEditor& cells, const Dice& dice, EventLog& events);

}  // namespace scree
