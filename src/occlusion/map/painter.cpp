#include "occlusion/map/painter.hpp"

#include <algorithm>

#include "base/rect.hpp"
#include "occlusion/map/texel.hpp"

namespace scree::occlusion {
namespace {

/// From `first` up to, but without, `end`.
struct Run {
    int first;
    int end;
};

/// Those of `within` that an extent touches, where each is `width` texels wide.
Run runUnder(Extent extent, double width, Run within) {
    const auto index = [&](double coordinate) {
        return static_cast<int>(std::clamp<double>(coordinate, within.first, within.end));
    };
    const int first = index(extent.low / width);
    return {first, std::max(first, index(extent.high / width + 1))};
}

Extent padded(double low, double high) {
    return {low - padding(), high + padding()};
}

/// Returns whether any of the patch is left.
bool cutAtStart(Patch& patch, double start, Tile& tile) {
    if (patch.top >= start) return true;
    tile.lastBehind = std::max<double>(tile.lastBehind, patch.back);
    patch.top = roundToFloat(start);
    return patch.back > start;
}

}  // namespace

Rect tilesUnder(const Box& box, Rect within) {
    const Run columns =
        runUnder(padded(box.low.x, box.high.x), kTileSide, {within.x, within.x + within.width});
    const Run rows =
        runUnder(padded(box.low.y, box.high.y), kTileSide, {within.y, within.y + within.height});
    return {columns.first, rows.first, columns.end - columns.first, rows.end - rows.first};
}

void Painter::paint(DepthMap& map, const std::vector<std::uint8_t>& stale, Rect within,
                    const Meshes& meshes, Layers layers, Workers& workers) {
    SCREE_ASSERT(stale.size() == map.tiles.size());
    triangles_.clear();
    bins_.resize(map.tiles.size());
    for (std::vector<std::uint32_t>& bin : bins_) bin.clear();

    for (const auto& [id, mesh] : meshes) {
        if ((mesh.def.layers & layers) == 0) continue;
        const Transform toMap = map.frame.toMap(mesh.def.transform);
        const auto misses = [&](const Box& box) {
            return area(tilesUnder(box.transformed(toMap), within)) == 0;
        };
        if (misses(mesh.ownBounds)) continue;
        const MeshDef& def = mesh.def;
        const auto corner = [&](std::size_t place) {
            return apply(toMap, def.vertices[def.indices[place]]);
        };
        for (std::size_t cluster = 0; cluster < mesh.clusters.size(); ++cluster) {
            if (misses(mesh.clusters[cluster])) continue;
            constexpr std::size_t kIndices = 3 * PlacedMesh::kClusterSize;
            const std::size_t end = std::min((cluster + 1) * kIndices, def.indices.size());
            for (std::size_t first = cluster * kIndices; first < end; first += 3) {
                sort({{corner(first), corner(first + 1), corner(first + 2)}, id}, map, stale,
                     within);
            }
        }
    }

    constexpr int kTilesWorthSharing = 32;
    const int count = within.width * within.height;
    workers.run(count, count >= kTilesWorthSharing, [&](std::size_t number) {
        const auto index = static_cast<int>(number);
        const Point tile{within.x + index % within.width, within.y + index / within.width};
        if (stale[tile.y * map.tilesPerSide + tile.x] != 0) paintTile(map, tile);
    });
}

void Painter::sort(const Triangle& triangle, const DepthMap& map,
                   const std::vector<std::uint8_t>& stale, Rect within) {
    Box bounds;
    for (const Vec3 corner : triangle.corners) bounds.add(corner);
    const Rect tiles = tilesUnder(bounds, within);
    // A long, slanting triangle misses most of the tiles in its box.
    const bool isLarge = tiles.width > 2 && tiles.height > 2;
    bool used = false;
    for (int y = tiles.y; y < tiles.y + tiles.height; ++y) {
        Run run{tiles.x, tiles.x + tiles.width};
        if (isLarge) run = runUnder(spanOfRows(triangle, y * kTileSide, kTileSide), kTileSide, run);
        for (int x = run.first; x < run.end; ++x) {
            if (stale[y * map.tilesPerSide + x] == 0) continue;
            bins_[y * map.tilesPerSide + x].push_back(
                static_cast<std::uint32_t>(triangles_.size()));
            used = true;
        }
    }
    if (used) triangles_.push_back(triangle);
}

void Painter::paintTile(DepthMap& map, Point tile) const {
    const int number = tile.y * map.tilesPerSide + tile.x;
    const Point corner{tile.x * kTileSide, tile.y * kTileSide};
    Tile& painted = map.tiles[number];
    painted.clear();

    std::array<Texel, kTileTexels> texels;
    for (const std::uint32_t index : bins_[number]) {
        const Triangle& triangle = triangles_[index];
        const Facet facet(triangle);
        if (!facet.hasArea()) continue;
        const Box& bounds = facet.bounds();
        const Run rows =
            runUnder(padded(bounds.low.y, bounds.high.y), 1, {corner.y, corner.y + kTileSide});
        for (int y = rows.first; y < rows.end; ++y) {
            const Run run =
                runUnder(spanOfRows(triangle, y, 1), 1, {corner.x, corner.x + kTileSide});
            for (int x = run.first; x < run.end; ++x) {
                Texel& texel = texels[DepthMap::inTile(x, y)];
                if (bounds.low.z > texel.hiddenFrom()) continue;
                Patch& patch = texel.incoming();
                if (!facet.cut(x + 0.5, y + 0.5, patch) || patch.top > texel.hiddenFrom()) continue;
                if (map.mode == Mode::Occlude && !cutAtStart(patch, map.start, painted)) continue;
                texel.accept(facet, x + 0.5, y + 0.5, map);
            }
        }
    }
    const double slicesPerTexel = map.slicesPerTexel();
    for (int index = 0; index < kTileTexels; ++index) {
        painted.set(index, texels[index].patches(), slicesPerTexel);
    }
}

}  // namespace scree::occlusion
