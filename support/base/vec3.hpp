// 3D vector arithmetic and boxes. They are not public, so that they cannot clash with a game's.
#pragma once

#include <algorithm>
#include <cmath>
#include <limits>

#include <scree/occlusion.hpp>

namespace scree::occlusion {

constexpr Vec3 operator+(Vec3 a, Vec3 b) {
    return {a.x + b.x, a.y + b.y, a.z + b.z};
}

constexpr Vec3 operator-(Vec3 a, Vec3 b) {
    return {a.x - b.x, a.y - b.y, a.z - b.z};
}

constexpr Vec3 operator-(Vec3 a) {
    return {-a.x, -a.y, -a.z};
}

constexpr Vec3 operator*(Vec3 a, double factor) {
    return {a.x * factor, a.y * factor, a.z * factor};
}

constexpr double dot(Vec3 a, Vec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

constexpr Vec3 cross(Vec3 a, Vec3 b) {
    return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

inline double length(Vec3 a) {
    return std::sqrt(dot(a, a));
}

/// Zero stays zero.
inline Vec3 unit(Vec3 a) {
    const double size = length(a);
    return size > 0 ? a * (1 / size) : Vec3{};
}

constexpr Vec3 apply(const Transform& transform, Vec3 point) {
    return transform.origin + transform.x * point.x + transform.y * point.y + transform.z * point.z;
}

inline constexpr double kInfinity = std::numeric_limits<double>::infinity();

/// An axis-aligned bounding box, which is empty at first.
struct Box {
    Vec3 low{kInfinity, kInfinity, kInfinity};
    Vec3 high{-kInfinity, -kInfinity, -kInfinity};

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

    bool isNear(Vec3 point, double reach) const {
        return point.x >= low.x - reach && point.x <= high.x + reach && point.y >= low.y - reach &&
               point.y <= high.y + reach && point.z >= low.z - reach && point.z <= high.z + reach;
    }

    Box transformed(const Transform& transform) const {
        Box box;
        for (int corner = 0; corner < 8 && !empty(); ++corner) {
            box.add(apply(transform,
                          {(corner & 1) != 0 ? high.x : low.x, (corner & 2) != 0 ? high.y : low.y,
                           (corner & 4) != 0 ? high.z : low.z}));
        }
        return box;
    }
};

}  // namespace scree::occlusion
