// Vectors and frames in three dimensions.
#pragma once

#include <algorithm>
#include <cmath>

#include <scree/occlusion.hpp>

#include "base/assert.hpp"
#include "base/compiler.hpp"
#include "base/vec3.hpp"

namespace scree::occlusion {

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
