#include "casts/obstacles.hpp"

#include <algorithm>

#include "rigid/settings.hpp"

namespace scree {

CastObstacles::CastObstacles(const Grid& grid, const Bodies& bodies, const CastFilter& filter,
                             BlockCache& cache)
    : blocks(cache),
      grid_(grid),
      bodies_(bodies),
      filter_(filter),
      meetsTerrain_(finds(filter.filter, {})) {
    if (const Body* ignored = bodies.find(filter.ignored)) ignored_ = &ignored->stamp;
    if (filter.only.empty()) {
        anySolid_ = filter.terrain && filter.bodies && ignored_ == nullptr &&
                    filter.filter == kMeetsAll &&
                    (filter.passable || !grid.materials().hasPassages());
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
    return stopsAsShown(cell, position) || (cell.solid() && hiddenAt(position) != nullptr);
}

const Body* CastObstacles::hiddenAt(Point position) const {
    if (!filter_.bodies) return nullptr;
    return bodies_.hiddenAt(position, [&](const Body& body) {
        return body.id != filter_.ignored && finds(filter_.filter, body.settings.filter) &&
               admits(body.pixels.at(body.pixelAt(position)), true);
    });
}

bool CastObstacles::admits(MaterialId id, bool solid) const {
    const std::vector<MaterialId>& only = filter_.only;
    if (!only.empty()) return std::ranges::find(only, id) != only.end();
    return !solid || filter_.passable || !grid_.materials()[id].mechanics.passable;
}

bool CastObstacles::stopsAsShown(Cell cell, Point position) const {
    if (!admits(cell.id(), cell.solid())) return false;
    if (cell.stamped()) {
        if (!filter_.bodies || (ignored_ != nullptr && ignored_->shows(position))) return false;
        const Body* body = filter_.filter != kMeetsAll ? bodies_.shownAt(position) : nullptr;
        return body == nullptr || filter_.filter.meets(body->settings.filter);
    }
    if (cell.solid()) return filter_.terrain && meetsTerrain_;
    if (cell.kind() == kPowder && !meetsTerrain_) return false;
    return (suspects(cell.rank, cell.traits) & 1) != 0;
}

}  // namespace scree
