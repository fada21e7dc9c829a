// The rules for whole planes. See scalar_reals.hpp for how this file is used. Each works on some
// set of nodes, and may also write anything for others that share a vector with them.

/// A bit for each node of a set in the vector that starts at `at`.
SCREE_ALWAYS_INLINE inline Bits lanesIn(const NodeSet& set, int at) {
    return set.rows[at >> 4] >> (at & 15) & bitRange(0, kWidth);
}

SCREE_ALWAYS_INLINE inline void addLanes(NodeSet& set, int at, Truths lanes) {
    set.rows[at >> 4] |= static_cast<std::uint16_t>(bitsOf(lanes) << (at & 15));
}

/// NaN, which absurd densities could give, gets a value too.
SCREE_ALWAYS_INLINE inline Reals limited(Reals speed) {
    return greater(-kTopSpeed, lesser(kTopSpeed, speed));
}

SCREE_ALWAYS_INLINE inline Reals meanVelocity(const Slots& slots, int axis, int at) {
    return limited((read(&slots.velocity[2 * axis][at]) + read(&slots.velocity[2 * axis + 1][at])) *
                   0.5F);
}

/// The sums over the sides of a vector of tiles. A set of sides is the number that its bits make.
struct Totals {
    Reals inflow;
    Reals ground;
    Reals bulkSides;
    Reals surfaceSides;
    Reals walledSides;
};

/// Sleeping bulk is a wall, and so is gas that has nowhere to go. Returns the edge's weight.
template <Side Towards>
SCREE_ALWAYS_INLINE inline Reals assembleSide(int at, Flank own, const Beyond& beyond,
                                              float gravity, Slots& slots, Totals& totals) {
    constexpr float kBit = 1 << Towards;
    own.speed = read(&slots.speed[Towards][at]);
    own.mass = read(&slots.mass[Towards][at]);
    const Flank other{read(&beyond.speed[at]), read(&beyond.mass[at]), read(&beyond.density[at]),
                      read(&beyond.fill[at]) * kHeightPerFill, read(&beyond.pressure[at])};
    const Face face = faceBetween(Towards, own, other, 0, gravity);
    const Truths toAir = other.height < 0.5F;
    const Truths toBulk = both(other.height >= 0.5F, other.density > 0.0F);
    const Truths isOpen = either(toAir, toBulk);
    const Reals velocity = choose(isOpen, face.speed, 0.0F);
    write(velocity, &slots.velocity[Towards][at]);
    write(velocity - choose(isOpen, face.before, own.speed), &slots.gain[Towards][at]);
    write(choose(isOpen, face.ease, 0.0F), &slots.ease[Towards][at]);
    totals = {totals.inflow - signOf(Towards) * velocity,
              totals.ground + choose(toAir, face.ease, 0.0F),
              totals.bulkSides + choose(toBulk, kBit, 0.0F),
              totals.surfaceSides + choose(toAir, kBit, 0.0F),
              totals.walledSides + choose(read(&beyond.open[at]) == 0.0F, kBit, 0.0F)};
    return choose(toBulk, face.ease, 0.0F);
}

/// Finds the faces of some tiles of bulk, each of whose sides is wholly open or wholly closed, and
/// adds them to a page of the solver.
inline void assemble(const NodeSet& tiles, const Nodes& nodes, const ForSides<Beyond>& beyond,
                     float gravity, Slots& slots, Level& level, int firstUnknown) {
    for (int at = 0; at < kTilesPerChunk; at += kWidth) {
        if (lanesIn(tiles, at) == 0) continue;
        const Truths mine = truthsOf(lanesIn(tiles, at));
        const Flank own{0.0F, 0.0F, read(&slots.density[at]),
                        read(&nodes.fill[at]) * kHeightPerFill, read(&nodes.pressure[at])};
        Totals totals{0.0F, 0.0F, 0.0F, 0.0F, 0.0F};
        assembleSide<kLeft>(at, own, beyond[kLeft], gravity, slots, totals);
        assembleSide<kUp>(at, own, beyond[kUp], gravity, slots, totals);
        const Reals right = assembleSide<kRight>(at, own, beyond[kRight], gravity, slots, totals);
        const Reals down = assembleSide<kDown>(at, own, beyond[kDown], gravity, slots, totals);

        const Reals life = read(&nodes.life[at]);
        const Reals draw = choose(totals.surfaceSides == 0.0F, drawOf(life, own), 0.0F);
        write(choose(mine, totals.inflow - draw, 0.0F), &level.residual[firstUnknown + at]);
        write(choose(mine, totals.ground + giveOf(life, own.density), 0.0F),
              &level.ground[firstUnknown + at]);
        write(choose(mine, right, 0.0F), &level.toNext[firstUnknown + at]);
        write(choose(mine, down, 0.0F), &level.toBelow[firstUnknown + at]);
        write(choose(mine, totals.bulkSides, 0.0F), &slots.bulkSides[at]);
        write(choose(mine, totals.surfaceSides, 0.0F), &slots.surfaceSides[at]);
        write(choose(mine, totals.walledSides, 0.0F), &slots.walledSides[at]);
    }
}

/// Adds what the `changes` of pressure do to the faces of those tiles.
inline void push(const NodeSet& tiles, const float* changes,
                 const ForSides<TilePlane<float>>& beyond, Slots& slots) {
    for (int at = 0; at < kTilesPerChunk; at += kWidth) {
        if (lanesIn(tiles, at) == 0) continue;
        const Truths mine = truthsOf(lanesIn(tiles, at));
        for (const Side side : kSides) {
            const Reals drop = read(&changes[at]) - read(&beyond[side][at]);
            const Reals added = signOf(side) * read(&slots.ease[side][at]) * drop;
            write(choose(mine, read(&slots.velocity[side][at]) + added, 0.0F),
                  &slots.velocity[side][at]);
            write(choose(mine, read(&slots.gain[side][at]) + added, 0.0F), &slots.gain[side][at]);
        }
    }
}

/// The life that the speed of bulk or skin earns, its age and its losses. `wear.age` must hold the
/// ages so far, and they grow if it `ages`.
inline void wearOn(const NodeSet& awake, const Nodes& nodes, const Slots& slots, bool ages,
                   Wear& wear) {
    constexpr float kOldest = 255;
    for (int at = 0; at < nodes.count; at += kWidth) {
        if (lanesIn(awake, at) == 0) continue;
        const Truths mine = truthsOf(lanesIn(awake, at));
        const Truths isThin = read(&nodes.fill[at]) < kFullFill / 2.0F;
        const Truths isCut = read(&nodes.open[at]) < float{kWholeTile};
        const Truths isRough = either(either(isThin, isCut), read(&slots.surfaceSides[at]) > 0.0F);
        const Reals across = meanVelocity(slots, 0, at);
        const Reals down = meanVelocity(slots, 1, at);
        const Reals speed = rootOf(across * across + down * down);

        const Reals age = choose(speed > kYouthfulSpeed, 0.0F,
                                 lesser(read(&wear.age[at]) + (ages ? 1.0F : 0.0F), kOldest));
        const Reals weariness = age * age * (1 / (kOldest * kOldest));
        const Reals counted = speed * choose(isRough, kRoughShare, 1.0F) * (1.0F - weariness);
        const Reals earned = lesser(
            (counted - kCalmSpeed) * (kFullLife / (kLivelySpeed - kCalmSpeed)), float{kFullLife});
        const Reals life = greater(read(&nodes.life[at]), earned);
        write(choose(mine, life, 0.0F), &wear.life[at]);
        write(choose(mine, age, 0.0F), &wear.age[at]);
        write(choose(mine, choose(isThin, 0.0F, read(&nodes.pressure[at])), 0.0F),
              &wear.pressure[at]);

        const Reals spent = greater(1.0F - life * (1.0F / kSpentLife), 0.0F);
        const Reals viscosity = read(&slots.viscosity[at]);
        const Truths touchesWall = either(isCut, read(&slots.walledSides[at]) > 0.0F);
        const Reals thickness = viscosity * viscosity;
        const Reals creep = choose(read(&nodes.pressure[at]) > kLeastCreepPressure,
                                   kCreepDrag * thickness * thickness, 0.0F);
        const Reals drag = choose(touchesWall, kWallDrag * thickness, creep);
        const Reals least = greater(choose(isThin, kSmoothingInSkin, kSmoothingInBulk), viscosity);
        write(greater(least, kSmoothingAtRest * (1.0F - 2.0F * speed)), &wear.smoothing[at]);
        write(1.0F - kDampingWhenSpent * spent - kDampingWhenOld * weariness - drag -
                  kSteadyLoss / (speed + kDeadSpeed),
              &wear.kept[at]);
    }
}

/// How far off anything lies that could come to some tiles in this tick. Returns those that would
/// foam, which only cells that move can do.
inline NodeSet measureBand(const NodeSet& tiles, const Nodes& nodes, const Slots& slots,
                           float gravity, Reach& reach) {
    NodeSet foaming;
    for (int at = 0; at < kTilesPerChunk; at += kWidth) {
        if (lanesIn(tiles, at) == 0) continue;
        Reals fastest = 0.0F;
        for (const Side side : {kLeft, kUp}) {
            const Reals speed = sizeOf(meanVelocity(slots, side / 2, at));
            const Reals covered =
                lesser(speed + kSpeedMargin, kTopSpeed) * (1.0F / kTileSide) + 1.0F;
            write(covered, &reach.tiles[side][at]);
            addLanes(reach.far, at, covered >= 2.0F);
            fastest = greater(fastest, speed);
        }
        addLanes(foaming, at,
                 both(fastest >= kFoamingSpeed,
                      read(&nodes.pressure[at]) < kDeepestFoam * gravity / kTileSide));
    }
    return foaming;
}

/// How far the cells of some tiles go towards each side.
inline void measureSpill(const NodeSet& tiles, const Slots& slots, Reach& reach) {
    for (int at = 0; at < kTilesPerChunk; at += kWidth) {
        if (lanesIn(tiles, at) == 0) continue;
        for (const Side side : kSides) {
            const Reals speed =
                limited(greater(signOf(side) * read(&slots.velocity[side][at]),
                                signOf(side) * read(&slots.velocity[opposite(side)][at])));
            write(choose(speed > kDeadSpeed, speed * (1.0F / kTileSide) + 1.0F, 0.0F),
                  &reach.tiles[side][at]);
            addLanes(reach.far, at, speed >= float{kTileSide});
        }
    }
}

/// Where the liquid at a tile's centre has come from along one axis: the weights of three tiles in
/// a row, by the quadratic of Lax and Wendroff.
struct Upstream {
    Reals whole;  ///< The tiles that it has crossed.
    Reals before;
    Reals middle;
    Reals after;
};

SCREE_ALWAYS_INLINE inline Upstream upstreamOf(const VelocityMap& map, int axis, int index,
                                               Reals smoothing) {
    const Reals speed = limited(
        (read(&map.planes[2 * axis][index]) + read(&map.planes[2 * axis + 1][index])) * 0.5F);
    const Reals whole = wholePart(speed * (1.0F / kTileSide));
    const Reals part = speed * (1.0F / kTileSide) - whole;
    const Reals size = sizeOf(part);
    const Reals spread = part * part * 0.5F + (1.0F - size) * (kUpwindShare / 2 * size +
                                                               kSpreadPerSmoothing * smoothing);
    return {whole, spread + part * 0.5F, 1.0F - 2.0F * spread, spread - part * 0.5F};
}

SCREE_ALWAYS_INLINE inline Reals interpolate(const float* middle, const Upstream& across) {
    return across.before * read(middle - 1) + across.middle * read(middle) +
           across.after * read(middle + 1);
}

/// The velocities that will be at some tiles' sides in the next tick, in kVelocityUnit. It leaves
/// those of other tiles alone.
inline void carry(const NodeSet& tiles, const VelocityMap& map, const Wear& wear,
                  ForSides<TilePlane<std::int16_t>>& sides) {
    for (int at = 0; at < kTilesPerChunk; at += kWidth) {
        Bits left = lanesIn(tiles, at);
        if (left == 0) continue;
        const int index = VelocityMap::indexOf(at % kTilesPerSide, at / kTilesPerSide);
        const Upstream across = upstreamOf(map, 0, index, read(&wear.smoothing[at]));
        const Upstream down = upstreamOf(map, 1, index, read(&wear.smoothing[at]));
        const Reals offset = down.whole * float{VelocityMap::kSide} + across.whole;
        std::array<float, kWidth> offsets{};
        write(offset, offsets.data());
        // Neighbours have nearly always come from the same way, so this seldom goes round again.
        while (left != 0) {
            const float first = offsets[std::countr_zero(left)];
            const Truths alike = both(offset == first, truthsOf(left));
            left ^= bitsOf(alike);
            for (const Side side : kSides) {
                const float* from = &map.planes[side][index - static_cast<int>(first)];
                const Reals speed = down.before * interpolate(from - VelocityMap::kSide, across) +
                                    down.middle * interpolate(from, across) +
                                    down.after * interpolate(from + VelocityMap::kSide, across);
                const Reals stored = limited(speed * read(&wear.kept[at])) * float{kVelocityUnit};
                write(choose(alike, stored, read(&sides[side][at])), &sides[side][at]);
            }
        }
    }
}
