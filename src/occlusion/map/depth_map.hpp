#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include <scree/types.hpp>

#include "occlusion/map/pyramid.hpp"
#include "occlusion/map/tile.hpp"

namespace scree::occlusion {

/// Where map space lies in the world.
struct MapFrame {
    Vec3 origin;
    Axes axes;
    double texel = 1;  ///< m

    /// In doubles, and from the origin first, so that altitude costs no accuracy.
    Vec3 toMap(Vec3 world) const { return axes.toLocal(world - origin) * (1 / texel); }
    Vec3 toWorld(Vec3 point) const { return origin + axes.toWorld(point) * texel; }

    /// From a mesh's own space to the map's.
    Transform toMap(const Transform& mesh) const {
        const auto turn = [&](Vec3 axis) { return axes.toLocal(axis) * (1 / texel); };
        return {turn(mesh.x), turn(mesh.y), turn(mesh.z), toMap(mesh.origin)};
    }
};

struct DepthMap {
    MapFrame frame;
    Mode mode = Mode::Occlude;
    int resolution = 0;
    /// The corner of the square that is in use. The tiles reach farther, so that it can slide.
    Vec2 corner;
    /// The depth from which surfaces give shelter. Mode::Occlude holds nothing before it.
    double start = 0;

    int tilesPerSide = 0;
    std::vector<Tile> tiles;
    Pyramid pyramid;

    int side() const { return tilesPerSide * kTileSide; }
    bool covers(Vec3 point) const {
        return point.x >= corner.x && point.x <= corner.x + resolution && point.y >= corner.y &&
               point.y <= corner.y + resolution;
    }
    /// The masks of slices wrap round once in a depth of the map's size. 0 if none are kept.
    double slicesPerTexel() const {
        return mode == Mode::Collide ? double{kSliceBits} / resolution : 0;
    }

    /// The column or row under a coordinate that covers() accepts.
    int texelUnder(double coordinate) const {
        return std::min(static_cast<int>(coordinate), side() - 1);
    }
    const Tile& tileAt(unsigned x, unsigned y) const {
        SCREE_ASSERT(std::max(x, y) < static_cast<unsigned>(side()));
        return tiles[y / kTileSide * tilesPerSide + x / kTileSide];
    }
    static int inTile(unsigned x, unsigned y) {
        return static_cast<int>(y % kTileSide * kTileSide + x % kTileSide);
    }
    std::span<const Patch> patchesAt(int x, int y) const { return tileAt(x, y).at(inTile(x, y)); }
};

}  // namespace scree::occlusion
