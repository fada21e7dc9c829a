// Powder flows as a liquid would, but that it bears a shear stress of up to its friction times its
// pressure (Drucker and Prager). The stress has two parts on the staggered grid: `stretch`, at a
// tile's centre, resists its growing wider and lower, and `shear` acts at its corners. Each sweep
// adds stress against what strain is left, and scales it back to the limit, as Uzawa's method does.
//
// It starts from the last tick's stresses and pressures, so a few sweeps are enough. Each patch
// solves for itself and a margin round it, and keeps only its own part.
#pragma once

#include "flow/patches.hpp"

namespace scree::flow {

/// For the granular tiles of bulk in a patch. Its other entries hold anything.
struct Grips {
    // NOLINTNEXTLINE(modernize-use-equals-default): the default would clear all the planes.
    Grips() {}

    struct Tile {
        BySide speed;  ///< Of each face, with no friction. It is 0 at a wall, and so is its ease.
        BySide ease;
        /// A face's speed is the mean of its two sides'. This scales a gain where only one gets it.
        BySide leverage;
        BySide gain;
        float limit;             ///< Of the stress at its centre.
        float deeperLimit;       ///< How much greater that is at its bottom.
        std::uint8_t openSides;  ///< Those at which it meets air or liquid.
        float stretch;
        ForCorners<float> shear;
    };

    NodeSet tiles;
    TilePlane<Tile> all;
};

/// Before the projection: changes the speeds of granular bulk. `gravity` is in cells/tick².
void applyFriction(Patches& patches, float gravity);

/// After it. The projection takes those changes for speed that the cells had already.
void addFrictionToGains(Patch& patch);

}  // namespace scree::flow
