// A cell in flight. It tests every cell that it crosses, by an Amanatides-Woo walk in integers.
#pragma once

#include "grid/cursor.hpp"

namespace scree {

/// Lengths within a cell, and speeds per tick, are in 1/65536 cell.
inline constexpr int kFlightShift = 16;
inline constexpr int kFlightUnit = 1 << kFlightShift;
inline constexpr int kTopFlightSpeed = 16 * kFlightUnit;

struct Particle {
    Point cell;
    Point within;
    Point velocity;
    Matter matter;
};

/// Moves a particle for one tick, in which it gains the speed `pull`. Returns whether it has come
/// down, and so should rejoin the grid at its cell.
bool fly(Particle& particle, int pull, CellReader& cells);

}  // namespace scree
