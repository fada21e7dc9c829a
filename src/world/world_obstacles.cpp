// The members of World that show a character's obstacles to a game's own physics or pathfinding.
#include <scree/world.hpp>

#include <fmt/format.h>

#include "base/float_mode.hpp"
#include "characters/obstacles.hpp"
#include "geometry/chains.hpp"
#include "world/simulation.hpp"
#include "world/validation.hpp"

namespace scree {
namespace {

constexpr int kMaxPolygonsSide = 1000;

struct ObstacleMap {
    Obstacle at(Point cell) const {
        return contains(rect, cell) ? cells[indexIn(rect, cell)] : Obstacle::None;
    }

    Rect rect;
    std::vector<Obstacle> cells;
};

/// Sweeps an edge along the axis that leads most directly into the solid, for as far as that lasts.
ObstaclePolygon crustUnder(Vec2 from, Vec2 to, Obstacle kind, const ObstacleMap& map) {
    const Vec2 along = to - from;
    const bool level = std::abs(along.x) >= std::abs(along.y);
    const Point inwards = level ? Point{0, along.x > 0 ? 1 : -1} : Point{along.y > 0 ? -1 : 1, 0};
    const int samples = static_cast<int>(std::ceil(2 * length(along)));
    int depth = kCrustDepth;
    for (int sample = 0; sample < samples; ++sample) {
        // An edge may lie up to a cell outside its solid.
        Point cell = cellUnder(from + along * ((sample + 0.5) / samples)) + inwards;
        int solid = 0;
        for (; solid < depth && map.at(cell) == kind; ++solid) cell = cell + inwards;
        depth = solid;
    }
    const Vec2 sweep = cornerOf(inwards) * std::max(depth - 1.0, 0.5);
    return {{from, to, to + sweep, from + sweep}, kind == Obstacle::Platform};
}

void appendCrust(const ObstacleMap& map, Rect rect, Obstacle kind,
                 std::vector<ObstaclePolygon>& polygons) {
    Mask tile{rect.width + 2, rect.height + 2};
    for (int y = rect.y - 1; y <= rect.y + rect.height; ++y) {
        for (int x = rect.x - 1; x <= rect.x + rect.width; ++x)
            tile.cells.push_back(map.at({x, y}) == kind ? 1 : 0);
    }
    for (const Chain& chain : traceChains(tile)) {
        const auto at = [&](std::size_t index) {
            return cornerOf(Point{rect.x, rect.y}) +
                   cornerOf(chain.points[index % chain.points.size()]) * (1.0 / kMeshUnit);
        };
        for (std::size_t index = 1; index < chain.points.size() + (chain.closed ? 1 : 0); ++index) {
            const Vec2 along = at(index) - at(index - 1);
            if (kind == Obstacle::Blocks || along.x >= std::abs(along.y))
                polygons.push_back(crustUnder(at(index - 1), at(index), kind, map));
        }
    }
}

}  // namespace

Status World::readObstacles(Rect rect, std::span<Obstacle> out) const {
    const StandardFloats floats;
    if (Status status = validateBuffer(rect, out.size()); !status) return status;
    Character viewer;
    // It drops through platforms, so that only the rest blocks it.
    viewer.steering.velocity.y = 1;
    Obstacles obstacles(simulation_->grid, simulation_->bodies);
    obstacles.view(viewer, {});
    for (int left = 0; left < rect.width; left += kMaxCharacterSide) {
        const int width = std::min(rect.width - left, kMaxCharacterSide);
        for (int y = 0; y < rect.height; ++y) {
            const Point first{rect.x + left, rect.y + y};
            const Bits blocked = obstacles.blocked(first, width);
            const Bits platforms = obstacles.platforms(first, width);
            const std::span<Obstacle> row = out.subspan(indexIn(rect, first), width);
            const Bits all = bitRange(0, width);
            const Bits usual = hasBit(blocked, 0) ? all : 0;
            std::ranges::fill(row, usual != 0 ? Obstacle::Blocks : Obstacle::None);
            for (Bits other = ((blocked ^ usual) | platforms) & all; other != 0;) {
                const int x = popLowest(other);
                const Obstacle open = hasBit(platforms, x) ? Obstacle::Platform : Obstacle::None;
                row[x] = hasBit(blocked, x) ? Obstacle::Blocks : open;
            }
        }
    }
    return {};
}

Result<std::vector<ObstaclePolygon>> World::obstaclePolygons(Rect rect) const {
    const StandardFloats floats;
    if (Status status = validateBuffer(rect, UINT64_MAX); !status) return status.error();
    if (std::max(rect.width, rect.height) > kMaxPolygonsSide) {
        return Error{fmt::format("the rectangle is {}×{} cells, but the limit is {} a side",
                                 rect.width, rect.height, kMaxPolygonsSide)};
    }
    ObstacleMap map{grow(rect, kCrustDepth + 2)};
    map.cells.resize(cellCount(map.rect));
    if (Status status = readObstacles(map.rect, map.cells); !status) return status.error();
    std::vector<ObstaclePolygon> polygons;
    for (const Obstacle kind : {Obstacle::Blocks, Obstacle::Platform})
        appendCrust(map, rect, kind, polygons);
    return polygons;
}

}  // namespace scree
