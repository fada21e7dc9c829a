#include "scene3d/view/ambient_cache.hpp"

#include <bit>

#include "base/mix.hpp"

namespace scree::scene3d {
namespace {

/// Between nodes near the focus, in texels of its shadow maps.
constexpr double kSpacing = 1.75;
/// The spacing doubles at this share of the focus's side from its centre, and with each doubling.
constexpr double kFineReach = 0.4;
constexpr int kCoarsestLevel = 200;

}  // namespace

AmbientCache::AmbientCache(const Focus& focus)
    : focus_(focus),
      slots_(std::bit_ceil(static_cast<std::size_t>(focus.resolution) * focus.resolution)) {}

void AmbientCache::layGrid(const Side& side) {
    // Faces in one plane get the same grid, so no seam shows between them.
    origin_ = focus_.centre + side.normal * dot(side.corner - focus_.centre, side.normal);
    const bool isLevel = std::abs(side.normal.y) > 0.999;
    vAxis_ = unit(cross(side.normal, isLevel ? Vec3{1, 0, 0} : kUp));
    uAxis_ = cross(vAxis_, side.normal);
}

Light AmbientCache::at(const Lighting& lighting, const Side& side, Vec3 point) {
    if (side.id != cell_.side) layGrid(side);
    const Vec3 arm = point - focus_.centre;
    int level = 0;
    double spacing = kSpacing * focus_.texel();
    double reach = kFineReach * focus_.side;
    for (; dot(arm, arm) > reach * reach && level < kCoarsestLevel; ++level) {
        reach *= 2;
        spacing *= 2;
    }
    const Vec2 place = Vec2{dot(arm, uAxis_), dot(arm, vAxis_)} * (1 / spacing);
    const Point low = cellUnder(place);
    if (const Key cell{side.id, level, low.x, low.y}; cell != cell_) {
        cell_ = cell;
        for (int i = 0; i < 4; ++i) {
            corners_[i] =
                nodeAt(lighting, {side.id, level, low.x + i % 2, low.y + i / 2}, side.normal);
        }
    }
    return blend(blend(corners_[0], corners_[1], place.x - low.x),
                 blend(corners_[2], corners_[3], place.x - low.x), place.y - low.y);
}

Light AmbientCache::nodeAt(const Lighting& lighting, const Key& key, Vec3 normal) {
    // A block of 4 by 4 nodes has slots side by side.
    const std::uint64_t block = mix64(packPoint({key.u >> 2, key.v >> 2}) +
                                      kGolden64 * (std::uint64_t{key.side} << 8 | key.level));
    const std::uint64_t inBlock = (key.v & 3) << 2 | (key.u & 3);
    auto& [newer, older] = slots_[(block + inBlock) & (slots_.size() - 1)];
    if (newer.key == key) return newer.light;
    if (older.key == key) return older.light;
    const double spacing = std::ldexp(kSpacing * focus_.texel(), key.level);
    const Vec3 point = origin_ + (uAxis_ * key.u + vAxis_ * key.v) * spacing;
    older = newer;
    newer = {key, lighting.ambient(point, normal)};
    return newer.light;
}

}  // namespace scree::scene3d
