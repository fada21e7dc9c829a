#include "coupling/damage/detonations.hpp"

#include <numbers>

#include "base/vec2.hpp"

namespace scree {
namespace {

constexpr int kTileShift = 4;
constexpr int kBlastTileSide = 1 << kTileShift;
/// How far the first tile reaches for others that go off with it.
constexpr int kTilesMerged = 2;
constexpr std::size_t kMostInATick = 4;
constexpr double kWidestRadius = 96;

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
    while (!tiles_.empty() && due.size() < kMostInATick) {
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

void Detonations::write(ByteWriter& out) const {
    out.put(std::uint64_t{tiles_.size()});
    for (const auto& [tile, charge] : tiles_)
        out.put(tile, charge.moment, charge.area, charge.material);
}

void Detonations::read(ByteReader& in, const Grid& grid) {
    tiles_.clear();
    for (auto count = in.get<std::uint64_t>(); count > 0; --count) {
        const auto tile = in.get<Point>();
        const Charge charge{in.get<Vec2>(), in.get<double>(), in.get<MaterialId>()};
        require(grid.holds(chunkOfTile(tile)) && charge.material < grid.materials().size() &&
                    charge.area > 0 && charge.area < kMaxForce &&
                    length(charge.moment) <= 2 * kBlastTileSide * charge.area,
                "a detonation is out of range");
        // The material may have been redefined since.
        if (grid.materials()[charge.material].burn) tiles_[tile] = charge;
    }
}

}  // namespace scree
