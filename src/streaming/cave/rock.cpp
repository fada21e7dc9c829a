#include "streaming/cave/rock.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>

namespace scree::cave {
namespace {

using enum Material;

/// The rock between powder and the open, thick enough to bear it.
constexpr int kPowderCover = 13 * kCell;
constexpr int kLayerHeight = 32;  ///< cells

struct Geology {
    Material bedrock;
    Material band;
    Material seam;    ///< A powder.
    Material pocket;  ///< May be a powder.
    Material ore;
};

/// In the order of Biome.
constexpr std::array<Geology, 5> kGeologies = {{
    {Stone, Sandstone, Coal, Gravel, Iron},
    {Stone, Sandstone, Soil, Soil, Iron},
    {Sandstone, Stone, Sand, Salt, Brick},
    {Stone, Ice, Gravel, Glass, Iron},
    {Stone, Brick, Coal, Gunpowder, Iron},
}};

/// One stratum. It holds a band or a seam, which swells and pinches out along its length.
struct Layer {
    int middle = 0;     ///< Parts of a cell from its top.
    int thickness = 0;  ///< Half of it, in parts of a cell.
    bool isSeam = false;
};

Layer layerAt(std::uint64_t seed, int index) {
    Draws draws(seed, Topic::Layers, 0, index);
    Layer layer;
    layer.middle = draws.between(12, 20) * kCell;
    layer.isSeam = draws.percent(45);
    layer.thickness = draws.between(-1, layer.isSeam ? 2 : 8) * kCell;
    return layer;
}

/// All that decides one cell.
struct Spot {
    int depth = 0;
    int grit = 0;
    int ore = 0;
    int insideLayer = 0;  ///< Positive within its band or seam.
    bool isSeam = false;
};

Material materialOf(const Spot& spot, Biome biome) {
    const Geology& geology = kGeologies[static_cast<int>(biome)];
    if (biome == Biome::Frost && spot.depth < 5 * kCell + spot.grit / 2) return Ice;
    // Powder thins out towards the open, or its edge would trace the walls.
    const int cover = spot.depth - kPowderCover;
    if (cover > 0 && spot.ore + spot.grit < -470 - std::max(0, 200 - cover)) return geology.pocket;
    if (spot.ore + 2 * spot.grit > 520) return geology.ore;
    if (spot.insideLayer <= 0) return geology.bedrock;
    if (!spot.isSeam) return geology.band;
    return cover > 0 && spot.insideLayer > 64 - cover / 2 ? geology.seam : geology.bedrock;
}

}  // namespace

Rock::Rock(std::uint64_t seed, Point corner) : seed_(seed), corner_(corner) {
    folds_.sample(
        [&](int x, int y) { return 2 * noise(seed, Topic::Folds, corner.x + x, corner.y + y, 9); });
    seams_.sample([&](int x, int y) {
        return noise(seed, Topic::Seams, corner.x + x, 3 * (corner.y + y), 7);
    });
    ore_.sample([&](int x, int y) {
        return noise(seed, Topic::Ore, corner.x + x + ((corner.y + y) >> 1), 2 * (corner.y + y), 6);
    });
    // The climate changes so slowly that the chunk's corners tell all.
    const auto at = [&](int x, int y) { return climateAt(seed, {corner.x + x, corner.y + y}); };
    const std::array corners = {at(0, 0), at(kChunkSide, 0), at(0, kChunkSide),
                                at(kChunkSide, kChunkSide)};
    const auto spread = [&](int Climate::*part) {
        return [&corners, part](int x, int y) {
            constexpr int kShare = kOne / kChunkSide;
            return blend(blend(corners[0].*part, corners[1].*part, x * kShare),
                         blend(corners[2].*part, corners[3].*part, x * kShare), y * kShare);
        };
    };
    warmth_.sample(spread(&Climate::warmth));
    damp_.sample(spread(&Climate::damp));
}

void Rock::lay(Column& column) const {
    const int offset = column.x - corner_.x;
    const auto folds = folds_.column(offset);
    const auto seams = seams_.column(offset);
    const auto ore = ore_.column(offset);
    const auto warmth = warmth_.column(offset);
    const auto damp = damp_.column(offset);
    const Grit gritColumn(column.x + 97, corner_.y);
    constexpr int kLayerParts = kLayerHeight * kCell;
    const int topLayer = corner_.y / kLayerHeight;
    int known = 0;
    Layer layer = layerAt(seed_, topLayer);
    for (int row = 0; row < kChunkSide; ++row) {
        const int depth = column.depth(corner_.y + row);
        if (depth <= 0) continue;
        const int grit = gritColumn.at(row);
        const int level = row * kCell + folds[row] + (grit >> 2);
        const int index = floorDiv(level, kLayerParts);
        if (index != known) layer = layerAt(seed_, topLayer + index);
        known = index;
        const int inside = layer.thickness + (seams[row] >> 3) -
                           std::abs(level - index * kLayerParts - layer.middle);
        // Biomes interleave along the strata.
        const Climate climate{warmth[row] + (grit >> 4) + (seams[row] >> 4),
                              damp[row] + (grit >> 4) + (seams[row] >> 4)};
        column.cells[row] =
            materialOf({depth, grit, ore[row], inside, layer.isSeam}, climate.biome());
    }
}

}  // namespace scree::cave
