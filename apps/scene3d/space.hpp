// Geometry in metres, with y up. Results are the same on every CPU.
#pragma once

#include <algorithm>
#include <cmath>
#include <limits>

#include <scree/occlusion.hpp>

#include "base/vec2.hpp"
#include "base/vec3.hpp"

namespace scree::scene3d {

using occlusion::cross;
using occlusion::dot;
using occlusion::length;
using occlusion::Transform;
using occlusion::unit;
using occlusion::Vec3;

inline constexpr Vec3 kUp{0, 1, 0};

/// A unit vector at right angles to `a`, which is not zero.
inline Vec3 perpendicular(Vec3 a) {
    return unit(std::abs(a.x) > std::abs(a.y) ? Vec3{-a.z, 0, a.x} : Vec3{0, a.z, -a.y});
}

/// Turns `a` about `turn` by its length in radians, anticlockwise as seen from its tip.
inline Vec3 turned(Vec3 a, Vec3 turn) {
    const Vec3 axis = unit(turn);
    const auto [cosine, sine] = direction(length(turn));
    return a * cosine + cross(axis, a) * sine + axis * (dot(axis, a) * (1 - cosine));
}

/// Turns the axes, and leaves the origin.
inline Transform turned(const Transform& a, Vec3 turn) {
    return {turned(a.x, turn), turned(a.y, turn), turned(a.z, turn), a.origin};
}

constexpr Vec3 transformed(Vec3 point, const Transform& by) {
    return apply(by, point);
}

struct Bounds {
    static constexpr double kFar = std::numeric_limits<double>::infinity();

    Vec3 low{kFar, kFar, kFar};
    Vec3 high{-kFar, -kFar, -kFar};

    bool empty() const { return low.x > high.x; }
    Vec3 size() const { return high - low; }
    Vec3 centre() const { return (low + high) * 0.5; }

    void add(Vec3 point) {
        low = {std::min(low.x, point.x), std::min(low.y, point.y), std::min(low.z, point.z)};
        high = {std::max(high.x, point.x), std::max(high.y, point.y), std::max(high.z, point.z)};
    }

    Vec3 nearestTo(Vec3 point) const {
        return {std::clamp(point.x, low.x, high.x), std::clamp(point.y, low.y, high.y),
                std::clamp(point.z, low.z, high.z)};
    }
};

}  // namespace scree::scene3d
