// Vectors, boxes and frames in three dimensions.
#pragma once

#include <algorithm>
#include <cmath>
#include <limits>

#include <scree/occlusion.hpp>

#include "base/assert.hpp"
#include "base/compiler.hpp"
#include "base/vec3.hpp"

namespace scree::occlusion {

inline constexpr double kInfinity = std::numeric_limits<double>::infinity();

inline double largestPart(Vec3 a) {
    return std::max({std::abs(a.x), std::abs(a.y), std::abs(a.z)});
}

constexpr Vec3 between(Vec3 from, Vec3 to, double share) {
    return from + (to - from) * share;
}

/// `a` without its part along `normal`, which has unit length.
constexpr Vec3 flatten(Vec3 a, Vec3 normal) {
    return a - normal * dot(a, normal);
}

struct Box {
    Vec3 low{kInfinity, kInfinity, kInfinity};
    Vec3 high{-kInfinity, -kInfinity, -kInfinity};

    bool empty() const { return low.x > high.x; }

    void add(Vec3 point) {
        low = {std::min(low.x, point.x), std::min(low.y, point.y), std::min(low.z, point.z)};
        high = {std::max(high.x, point.x), std::max(high.y, point.y), std::max(high.z, point.z)};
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

/// Three unit vectors at right angles: to the right of a camera's picture, up it, and into it.
struct Axes {
    Vec3 right;
    Vec3 up;
    Vec3 ahead;

    static Axes facing(Vec3 direction, Vec3 across) {
        const Vec3 ahead = unit(direction);
        Vec3 right = flatten(unit(across), ahead);
        constexpr double kParallel = 1e-6;
        if (length(right) < kParallel) right = flatten({0, 0, 1}, ahead);
        if (length(right) < kParallel) right = flatten({1, 0, 0}, ahead);
        const Vec3 up = unit(cross(right, ahead));
        return {cross(ahead, up), up, ahead};
    }

    Vec3 toLocal(Vec3 a) const { return {dot(a, right), dot(a, up), dot(a, ahead)}; }
    Vec3 toWorld(Vec3 a) const { return right * a.x + up * a.y + ahead * a.z; }
};

}  // namespace scree::occlusion
