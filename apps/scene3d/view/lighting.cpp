#include "scene3d/view/lighting.hpp"

#include <array>
#include <limits>

#include "base/mix.hpp"

namespace scree::scene3d {
namespace {

/// Many hard shadows add up to a soft one.
constexpr int kSunDirections = 6;
constexpr int kSkyDirections = 40;
constexpr double kSunRadius = 0.035;  ///< radians
constexpr double kGoldenAngle = 2.399963229728653;
/// The side of a shadow map, in distances from the camera to its target.
constexpr double kShadowReach = 2.2;
/// The share of the sky's light that has bounced, and so gets everywhere.
constexpr double kBounced = 0.26;
/// Each lamp costs time at every pixel.
constexpr std::size_t kMaxLamps = 32;

constexpr std::array<Daylight, 4> kDaylights{{
    {{54, 68, 94},
     {122, 140, 164},
     {96, 110, 134},
     {0.56F, 0.63F, 0.76F},
     {0.80F, 0.70F, 0.54F},
     {-0.45, 0.6, 0.66}},
    {{70, 128, 204},
     {190, 214, 232},
     {236, 240, 246},
     {0.42F, 0.50F, 0.64F},
     {0.88F, 0.78F, 0.60F},
     {-0.45, 0.66, 0.6}},
    {{34, 44, 78},
     {100, 114, 146},
     {70, 82, 116},
     {0.33F, 0.41F, 0.62F},
     {0.50F, 0.36F, 0.26F},
     {-0.5, 0.42, 0.76}},
    {{8, 11, 24},
     {26, 33, 54},
     {24, 29, 46},
     {0.15F, 0.18F, 0.28F},
     {0.07F, 0.09F, 0.15F},
     {-0.45, 0.6, 0.66}},
}};

/// Smooth, from 0 to 1, with features about a unit wide.
double noise(double x, double y) {
    const Point cell = cellUnder({x, y});
    const auto corner = [cell](int right, int down) {
        return static_cast<double>(mix64(packPoint({cell.x + right, cell.y + down})) >> 40) *
               0x1p-24;
    };
    const auto ease = [](double from, double to, double share) {
        return from + (to - from) * share * share * (3 - 2 * share);
    };
    return ease(ease(corner(0, 0), corner(1, 0), x - cell.x),
                ease(corner(0, 1), corner(1, 1), x - cell.x), y - cell.y);
}

std::vector<Lamp> findLamps(const Scene3dDef& scene3d) {
    std::vector<Lamp> lamps;
    for (const Prop& prop : scene3d.props) {
        if (!prop.glows || prop.motion || lamps.size() == kMaxLamps) continue;
        const Bounds bounds = boundsOf(prop);
        const Light light = lightOf(prop.color.value_or(prop.model->colors.front()));
        lamps.push_back({bounds.centre(), 1.8 * std::sqrt(length(bounds.size())), light * 1.25});
    }
    return lamps;
}

}  // namespace

const Daylight& daylightOf(Sky sky) {
    return kDaylights.at(static_cast<std::size_t>(sky));
}

Light skyToward(const Daylight& outdoors, Vec3 way) {
    const Light horizon = lightOf(outdoors.horizon);
    if (way.y <= 0) return horizon;
    const Light clear = blend(horizon, lightOf(outdoors.zenith), 1.25 * way.y / (way.y + 0.25));
    const double x = 2.2 * way.x / (way.y + 0.12);
    const double z = 2.2 * way.z / (way.y + 0.12);
    const double cloud = 0.65 * noise(x, z) + 0.35 * noise(2.3 * x, 2.3 * z);
    return blend(clear, lightOf(outdoors.clouds),
                 std::clamp(2.5 * cloud - 1, 0.0, 1.0) * std::min(way.y * 8, 1.0));
}

Focus Focus::of(const Camera& camera, int resolution) {
    return {camera.target, kShadowReach * length(camera.target - camera.position), resolution};
}

ShadowMap::ShadowMap(std::span<const Face> faces, Vec3 toLight, const Focus& focus)
    : toLight_(unit(toLight)),
      centre_(focus.centre),
      texel_(focus.texel()),
      nearness_(focus.resolution, focus.resolution, std::numeric_limits<float>::lowest()) {
    const double middle = focus.resolution / 2.0;
    const Vec3 x = perpendicular(toLight_) * (1 / texel_);
    const Vec3 y = cross(toLight_, x);
    const Vec3 z = toLight_ * (1 / texel_);
    toTexels_ = {{x.x, y.x, z.x}, {x.y, y.y, z.y}, {x.z, y.z, z.z}, {middle, middle, 0}};
    for (const Face& face : faces) {
        const auto& [a, b, c] = face.corners;
        drawNearness(nearness_, {locate(a), locate(b), locate(c)});
    }
}

Spot ShadowMap::locate(Vec3 point) const {
    const Vec3 texels = apply(toTexels_, point - centre_);
    return {texels.x, texels.y, texels.z};
}

double ShadowMap::openShare(Vec3 point, Vec3 normal) const {
    // Lifted, or a slope would shade itself from the next texel.
    const Spot spot = locate(point + normal * (1.5 * texel_));
    const double hidden = hiddenShare(nearness_, spot);
    if (hidden == 0) return 1;
    const double inset = std::min({spot.x, spot.y, nearness_.width - std::max(spot.x, spot.y)});
    return 1 - hidden * std::min(inset * 10 / nearness_.width, 1.0);
}

Lighting::Lighting(const Scene3dDef& scene3d, std::span<const Face> still, const Focus& focus)
    : daylight_(&daylightOf(scene3d.sky)), lamps_(findLamps(scene3d)) {
    const Focus fine{focus.centre, focus.side, 2 * focus.resolution};
    const Vec3 side = perpendicular(daylight_->toSun);
    for (int i = 0; i < kSunDirections; ++i) {
        const Vec3 offset = turned(side, unit(daylight_->toSun) * (kGoldenAngle * i)) *
                            (kSunRadius * std::sqrt((i + 0.5) / kSunDirections));
        sun_.emplace_back(still, daylight_->toSun + offset, fine);
    }
    for (int i = 0; i < kSkyDirections; ++i) {
        const double height = (i + 0.5) / kSkyDirections;
        const Vec2 level = direction(kGoldenAngle * i) * std::sqrt(1 - height * height);
        sky_.emplace_back(still, Vec3{level.x, height, level.y}, focus);
    }
}

Light Lighting::sunlight(Vec3 point, Vec3 normal, Finish finish) const {
    const double cosine = dot(normal, sun_.front().toLight());
    if (cosine <= 0) return {};
    if (finish == Finish::Draft)
        return daylight_->sun * (cosine * sun_.front().openShare(point, normal));
    double sum = 0;
    for (int asked = 1; asked <= kSunDirections; ++asked) {
        sum += sun_[kSunDirections - asked].openShare(point, normal);
        // The outermost three surround the rest, so where they agree there is no penumbra.
        if (asked == 3 && (sum == 0 || sum == 3)) return daylight_->sun * (cosine * sum / 3);
    }
    return daylight_->sun * (cosine * sum / kSunDirections);
}

Light Lighting::ambient(Vec3 point, Vec3 normal) const {
    double sum = 0;
    for (const ShadowMap& map : sky_) {
        const double cosine = dot(normal, map.toLight());
        if (cosine > 0) sum += cosine * map.openShare(point, normal);
    }
    // The mean cosine over a hemisphere is a half.
    Light light = daylight_->sky * (kBounced + (1 - kBounced) * 2 * sum / kSkyDirections);
    for (const Lamp& lamp : lamps_) {
        const Vec3 way = lamp.position - point;
        const double facing = dot(way, normal);
        if (facing <= 0) continue;
        const double near = lamp.radius / std::sqrt(dot(way, way) + lamp.radius * lamp.radius);
        light = light + lamp.light * (near * near * near * facing / length(way));
    }
    return light;
}

}  // namespace scree::scene3d
