// Arithmetic on the 3D library's vectors. It is not public, so that it cannot clash with a game's.
#pragma once

#include <cmath>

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

}  // namespace scree::occlusion
