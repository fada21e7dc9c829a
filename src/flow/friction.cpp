#include "flow/friction.hpp"

#include <cmath>

#include "flow/slots.hpp"

namespace scree::flow {
namespace {

bool grips(Place place) {
    return place.patch->granular.has(place.index) && place.patch->bulk.has(place.index);
}

void gripSide(Place place, Side side, float gravity, Grips::Tile& grip) {
    const Place other = place.tileBeside(side);
    const bool isWall =
        (place.open() & facing(other.open(), side)) == 0 || (other.life() == 0 && !other.isThin());
    if (isWall) return;
    const scalar::Flank own = flankOf(place, side);
    const scalar::Flank beyond = flankOf(other, opposite(side));
    const scalar::Face face = scalar::faceBetween(side, own, beyond, 0, gravity);
    grip.speed[side] = face.speed;
    grip.ease[side] = face.ease;
    grip.leverage[side] = grips(other) ? 1 : 1 + beyond.mass / own.mass;
    if (!grips(other)) addSide(grip.openSides, side);
}

Grips::Tile gripOf(Place place, float gravity) {
    const Slots& slots = place.slots();
    const int tile = place.index;
    Grips::Tile grip{};
    forEachSide([&](auto side) { gripSide(place, side, gravity, grip); });
    const bool slips =
        !place.patch->loose.has(tile) || place.patch->looseness[tile] >= kSlippingLooseness;
    const float friction = slots.friction[tile] * (slips ? 1 : 1 + kStaticExcess);
    grip.limit = friction * place.pressure();
    grip.deeperLimit = friction * slots.density[tile] * gravity / 2;
    if (const ChunkField* before = place.patch->before.get(); before != nullptr && before->powder) {
        grip.stretch = before->powder->stretch[tile];
        for (int corner = 0; corner < 4; ++corner)
            grip.shear[corner] = before->powder->shear[corner][tile];
    }
    return grip;
}

void findGrips(Patch& patch, float gravity) {
    (patch.granular & patch.bulk).forEach([&](int index) {
        if (index >= kTilesPerChunk) {
            // The small piece of a split tile has no place on the grid, so its walls drag it as
            // they would the thickest liquid.
            patch.slots->viscosity[index] = 1;
            return;
        }
        if (!patch.grips) patch.grips = recycled::makeShared<Grips>();
        patch.grips->tiles.add(index);
        patch.grips->all[index] = gripOf({&patch, index}, gravity);
    });
}

/// From a tile's index in a map to that of the face at each side, and of each corner.
constexpr ForSides<int> kToFace{-1, 0, -FrictionMap::kSide, 0};
constexpr ForCorners<int> kToCorner{-FrictionMap::kSide - 1, -FrictionMap::kSide, -1, 0};

class Mapper {
public:
    explicit Mapper(Patch& patch) : granular_(patch, tilesOf) {
        for (int y = -kMargin; y < kTilesPerSide + kMargin; ++y) {
            forEachLane(granular_.rows[y + kMargin] & bitRange(0, kTilesPerSide + 2 * kMargin),
                        [&](int column) {
                            const int x = column - kMargin;
                            const Patch& owner = *patch.beside({x >> 4, y >> 4});
                            add({x, y}, owner.grips->all[(y & 15) * kTilesPerSide + (x & 15)]);
                        });
        }
        for (int at = map.first; at < map.end; ++at) {
            const float share = 1 / std::max(sharers_[at], 1.0F);
            map.shear.value[at] *= share;
            map.shear.limit[at] = std::max(map.shear.limit[at] * share, 0.0F);
        }
    }

    FrictionMap map;

private:
    static constexpr int kMargin = FrictionMap::kMargin;
    static_assert(kMargin == TileMap::kMargin);

    static const NodeSet& tilesOf(const Patch& patch) {
        static constexpr NodeSet kNone;
        return patch.grips ? patch.grips->tiles : kNone;
    }

    static bool isWithin(Point tile, int margin) {
        return std::min(tile.x, tile.y) >= -margin &&
               std::max(tile.x, tile.y) < kTilesPerSide + margin;
    }

    void add(Point tile, const Grips::Tile& grip) {
        const int at = FrictionMap::indexOf(tile.x, tile.y);
        map.first = std::min(map.first, at + kToCorner[0]);
        map.end = at + 1;
        for (const Side side : kSides) {
            map.faces[side / 2].speed[at + kToFace[side]] = grip.speed[side];
            map.faces[side / 2].ease[at + kToFace[side]] = grip.ease[side];
        }
        map.stretch.value[at] = grip.stretch;
        map.stretch.limit[at] = std::max(grip.limit, 0.0F);
        map.stretch.free[at] = isWithin(tile, kMargin - 1) ? 1 : 0;
        for (int corner = 0; corner < 4; ++corner) addCorner(tile, grip, corner);
    }

    /// Nothing shears a surface.
    void addCorner(Point tile, const Grips::Tile& grip, int corner) {
        const auto across = static_cast<Side>(kLeft + corner % 2);
        const auto upright = static_cast<Side>(kUp + corner / 2);
        const Point diagonal = tile + kSideSteps[across] + kSideSteps[upright];
        const int at = FrictionMap::indexOf(tile.x, tile.y) + kToCorner[corner];
        const bool isInside = isWithin(diagonal, kMargin);
        const auto isSurface = [&](Side side, Side other) {
            return hasBit(grip.openSides, side) && grip.ease[other] > 0;
        };
        if (isInside && !granular_.holds({diagonal.x, diagonal.y, 1, 1}) &&
            (isSurface(across, upright) || isSurface(upright, across)))
            return;
        sharers_[at] += 1;
        map.shear.value[at] += grip.shear[corner];
        map.shear.limit[at] += grip.limit + signOf(upright) * grip.deeperLimit;
        map.shear.free[at] = isInside ? 1 : 0;
    }

    TileMap granular_;
    FrictionMap::Values sharers_{};  ///< The tiles that have had a say in each corner.
};

/// NaN, which absurd densities could give, becomes 0.
float finite(float value, float most) {
    return std::abs(value) <= most ? value : 0;
}

void rub(Patch& patch, const PlaneKernels& kernels, PowderField& after) {
    Mapper mapper(patch);
    FrictionMap& map = mapper.map;
    kernels.rub(map);
    patch.grips->tiles.forEach([&](int tile) {
        Grips::Tile& grip = patch.grips->all[tile];
        const int at = FrictionMap::indexOf(tile % kTilesPerSide, tile / kTilesPerSide);
        for (const Side side : kSides) {
            grip.gain[side] = finite(map.faces[side / 2].gain[at + kToFace[side]], 2 * kTopSpeed);
            patch.slots->speed[side][tile] += grip.gain[side] * grip.leverage[side];
        }
        after.looseness[tile] = 1;  // Only a loose tile keeps its stresses.
        after.stretch[tile] = finite(map.stretch.value[at], kGreatestPressure);
        for (int corner = 0; corner < 4; ++corner)
            after.shear[corner][tile] =
                finite(map.shear.value[at + kToCorner[corner]], kGreatestPressure);
    });
}

}  // namespace

void applyFriction(Patches& patches, float gravity) {
    const auto isSmooth = [](const Patch* patch) { return patch->granular.empty(); };
    if (std::ranges::all_of(patches.awake(), isSmooth)) return;
    patches.forEachAwake([&](Patch& patch) { findGrips(patch, gravity); });
    patches.forEachAwake([&](Patch& patch) {
        if (!patch.grips) return;
        patch.after->powder = recycled::makeShared<PowderField>();
        rub(patch, patches.planeKernels(), *patch.after->powder);
    });
}

void addFrictionToGains(Patch& patch) {
    if (!patch.grips) return;
    patch.grips->tiles.forEach([&](int tile) {
        for (const Side side : kSides)
            patch.slots->gain[side][tile] += patch.grips->all[tile].gain[side];
    });
}

}  // namespace scree::flow
