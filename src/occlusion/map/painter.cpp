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

/// One tile while it is drawn.
class Easel {
public:
    Easel(const DepthMap& map, Point corner, Tile& tile, StampKernel stamper)
        : map_(map),
          corner_(corner),
          tile_(tile),
          stamper_(stamper),
          // Rounded up, so that the kernel takes nothing that must be cut at the start.
          start_(map.mode == Mode::Occlude ? roundToFloat(map.start + padding(map.start))
                                           : -std::numeric_limits<float>::infinity()) {}

    void draw(std::span<const std::uint32_t> indices, const std::vector<Triangle>& triangles) {
        // Several are cut at once, so that their divisions and cache misses overlap.
        constexpr std::size_t kBatch = 32;
        std::array<Stamp, kBatch> stamps;
        std::array<bool, kBatch> gentle{};
        const Vec3 centre{corner_.x + kTileSide / 2.0, corner_.y + kTileSide / 2.0, 0};
        for (std::size_t first = 0; first < indices.size(); first += kBatch) {
            const auto batch = indices.subspan(first, std::min(kBatch, indices.size() - first));
            for (std::size_t i = 0; i < batch.size(); ++i)
                gentle[i] = stamps[i].cut(triangles[batch[i]], centre);
            for (std::size_t i = 0; i < batch.size(); ++i) {
                const Triangle& triangle = triangles[batch[i]];
                gentle[i] ? drawStamp(stamps[i], triangle) : drawByTexel(triangle);
            }
        }
    }

    void finish() {
        // Patches are gathered here first, where they are in the cache.
        std::array<Patch, kTileTexels * kMaxPatches> patches;
        std::array<std::uint8_t, kTileTexels> counts;
        Patch* next = patches.data();
        for (int index = 0; index < kTileTexels; ++index) {
            const unsigned slot = Sheet::slotOf(index % kTileSide, index / kTileSide);
            std::size_t count = sheet_.countAt(slot);
            if (Sheet::bitOf(sheet_.departed, slot) != 0) {
                count = std::ranges::copy(texels_[slot].patches(), next).out - next;
            } else {
                for (std::size_t ply = 0; ply < count; ++ply)
                    sheet_.plies[ply].get(slot, next[ply]);
            }
            counts[index] = static_cast<std::uint8_t>(count);
            next += count;
        }
        tile_.set({patches.data(), next}, counts, map_.slicesPerTexel());
    }

private:
    void drawStamp(const Stamp& stamp, const Triangle& triangle) {
        TexelMasks left;
        if (!stamper_(stamp, start_, sheet_, left)) return;
        const Facet facet(triangle);
        for (int quad = 0; quad < std::ssize(left); ++quad) {
            for (unsigned bits = left[quad]; bits != 0; bits &= bits - 1) {
                const int lane = std::countr_zero(bits);
                drawTexel(facet, quad % kQuadsPerSide * kQuadSide + lane % kQuadSide,
                          quad / kQuadsPerSide * kQuadSide + lane / kQuadSide);
            }
        }
    }

    void drawByTexel(const Triangle& triangle) {
        const Facet facet(triangle);
        if (!facet.hasArea()) return;
        const Box& bounds = facet.bounds();
        const Run rows =
            runUnder(padded(bounds.low.y, bounds.high.y), 1, {corner_.y, corner_.y + kTileSide});
        for (int y = rows.first; y < rows.end; ++y) {
            const Run run =
                runUnder(spanOfRows(triangle, y, 1), 1, {corner_.x, corner_.x + kTileSide});
            for (int x = run.first; x < run.end; ++x)
                drawTexel(facet, x - corner_.x, y - corner_.y);
        }
    }

    void drawTexel(const Facet& facet, int column, int row) {
        const unsigned slot = Sheet::slotOf(column, row);
        Texel& texel = texels_[slot];
        if (Sheet::bitOf(sheet_.departed, slot) == 0) {
            sheet_.departed[slot / kQuadTexels] |=
                static_cast<std::uint16_t>(1U << slot % kQuadTexels);
            texel.clear();
            for (const Ply& ply : std::span(sheet_.plies).first(sheet_.countAt(slot))) {
                ply.get(slot, texel.incoming());
                texel.keep(map_.mode);
            }
        }
        if (facet.bounds().low.z > texel.hiddenFrom()) return;
        const double x = corner_.x + column + 0.5;
        const double y = corner_.y + row + 0.5;
        Patch& patch = texel.incoming();
        if (!facet.cut(x, y, patch) || patch.top > texel.hiddenFrom()) return;
        if (map_.mode == Mode::Occlude && !cutAtStart(patch, map_.start, tile_)) return;
        texel.accept(facet, x, y, map_);
    }

    Sheet sheet_;
    std::array<Texel, kTileTexels> texels_;  ///< Unset until they depart from the sheet.
    const DepthMap& map_;
    Point corner_;
    Tile& tile_;
    StampKernel stamper_;
    float start_;
};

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
    map.tiles[number].lastBehind = -kInfinity;
    Easel easel(map, {tile.x * kTileSide, tile.y * kTileSide}, map.tiles[number], stamper_);
    // The next tile is likely to be this thread's too.
    const std::size_t next = std::min<std::size_t>(number + 1, bins_.size() - 1);
    for (const std::uint32_t index : bins_[next]) {
        fetchAhead(&triangles_[index]);
        fetchAhead(&triangles_[index].mesh);
    }
    fetchAhead(bins_[std::min(next + 1, bins_.size() - 1)].data());
    easel.draw(bins_[number], triangles_);
    easel.finish();
}

}  // namespace scree::occlusion
