// Moves the cells of a patch by their steps, and never through a wall.
#pragma once

#include <span>

#include "flow/patch.hpp"

namespace scree::flow {

struct Move {
    TileVelocities velocities;
    Steps steps;
    Point corner;
    TileMask cells = 0;
    bool bounces = false;  ///< A wall takes away the speed towards it.
    bool copies = false;   ///< The cells stay where they are too.
    /// It changes the shades of the cells, or copies would draw streaks.
    std::uint32_t shade = 0;
};

/// Lifts all the cells, and then puts them down. Those that end in another patch are added to
/// `leaving`.
void scatter(Patch& patch, std::span<Move> moves);
/// Puts down a cell in its own patch.
void arrive(Spot to, Parcel parcel);

}  // namespace scree::flow
