#include "geometry/mesh.hpp"

#include <algorithm>
#include <utility>

#include "geometry/borders.hpp"
#include "geometry/plane.hpp"
#include "geometry/simplification.hpp"
#include "geometry/smoothing.hpp"
#include "geometry/triangulation.hpp"
#include "geometry/tuning.hpp"

namespace scree {
namespace geometry {
namespace {

recycled::Vector<Loop> loopsOf(const Borders& borders) {
    recycled::Vector<Loop> loops;
    loops.reserve(borders.paths.size());
    for (Chain& chain : simplify(smooth(borders))) loops.push_back(std::move(chain.points));
    return loops;
}

void fill(const recycled::Vector<Loop>& loops, Mesh& mesh) {
    Triangulation triangulation(clipEars(loops));
    triangulation.appendTriangles(mesh.triangles);
    std::move(triangulation).mergeInto(mesh.pieces);
}

Mask tileOf(const Mask& mask, Point origin, int side) {
    Mask tile{std::min(side, mask.width - origin.x), std::min(side, mask.height - origin.y)};
    tile.cells.reserve(tile.width * tile.height);
    for (int y = 0; y < tile.height; ++y) {
        const auto row = mask.cells.begin() + (origin.y + y) * mask.width + origin.x;
        tile.cells.insert(tile.cells.end(), row, row + tile.width);
    }
    return tile;
}

void addTile(const Mask& mask, Point origin, int side, Mesh& mesh) {
    if (origin.x >= mask.width || origin.y >= mask.height) return;
    const Borders borders = bordersOfMask(tileOf(mask, origin, side));
    if (std::ssize(borders.paths) > kMostLoopsInTile) {
        for (const Point quarter : {Point{0, 0}, Point{1, 0}, Point{0, 1}, Point{1, 1}})
            addTile(mask, origin + quarter * (side / 2), side / 2, mesh);
        return;
    }
    recycled::Vector<Loop> loops = loopsOf(borders);
    for (Loop& loop : loops) {
        for (Point& point : loop) point = point + origin * kMeshUnit;
    }
    fill(loops, mesh);
    for (Loop& loop : loops) mesh.simplified.push_back(std::move(loop));
}

}  // namespace
}  // namespace geometry

Mesh meshMask(const Mask& mask) {
    using namespace geometry;
    const Borders borders = bordersOfMask(mask);
    Mesh mesh;
    mesh.outlines = cornersOf(borders);
    if (std::ssize(borders.sides) <= kMostCornersUncut &&
        std::ssize(borders.paths) <= kMostLoopsUncut) {
        mesh.simplified = loopsOf(borders);
        fill(mesh.simplified, mesh);
        return mesh;
    }
    for (int y = 0; y < mask.height; y += kMeshTileSide) {
        for (int x = 0; x < mask.width; x += kMeshTileSide)
            addTile(mask, {x, y}, kMeshTileSide, mesh);
    }
    return mesh;
}

}  // namespace scree
