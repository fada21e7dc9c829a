// The face between a node of bulk and what lies at one of its sides. Two nodes of bulk each work
// out the face between them, and get the same. See scalar_reals.hpp for how this file is used.
//
// Pressure is in units in which a face gains the difference across it, over the mass between the
// two centres. So in water at rest it rises by `gravity` with each node of depth.

/// What a node has at one of its sides. Air that is not awake has no mass and no density.
struct Flank {
    Reals speed;
    Reals mass;
    Reals density;
    Reals height;  ///< Of its liquid, as a share of the tile's.
    Reals pressure;
};

struct Face {
    Reals ease;    ///< The speed that a unit of pressure gives it.
    Reals before;  ///< The speed of the cells on its two sides.
    Reals speed;   ///< After gravity and the two pressures.
};

/// A surface is a ghost-fluid boundary, at the distance that the two heights give. `depth` is that
/// of the opening below the node's centre, in nodes.
SCREE_ALWAYS_INLINE inline Face faceBetween(Side side, const Flank& own, const Flank& other,
                                            float depth, float gravity) {
    const Truths toBulk = other.height >= 0.5F;
    const Reals beyond = choose(other.density > 0.0F, other.density, own.density);
    const Reals toSurface = greater(own.density * (own.height - 0.5F) + beyond * other.height,
                                    kThinnestSurface * own.density);
    const Reals ease = 1.0F / choose(toBulk, (own.density + other.density) * 0.5F, toSurface);
    const Reals before =
        (own.speed * own.mass + other.speed * other.mass) / (own.mass + other.mass);
    const Reals drop =
        own.pressure - choose(toBulk, other.pressure, -gravity * depth * own.density);
    return {ease, before, before + (isUpright(side) ? gravity : 0) + signOf(side) * ease * drop};
}

/// Liquid gives way a little under pressure.
SCREE_ALWAYS_INLINE inline Reals giveOf(Reals life, Reals density) {
    return choose(life > float{kLifeLostPerNode}, kGive, kGiveAtRim) / density;
}

/// What a whole tile under the surface draws in, to close a void. Only pressure closes it, or
/// liquid that bodies seal in would suck them together ever harder.
SCREE_ALWAYS_INLINE inline Reals drawOf(Reals life, const Flank& own) {
    const Truths closes = both(life > float{kSpentLife}, own.pressure > 0.0F);
    return choose(closes, kVoidClosing * kTileSide * (1.0F - own.height), 0.0F);
}
