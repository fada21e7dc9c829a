#include "occlusion/map/camera.hpp"

#include <algorithm>

#include "base/rect.hpp"
#include "occlusion/map/pictures.hpp"
#include "occlusion/tuning.hpp"

namespace scree::occlusion {
namespace {

/// Keeps the emitter, and walls at round distances from it, off the borders of texels.
constexpr Vec3 kOffGrid{0.3183, 0.2718, 0};

/// Compares orientations, ignoring the noise of a host that keeps its rotations in floats.
bool areAlike(const Axes& a, const Axes& b) {
    return largestPart(a.right - b.right) + largestPart(a.ahead - b.ahead) < 1e-6;
}

}  // namespace

Axes axesOfMap(const EmitterDef& def) {
    return Axes::facing(def.map.direction.value_or(def.pose.direction),
                        def.map.direction ? Pose{}.across : def.pose.across);
}

void Camera::update(const EmitterDef& def, double side, const Meshes& meshes, Workers& workers) {
    if (showsBuffer_) return;
    aim(def, side);
    slideTo(def.map.position.value_or(def.pose.position), def.map.headroom);
    const Transform toMap = map_.frame.toMap(Transform{});
    for (const Box& box : changes_.boxes()) {
        markStale(tilesUnder(box.transformed(toMap), allTiles()));
    }
    changes_.clear();
    if (area(staleTiles_) == 0) return;

    painter_.paint(map_, stale_, staleTiles_, meshes, layers_, workers);
    summarise(map_, scrolled_ ? allTiles() : staleTiles_);
    std::ranges::fill(stale_, 0);
    staleTiles_ = {};
    scrolled_ = false;
    ++version_;
}

void Camera::showBuffer(const DepthBuffer& buffer, Workers& workers) {
    readDepthBuffer(buffer, map_, workers);
    showsBuffer_ = true;
    ++version_;
}

void Camera::showMeshes() {
    if (showsBuffer_) map_ = {};
    showsBuffer_ = false;
}

/// Rebuilds the whole map if its resolution, texel size, mode, layers or direction has changed.
void Camera::aim(const EmitterDef& def, double side) {
    const MapDef& wanted = def.map;
    const Axes axes = axesOfMap(def);
    const double texel = side / wanted.resolution;
    if (wanted.resolution == map_.resolution && texel == map_.frame.texel &&
        wanted.mode == map_.mode && def.layers == layers_ && areAlike(axes, map_.frame.axes)) {
        return;
    }
    map_.mode = wanted.mode;
    map_.resolution = wanted.resolution;
    map_.tilesPerSide = (wanted.resolution + kTileSide - 1) / kTileSide + kSpareTiles;
    map_.tiles.resize(static_cast<std::size_t>(map_.tilesPerSide) * map_.tilesPerSide);
    const double half = kTileSide + wanted.resolution / 2.0;
    const Vec3 position = wanted.position.value_or(def.pose.position);
    map_.frame = {position - axes.toWorld(Vec3{half, half, 0} + kOffGrid) * texel, axes, texel};
    layers_ = def.layers;
    stale_.assign(map_.tiles.size(), 1);
    staleTiles_ = allTiles();
}

void Camera::slideTo(Vec3 position, double headroom) {
    const double half = map_.resolution / 2.0;
    const double room = map_.side() - map_.resolution;
    const auto tilesToScroll = [&](double centre) {
        const double corner = centre - half;
        return corner >= 0 && corner <= room ? 0 : std::round((corner - room / 2) / kTileSide);
    };
    Vec3 centre = map_.frame.toMap(position);
    scroll({tilesToScroll(centre.x), tilesToScroll(centre.y)});
    if (std::abs(centre.z) > kMaxDepthDrift * map_.resolution) {
        map_.frame.origin = map_.frame.toWorld({0, 0, centre.z});
        markStale(allTiles());
    }
    centre = map_.frame.toMap(position);

    const Vec2 corner{std::clamp(centre.x - half, 0.0, room),
                      std::clamp(centre.y - half, 0.0, room)};
    // A little ahead, so that the surface on which an emitter stands does not shelter everything.
    const double plane = centre.z - headroom / map_.frame.texel;
    const double start = plane + 4 * padding(plane);
    if (corner != map_.corner || start != map_.start) ++version_;
    if (start != map_.start && map_.mode == Mode::Occlude) {
        for (int index = 0; index < std::ssize(map_.tiles); ++index) {
            const Tile& tile = map_.tiles[index];
            if (tile.lastBehind <= std::min(start, map_.start) && start <= tile.firstAhead)
                continue;
            markStale({index % map_.tilesPerSide, index / map_.tilesPerSide, 1, 1});
        }
    }
    map_.corner = corner;
    map_.start = start;
}

void Camera::scroll(Vec2 tiles) {
    if (tiles == Vec2{}) return;
    map_.frame.origin = map_.frame.toWorld({tiles.x * kTileSide, tiles.y * kTileSide, 0});
    const int side = map_.tilesPerSide;
    if (std::max(std::abs(tiles.x), std::abs(tiles.y)) >= side || area(staleTiles_) > 0) {
        markStale(allTiles());
        return;
    }
    // The tiles that leave on one side come in on the other, to be redrawn.
    const Point by{static_cast<int>(tiles.x), static_cast<int>(tiles.y)};
    const int count = side * side;
    std::ranges::rotate(map_.tiles, map_.tiles.begin() + (by.y * side + by.x + count) % count);
    markStale({by.x > 0 ? side - by.x : 0, 0, std::abs(by.x), side});
    markStale({0, by.y > 0 ? side - by.y : 0, side, std::abs(by.y)});
    scrolled_ = true;
}

void Camera::markStale(Rect tiles) {
    if (area(tiles) == 0) return;
    SCREE_ASSERT(intersect(tiles, allTiles()) == tiles);
    for (int y = tiles.y; y < tiles.y + tiles.height; ++y) {
        std::fill_n(&stale_[y * map_.tilesPerSide + tiles.x], tiles.width, 1);
    }
    staleTiles_ = unite(staleTiles_, tiles);
}

}  // namespace scree::occlusion
