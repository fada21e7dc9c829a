// The transfer from particles to the grid, with linear weights along each velocity's own axis.
#pragma once

#include <span>

#include "flow/patch.hpp"

namespace scree::flow {

/// Those with which a node's cells start the tick. `launch` is the speed with which the cell rules
/// start a fall.
TileVelocities velocitiesOf(Place place, int launch);

/// The little that the flow needs of each material, packed so that it is quick to sum.
struct Substance {
    float density = 0;
    float viscosity = 0;
};
recycled::Vector<Substance> substancesOf(const MaterialTable& materials);

/// Gives each node that is awake its density, and its cells' speed and mass at each side.
void gatherSlots(Patch& patch, std::span<const Substance> substances, int launch);

}  // namespace scree::flow
