// Plane geometry in cells. With y down, a positive cross product or angle is clockwise on screen.
#pragma once

#include <algorithm>
#include <cmath>
#include <numbers>

#include <scree/types.hpp>

namespace scree {

inline constexpr double kTickSeconds = 1.0 / kTicksPerSecond;

constexpr Vec2 operator+(Vec2 a, Vec2 b) {
    return {a.x + b.x, a.y + b.y};
}

constexpr Vec2 operator-(Vec2 a, Vec2 b) {
    return {a.x - b.x, a.y - b.y};
}

constexpr Vec2 operator*(Vec2 a, double factor) {
    return {a.x * factor, a.y * factor};
}

constexpr Vec2& operator+=(Vec2& a, Vec2 b) {
    return a = a + b;
}

constexpr double dot(Vec2 a, Vec2 b) {
    return a.x * b.x + a.y * b.y;
}

constexpr double cross(Vec2 a, Vec2 b) {
    return a.x * b.y - a.y * b.x;
}

/// A quarter turn clockwise: the velocity of `arm` under a spin of 1.
constexpr Vec2 tangent(Vec2 arm) {
    return {-arm.y, arm.x};
}

inline double length(Vec2 a) {
    return std::sqrt(dot(a, a));
}

/// Zero stays zero.
inline Vec2 unit(Vec2 a) {
    const double size = length(a);
    return size > 0 ? a * (1 / size) : a;
}

inline Vec2 atMost(Vec2 a, double most) {
    const double size = length(a);
    return size > most ? a * (most / size) : a;
}

/// The cosine and the sine of some quarter turns plus `rest`, which is at most an eighth of a turn,
/// by their Taylor series up to `kPower`. The C library's last bits differ from system to system.
template <int kPower>
constexpr Vec2 directionNear(unsigned quarters, double rest) {
    const double square = rest * rest;
    Vec2 sum{1, 1};
    for (int power = kPower; power > 0; power -= 2) {
        sum = {1 - sum.x * square * (1.0 / (power * (power - 1))),
               1 - sum.y * square * (1.0 / (power * (power + 1)))};
    }
    const Vec2 near{sum.x, sum.y * rest};
    const Vec2 turned = (quarters & 1) != 0 ? tangent(near) : near;
    return (quarters & 2) != 0 ? turned * -1 : turned;
}

/// The cosine and the sine.
inline Vec2 direction(double angle) {
    int quarters = 0;
    const double rest = std::remquo(angle, std::numbers::pi / 2, &quarters);
    return directionNear<16>(static_cast<unsigned>(quarters), rest);
}

/// `axis` is the direction() of the angle.
constexpr Vec2 rotate(Vec2 a, Vec2 axis) {
    return {a.x * axis.x - a.y * axis.y, a.x * axis.y + a.y * axis.x};
}

constexpr Vec2 unrotate(Vec2 a, Vec2 axis) {
    return rotate(a, {axis.x, -axis.y});
}

constexpr Vec2 cornerOf(Point cell) {
    return {static_cast<double>(cell.x), static_cast<double>(cell.y)};
}

constexpr Vec2 centreOf(Point cell) {
    return {cell.x + 0.5, cell.y + 0.5};
}

constexpr Vec2 middleOf(Rect cells) {
    return {cells.x + cells.width / 2.0, cells.y + cells.height / 2.0};
}

/// Where a body's own coordinates lie in the world.
struct Frame {
    Vec2 origin;
    Vec2 axis{1, 0};

    Vec2 toWorld(Vec2 local) const { return origin + rotate(local, axis); }
    Vec2 toLocal(Vec2 world) const { return unrotate(world - origin, axis); }
    /// The same frame, with `local` as its origin.
    Frame from(Vec2 local) const { return {toWorld(local), axis}; }

    /// The cells under a box that reaches from the origin to `size`.
    Rect cover(Vec2 size) const {
        const Vec2 across = rotate({size.x, 0}, axis);
        const Vec2 down = rotate({0, size.y}, axis);
        const Point low = cellUnder({origin.x + std::min(across.x, 0.0) + std::min(down.x, 0.0),
                                     origin.y + std::min(across.y, 0.0) + std::min(down.y, 0.0)});
        const Point high = cellUnder({origin.x + std::max(across.x, 0.0) + std::max(down.x, 0.0),
                                      origin.y + std::max(across.y, 0.0) + std::max(down.y, 0.0)});
        return {low.x, low.y, high.x - low.x + 1, high.y - low.y + 1};
    }

    /// How far any point of that box lies from its place in `other`.
    double distanceTo(const Frame& other, Vec2 size) const {
        double most = 0;
        for (const Vec2 corner : {Vec2{}, Vec2{size.x, 0}, Vec2{0, size.y}, size}) {
            const Vec2 gap = toWorld(corner) - other.toWorld(corner);
            most = std::max(most, dot(gap, gap));
        }
        return std::sqrt(most);
    }
};

}  // namespace scree
