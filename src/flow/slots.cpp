#include "flow/slots.hpp"

#include <cstring>

#include "flow/tuning.hpp"

namespace scree::flow {
namespace {

/// From a falling cell's speed to a velocity.
constexpr int kFromCellSpeed = kVelocityUnit / 16;

/// In cells. It keeps a mean speed defined.
constexpr float kWeightOfNothing = 1e-3F;

/// A cell that flow did not move in the last tick keeps the speed that it has gained by falling. If
/// it has none, it goes along with the others.
void guessVelocities(Place place, TileMask carried, int launch, TileVelocities& cells) {
    Point sum;
    for (const Velocity each : cells) sum = sum + Point{each.x, each.y};
    // Dry grains that were a wall start from rest, or they would gain momentum for nothing.
    if (place.isAllGrains()) sum = {};
    const int count = std::max(countCells(carried), 1);
    const Velocity mean{static_cast<std::int16_t>(sum.x / count),
                        static_cast<std::int16_t>(sum.y / count)};
    forEachLane(place.wet() ^ carried, [&](int lane) {
        const int speed = place.spotOf(lane).stored().speed();
        const int gained = std::max(speed - (carried == 0 ? launch : 0), 0);
        cells[lane] =
            speed > 0 ? Velocity{0, static_cast<std::int16_t>(gained * kFromCellSpeed)} : mean;
    });
}

void dragAlong(Place place, TileVelocities& cells) {
    const auto towards = [](std::int16_t from, std::int16_t to) {
        return static_cast<std::int16_t>(
            from + static_cast<int>(kSwimmerDrag * static_cast<float>(to - from)));
    };
    const auto sum = [](int a, int b) {
        constexpr int kTop = static_cast<int>(kTopSpeed * kVelocityUnit);
        return static_cast<std::int16_t>(std::clamp(a + b, -kTop, kTop));
    };
    const Point corner = tileCorner(place.tile());
    for (const auto& [swimmer, drag, way] : place.patch->drags) {
        if (!overlap(swimmer, {corner.x, corner.y, kTileSide, kTileSide})) continue;
        for (Bits lanes = place.wet(); lanes != 0;) {
            const int lane = popLowest(lanes);
            Velocity& own = cells[lane];
            if (way == Stir::Way::DrawsTowards) {
                own = {towards(own.x, drag.x), towards(own.y, drag.y)};
            } else if (contains(swimmer, corner + laneOffset(lane))) {
                own = way == Stir::Way::Sets ? drag
                                             : Velocity{sum(own.x, drag.x), sum(own.y, drag.y)};
            }
        }
    }
}

/// The sum of a value over a tile's cells, and that of the value times the cell's column or row.
struct Moments {
    int sum = 0;
    int first = 0;
};

/// Shares a sum between the two sides of a node along an axis.
void share(Moments moments, Range range, float* sides) {
    const auto sum = static_cast<float>(moments.sum);
    sides[1] =
        (static_cast<float>(moments.first) + (0.5F - static_cast<float>(range.first)) * sum) /
        static_cast<float>(range.length);
    sides[0] = sum - sides[1];
}

/// `odd` are the cells of lines 1 and 3, and `far` those of lines 2 and 3.
Moments countAlong(TileMask cells, TileMask odd, TileMask far) {
    return {countCells(cells), countCells(cells & odd) + 2 * countCells(cells & far)};
}

/// How many cells count towards each side.
BySide weightsOf(TileMask wet, Range columns, Range rows) {
    BySide weights{};
    if (wet == kWholeTile || wet == 0) {
        // A buried sliver may have no cell.
        weights.fill(wet != 0 ? kTileCells / 2.0F : kWeightOfNothing);
        return weights;
    }
    share(countAlong(wet, 0xaaaa, 0xcccc), columns, &weights[kLeft]);
    share(countAlong(wet, 0xf0f0, 0xff00), rows, &weights[kUp]);
    return weights;
}

BySide sumTowardsSides(const TileVelocities& cells, Range columns, Range rows) {
    // Whole rows of pairs at a time, so that it compiles to vectors.
    std::array<std::int32_t, kTileCells> pairs{};
    std::memcpy(pairs.data(), cells.data(), sizeof pairs);
    std::array<int, kTileSide> across{};
    std::array<int, kTileSide> down{};
    std::array<int, kTileSide> downByRow{};
    for (int row = kTileSide - 1; row >= 0; --row) {
        for (int column = 0; column < kTileSide; ++column) {
            const std::int32_t pair = pairs[row * kTileSide + column];
            across[column] += static_cast<std::int16_t>(pair);
            downByRow[column] += down[column];
            down[column] += pair >> 16;
        }
    }
    const auto total = [](const std::array<int, kTileSide>& sums) {
        return sums[0] + sums[1] + sums[2] + sums[3];
    };
    BySide sums{};
    share({total(across), across[1] + 2 * across[2] + 3 * across[3]}, columns, &sums[kLeft]);
    share({total(down), total(downByRow)}, rows, &sums[kUp]);
    return sums;
}

Substance warmed(Substance substance, float heat) {
    const float expansion = heat * (kExpansion / kStepsPerDegree);
    substance.density *= 1 - std::clamp(expansion, -kMostExpansion, kMostExpansion);
    return substance;
}

Substance substanceOf(Identity plain, std::span<const Substance> substances) {
    return warmed(substances[plain & 0xffff], static_cast<Heat>(plain >> 16));
}

Substance meanSubstance(Place place, std::span<const Substance> substances) {
    const TileMask wet = place.wet();
    if (wet == 0)
        return substances[std::ranges::find(place.patch->slivers, place.index, &Sliver::node)
                              ->liquid];
    if (!place.isCut() && place.nodes().plain[place.index] != 0)
        return substanceOf(place.nodes().plain[place.index], substances);
    const ChunkView& view = place.patch->view;
    const Point corner = tileCorner(place.tile());
    const CellRow* rows = &view.cells->rows[corner.y];
    Substance sum;
    const auto add = [&](int lane) {
        const Substance each =
            substances[rows[laneOffset(lane).y].id(corner.x + laneOffset(lane).x)];
        sum = {sum.density + each.density, sum.viscosity + each.viscosity,
               sum.friction + each.friction};
    };
    if (wet == kWholeTile) {
        for (int lane = 0; lane < kTileCells; ++lane) add(lane);
    } else {
        forEachLane(wet, add);
    }
    int heat = 0;
    forEachLane(view.heat != nullptr ? wet : 0, [&](int lane) {
        heat += view.heat->rows[corner.y + laneOffset(lane).y][corner.x + laneOffset(lane).x];
    });
    const float share = 1 / static_cast<float>(countCells(wet));
    return warmed({sum.density * share, sum.viscosity * share, sum.friction * share},
                  static_cast<float>(heat) * share);
}

void gatherCells(Place place, std::span<const Substance> substances, int launch) {
    Slots& slots = place.slots();
    const Substance substance = meanSubstance(place, substances);
    slots.density[place.index] = substance.density;
    slots.viscosity[place.index] = substance.viscosity;
    slots.friction[place.index] = substance.friction;
    // Grains that only sink through liquid do not bear on each other.
    if (substance.friction > 0 && (place.patch->loose.has(place.tile()) || place.isAllGrains()))
        place.patch->granular.add(place.index);
    const Range columns = rangeAlong(0, place.open());
    const Range rows = rangeAlong(1, place.open());
    const BySide weights = weightsOf(place.wet(), columns, rows);
    const BySide sums = sumTowardsSides(velocitiesOf(place, launch), columns, rows);
    BySide speeds;
    for (int side = 0; side < 4; ++side)
        speeds[side] = sums[side] / (weights[side] * kVelocityUnit);
    for (const Side side : kSides) {
        slots.speed[side][place.index] = speeds[side];
        slots.mass[side][place.index] = weights[side] * substance.density;
    }
}

/// For the tiles that were interior in the last tick, and are still plain.
void gatherSides(Patch& patch, const NodeSet& tiles, std::span<const Substance> substances) {
    Slots& slots = *patch.slots;
    Identity last = 0;
    Substance substance;
    tiles.forEach([&](int tile) {
        if (patch.nodes.plain[tile] != last)
            substance = substanceOf(last = patch.nodes.plain[tile], substances);
        slots.density[tile] = substance.density;
        slots.viscosity[tile] = substance.viscosity;
    });
    const ChunkField& before = *patch.before;
    for (const Side side : kSides) {
        for (int tile = 0; tile < kTilesPerChunk; ++tile) {
            slots.speed[side][tile] = static_cast<float>(before.sides[side][tile]) / kVelocityUnit;
            slots.mass[side][tile] = slots.density[tile] * (kTileCells / 2.0F);
        }
    }
}

}  // namespace

TileVelocities velocitiesOf(Place place, int launch) {
    const ChunkField* before = place.patch->before.get();
    const int tile = place.tile();
    const TileMask wet = place.wet();
    const TileMask carried = before != nullptr ? before->carried[tile] & wet : 0;
    TileVelocities cells{};
    if (carried != 0) {
        const bool wasInterior = before->interior.has(tile);
        wasInterior ? cells.fill(before->meanVelocity(tile))
                    : void(cells = before->velocities[before->entries[tile]]);
        forEachLane((wasInterior ? kWholeTile : before->carried[tile]) ^ carried,
                    [&](int lane) { cells[lane] = {}; });
    }
    if (carried != wet) guessVelocities(place, carried, launch, cells);
    if (!place.patch->drags.empty()) dragAlong(place, cells);
    return cells;
}

recycled::Vector<Substance> substancesOf(const MaterialTable& materials) {
    recycled::Vector<Substance> all(materials.size());
    for (MaterialId id = 0; id < materials.size(); ++id) {
        const Material& material = materials[id];
        const float friction = kFrictionPerSlope * material.spreading.friction;
        all[id] = {roundToFloat(material.mechanics.mass), material.viscosity,
                   material.cell.kind() == kLiquid ? kLubrication : friction};
    }
    return all;
}

void gatherSlots(Patch& patch, std::span<const Substance> substances, int launch) {
    Slots& slots = *patch.slots;
    // Whole planes are read, so those of sleeping nodes must be as if they were not there.
    slots.density.fill(0);
    slots.bulkSides = slots.surfaceSides = slots.walledSides = slots.peeledSides = {};
    NodeSet interior;
    if (patch.before && patch.drags.empty()) {
        interior =
            patch.awake & patch.before->interior &
            NodeSet::where(kTilesPerChunk, [&](int tile) { return patch.nodes.plain[tile] != 0; });
    }
    if (!interior.empty()) {
        gatherSides(patch, interior, substances);
    } else {
        for (Plane<float>& mass : slots.mass) std::fill_n(mass.begin(), kTilesPerChunk, 0.0F);
    }
    (patch.awake - interior).forEach([&](int index) {
        gatherCells({&patch, index}, substances, launch);
    });
}

}  // namespace scree::flow
