#include "destruction/detonations.hpp"

#include <numbers>

#include "base/vec2.hpp"
#include "destruction/tuning.hpp"
#include "grid/chunk_records.hpp"

namespace scree {
namespace {

constexpr int kTileShift = 4;
constexpr int kBlastTileSide = 1 << kTileShift;

Point chunkOfTile(Point tile) {
    return {tile.x >> (kChunkShift - kTileShift), tile.y >> (kChunkShift - kTileShift)};
}

}  // namespace

void Detonations::add(Point cell, MaterialId material, const MaterialTable& table) {
    const double area = table[material].burn.value().blast;
    Charge& charge = tiles_[{cell.x >> kTileShift, cell.y >> kTileShift}];
    charge.moment +=
        centreOf({cell.x & (kBlastTileSide - 1), cell.y & (kBlastTileSide - 1)}) * area;
    charge.area += area;
    charge.material = material;
}

std::vector<ExplosionDef> Detonations::take(const MaterialTable& table) {
    std::vector<ExplosionDef> due;
    while (!tiles_.empty() && due.size() < kMostDetonations) {
        const Point tile = tiles_.begin()->first;
        Charge charge{.material = tiles_.begin()->second.material};
        for (int y = 0; y <= kTilesMerged; ++y) {
            for (int x = -kTilesMerged; x <= kTilesMerged; ++x) {
                const auto near = tiles_.extract(tile + Point{x, y});
                if (!near) continue;
                charge.moment +=
                    near.mapped().moment + cornerOf({x, y}) * (kBlastTileSide * near.mapped().area);
                charge.area += near.mapped().area;
            }
        }
        const BurnRule& burn = table[charge.material].burn.value();
        const Vec2 within{charge.moment.x / charge.area, charge.moment.y / charge.area};
        due.push_back({.at = cornerOf(tile) * kBlastTileSide + within,
                       .radius = std::min(std::sqrt(charge.area / std::numbers::pi), kWidestRadius),
                       .flame = table[burn.flame].cell.kind() == kGas ? burn.flame : kEmpty});
    }
    return due;
}

std::map<Point, Detonations, TopDown> Detonations::takeFrozen(const Grid& grid) {
    std::map<Point, Detonations, TopDown> taken;
    std::erase_if(tiles_, [&](const auto& tile) {
        const Point chunk = chunkOfTile(tile.first);
        if (grid.frozen(chunk)) taken[chunk].tiles_.insert(tile);
        return grid.frozen(chunk);
    });
    return taken;
}

void Detonations::transfer(Archive& archive, const Grid& grid) {
    std::vector<std::pair<Point, Charge>> all(tiles_.begin(), tiles_.end());
    archive.list(all, [&](std::pair<Point, Charge>& each) {
        Charge& charge = each.second;
        archive(each.first);
        archive.fields<Charge>(charge.moment, charge.area, materialIn(grid, charge.material));
        archive.require(grid.holds(chunkOfTile(each.first)) && charge.area > 0 &&
                            charge.area < kMaxForce &&
                            length(charge.moment) <= 2 * kBlastTileSide * charge.area,
                        "a detonation is out of range");
    });
    if (!archive.loads()) return;
    // A material may have been redefined since it burnt.
    std::erase_if(all,
                  [&](const auto& each) { return !grid.materials()[each.second.material].burn; });
    tiles_ = {all.begin(), all.end()};
}

}  // namespace scree
