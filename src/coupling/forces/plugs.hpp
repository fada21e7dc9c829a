// Liquid and powder cannot be squeezed. A body that seals some in, like a piston, is a plug: it
// cannot move in the one way that would shrink their enclosure.
#pragma once

#include "coupling/forces/surroundings.hpp"
#include "grid/enclosure.hpp"

namespace scree {

struct Plug {
    Vec2 arm;     ///< From the centre of mass, to where the pressure acts.
    Vec2 normal;  ///< Into the enclosure.
    Point cell;   ///< One of the enclosure's, beside the body.
    Enclosure enclosure;
};

/// Adds each enclosure along a closed outline that has too little room for the body to move a cell
/// into it.
void findPlugs(const Body& body, std::span<const Feeler> outline, CellReader& cells,
               recycled::Vector<Plug>& found);

}  // namespace scree
