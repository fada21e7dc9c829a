#include "casts/obstacles.hpp"

#include <algorithm>

namespace scree {

CastObstacles::CastObstacles(const Grid& grid, const Bodies& bodies, const CastFilter& filter,
                             BlockCache& cache)
    : blocks(cache), grid_(grid), filter_(filter) {
    if (const Body* ignored = bodies.find(filter.ignored)) ignored_ = &ignored->stamp;
    if (filter.only.empty()) {
        anySolid_ = filter.terrain && filter.bodies && ignored_ == nullptr;
        solids_ = filter.terrain || filter.bodies ? detail::kEachByte : 0;
        powders_ = filter.powders ? detail::kEachByte : 0;
        liquids_ = filter.liquids ? detail::kEachByte : 0;
        gases_ = filter.gases ? detail::kEachByte : 0;
    }
    for (const MaterialId id : filter.only) suspect(grid.materials()[id].cell);
}

void CastObstacles::suspect(Cell cell) {
    if (cell.empty()) air_ = detail::kEachByte;
    if (cell.solid()) solids_ = detail::kEachByte;
    // A solid's crumbs are a powder.
    if (cell.solid() || cell.kind() == kPowder) powders_ = detail::kEachByte;
    if (cell.kind() == kLiquid) liquids_ = detail::kEachByte;
    if (cell.kind() == kGas) gases_ = detail::kEachByte;
}

bool CastObstacles::stops(Cell cell, Point position) const {
    const std::vector<MaterialId>& only = filter_.only;
    if (!only.empty() && std::ranges::find(only, cell.id()) == only.end()) return false;
    if (cell.stamped())
        return filter_.bodies && (ignored_ == nullptr || !ignored_->shows(position));
    if (cell.solid()) return filter_.terrain;
    return (suspects(cell.rank, cell.traits) & 1) != 0;
}

}  // namespace scree
