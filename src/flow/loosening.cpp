#include "flow/loosening.hpp"

#include "base/mix.hpp"
#include "flow/tuning.hpp"

namespace scree::flow {
namespace {

bool wasLoose(const Patch& patch) {
    return patch.before && patch.before->powder;
}

/// Each tile has what it had, or what a neighbour gives it, less a tick.
void spreadLooseness(Patch& patch) {
    static constexpr TilePlane<std::uint8_t> kNone{};
    const auto planeOf = [](const Patch& each) {
        return wasLoose(each) ? each.before->powder->looseness.data() : kNone.data();
    };
    TilePlane<std::uint8_t> most;
    std::copy_n(planeOf(patch), kTilesPerChunk, most.begin());
    forEachSide([&](auto side) {
        constexpr std::uint8_t kLost = side == kDown ? 0 : kLoosenessLostPerTile;
        const auto other = beside(patch, side, planeOf);
        for (int tile = 0; tile < kTilesPerChunk; ++tile)
            most[tile] = std::max<std::uint8_t>(most[tile], std::max(other[tile], kLost) - kLost);
    });
    for (int tile = 0; tile < kTilesPerChunk; ++tile)
        patch.looseness[tile] = std::max<std::uint8_t>(most[tile], 1) - 1;
}

/// Leaves looseness only where there are grains that are not packed, and returns those grains.
ChunkBits findLoose(Patch& patch) {
    ChunkBits grains;
    for (int y = 0; y < kChunkSide; ++y) grains[y] = patch.grains[y] & ~patch.packed[y];
    TilePlane<TileMask> tiles;
    findTiles(grains, tiles.data());
    patch.loose = NodeSet::where(kTilesPerChunk, [&](int tile) {
        return (patch.looseness[tile] != 0) & (tiles[tile] != 0);
    });
    for (int row = 0; row < kTilesPerSide; ++row) {
        Bits columns = 0;
        forEachLane(patch.loose.rows[row], [&](int x) { columns |= Bits{0xf} << kTileSide * x; });
        for (int y = row * kTileSide; y < (row + 1) * kTileSide; ++y)
            grains[y] &= columns & patch.wall[y];
    }
    return grains;
}

class Scour {
public:
    Scour(const MaterialTable& materials, float gravity, std::uint64_t tick)
        : materials_(materials), gravity_(gravity), key_(mix64(tick)) {}

    /// Adds the grains that the liquid above them lifts. It reads no other patch's bits, since
    /// those are changing.
    void addLifted(Patch& patch, ChunkBits& lifted) const {
        forEachLane(patch.rowsWithGrains, [&](int y) {
            const Spot above = Spot{&patch, 0, y}.moved({0, -1});
            if (above.patch == nullptr || !above.patch->before) return;
            const Bits covered =
                y > 0 ? patch.wet[y - 1] & ~patch.grains[y - 1] : ~above.patch->grains[kChunkLast];
            forEachLane(patch.grains[y] & patch.wall[y] & covered, [&](int x) {
                lifted[y] |= bitIf(lifts({above.patch, x, above.y}, {&patch, x, y}), x);
            });
        });
    }

private:
    /// By Shields's number: the stress on the bed, over the weight of a grain in the liquid.
    bool lifts(Spot above, Spot bed) const {
        const ChunkField& field = *above.patch->before;
        if (!field.carries(above.x, above.y) || above.stored().kind() != kLiquid) return false;
        const Velocity velocity = field.velocityAt(above.x, above.y);
        const float squared =
            static_cast<float>(velocity.x * velocity.x + velocity.y * velocity.y) /
            (float{kVelocityUnit} * kVelocityUnit);
        const Cell grain = bed.stored();
        const auto liquid = static_cast<float>(materials_[above.stored().id()].mechanics.mass);
        const float weight =
            (static_cast<float>(materials_[grain.id()].mechanics.mass) - liquid) * gravity_;
        const float excess = kBedDrag * liquid * squared -
                             (grain.packed() ? kPackedShields : kCriticalShields) * weight;
        const float roll = static_cast<float>(mix64(key_ ^ packPoint(bed.cell())) >> 48) / 0x1p16F;
        return weight > 0 && roll * weight < kPickUpRate * excess;
    }

    const MaterialTable& materials_;
    float gravity_;
    std::uint64_t key_;
};

void loosenWholly(Patch& patch, Rect cells) {
    const Point first{cells.x / kTileSide, cells.y / kTileSide};
    for (int y = first.y; y * kTileSide < cells.y + cells.height; ++y) {
        for (int x = first.x; x * kTileSide < cells.x + cells.width; ++x)
            patch.looseness[y * kTilesPerSide + x] = kFullLooseness;
    }
}

}  // namespace

void loosen(Patches& patches, std::span<const Rect> failing, float gravity, std::uint64_t tick) {
    recycled::Vector<std::pair<Patch*, Rect>> fresh;
    for (const Rect cells : failing) {
        forEachChunkIn(cells, [&](Point position, Rect part) {
            if (patches.mayBeWet(position)) fresh.emplace_back(&patches.at(position), part);
        });
    }
    recycled::Vector<Patch*> sandy;
    for (Patch* patch : patches.all()) {
        if (patch->rowsWithGrains != 0) sandy.push_back(patch);
    }
    const Scour scour(patches.materials(), gravity, tick);
    patches.inParallel(sandy.size(), [&](std::size_t index) {
        Patch& patch = *sandy[index];
        spreadLooseness(patch);
        for (const auto& [owner, cells] : fresh) {
            if (owner == &patch) loosenWholly(patch, cells);
        }
        ChunkBits grains =
            patch.looseness != TilePlane<std::uint8_t>{} ? findLoose(patch) : ChunkBits{};
        scour.addLifted(patch, grains);
        if (grains != ChunkBits{}) release(patch, grains);
    });
}

void rememberPowder(Patch& patch, float gravity) {
    const float slipping = std::max(kSlippingSpeed, kSlippingTicks * gravity);
    const Slots& slots = *patch.slots;
    std::shared_ptr<PowderField>& powder = patch.after->powder;
    const auto keep = [&](int tile, std::uint8_t looseness) {
        if (!powder) powder = recycled::makeShared<PowderField>();
        powder->looseness[tile] = std::max(powder->looseness[tile], looseness);
    };
    patch.loose.forEach([&](int tile) { keep(tile, patch.looseness[tile]); });
    (patch.granular & patch.bulk).forEach([&](int index) {
        const Place place{&patch, index};
        const float across = slots.meanVelocity(0, index);
        const float down = slots.meanVelocity(1, index);
        // A few grains on a ledge count as bulk, but their tile's speed says little of theirs.
        if (across * across + down * down > slipping * slipping &&
            countCells(place.wet()) >= kTileCells / 2 && place.isAllGrains())
            keep(place.tile(), kFullLooseness);
    });
}

}  // namespace scree::flow
