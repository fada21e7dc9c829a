// Geometry in metres, with y up. Results are the same on every CPU.
#pragma once

#include <cmath>

#include <scree/occlusion.hpp>

#include "base/vec2.hpp"
#include "base/vec3.hpp"

namespace scree::scene3d {

using Bounds = occlusion::Box;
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

}  // namespace scree::scene3d
