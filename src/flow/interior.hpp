// Where liquid is all alike, moving its cells would change nothing. So in that interior they stay
// put, and only the velocities at the tiles' sides are carried along. This is narrow band FLIP
// (Ferstl, Ando, Wojtan, Westermann and Thuerey).
//
// The interior takes in the cells that land in it, and gives out copies of those that would leave.
// Rounding makes the two counts differ, and the difference is made good in the same tick.
#pragma once

#include "flow/patches.hpp"

namespace scree::flow {

/// After the projection: finds the plain tiles that nothing else can reach in this tick.
void findInterior(Patches& patches, float gravity);

/// The interior tiles, some of whose cells may leave the interior.
NodeSet findSpills(Patch& patch, const PlaneKernels& kernels);

/// Gives each interior tile the velocities that will be at its sides in the next tick.
void carryInterior(Patch& patch, const Wear& wear, const PlaneKernels& kernels);

/// Notes that an interior tile has taken in cells, or given them out.
inline void noteTaken(Patch& patch, int tile, int count) {
    patch.taken[tile] = (patch.shore.has(tile) ? patch.taken[tile] : 0) + count;
    patch.shore.add(tile);
}

/// For a cell that finds no room where it comes down. The interior takes it in if it is of the same
/// liquid, and otherwise it becomes a defect.
inline void turnAway(Spot at, Parcel parcel) {
    Patch& patch = *at.patch;
    const int tile = tileIndex(at.x, at.y);
    if (patch.interior.has(tile) && patch.nodes.plain[tile] == withoutShade(parcel.identity)) {
        noteTaken(patch, tile, 1);
    } else {
        patch.surplus.push_back({at, parcel});
    }
}

/// Each connected part of the interior gives back the cells that it has gained, as defects along
/// its shore, or opens a hole there for each that it owes.
void settleInterior(Patches& patches, std::uint64_t tick);

}  // namespace scree::flow
