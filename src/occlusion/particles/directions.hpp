// Random directions. They use square roots and no sines, so that they are the same on every CPU.
#pragma once

#include "base/dice.hpp"
#include "occlusion/space.hpp"

namespace scree::occlusion {

/// Returns a uniform point of the unit disc, other than its centre, by rejection sampling.
inline Vec3 randomInDisc(Rolls& rolls) {
    while (true) {
        const double x = rolls.between(-1, 1);
        const Vec3 point{x, rolls.between(-1, 1), 0};
        if (dot(point, point) < 1 && dot(point, point) > 0) return point;
    }
}

/// Returns a uniform direction among those whose z is at least `leastZ`.
inline Vec3 randomInCone(double leastZ, Rolls& rolls) {
    if (leastZ >= 1) return {0, 0, 1};
    const double z = rolls.between(leastZ, 1);
    return unit(randomInDisc(rolls)) * std::sqrt(std::max(1 - z * z, 0.0)) + Vec3{0, 0, z};
}

/// Returns a cosine-weighted direction about `normal`, by Malley's method.
inline Vec3 randomFrom(Vec3 normal, Rolls& rolls) {
    Vec3 point = randomInDisc(rolls);
    point.z = std::sqrt(1 - dot(point, point));
    return Axes::facing(normal, {1, 0, 0}).toWorld(point);
}

}  // namespace scree::occlusion
