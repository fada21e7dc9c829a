// The transfer from particles to the grid, with linear weights along each velocity's own axis.
#pragma once

#include <span>

#include "flow/face.hpp"
#include "flow/patch.hpp"

namespace scree::flow {

/// Those with which a node's cells start the tick. `launch` is the speed with which the cell rules
/// start a fall.
TileVelocities velocitiesOf(Place place, int launch);

/// The little that the flow needs of each material, packed so that it is quick to sum.
struct Substance {
    float density = 0;
    float viscosity = 0;
    float friction = 0;
};
recycled::Vector<Substance> substancesOf(const MaterialTable& materials);

/// Once the slots have been gathered.
inline scalar::Flank flankOf(Place place, Side side) {
    const float height = static_cast<float>(place.nodes().fill[place.index]) * kHeightPerFill;
    if (place.life() == 0) return {.height = height};
    const Slots& slots = place.slots();
    return {slots.speed[side][place.index], slots.mass[side][place.index],
            slots.density[place.index], height, place.pressure()};
}

/// Gives each node that is awake its density, and its cells' speed and mass at each side.
void gatherSlots(Patch& patch, std::span<const Substance> substances, int launch);

}  // namespace scree::flow
