#pragma once

#include <cmath>
#include <numbers>

#include "base/assert.hpp"
#include "rigid/box2d/box2d.hpp"
#include "rigid/records.hpp"

namespace scree {

/// Box2D's tolerances suit things of 0.1 to 10 m, and it moves a body at most 2 m a step.
inline constexpr double kMetresPerCell = 1.0 / 8;

/// A Box2D body's user data is its index among the bodies, or this for all that is static.
inline constexpr std::size_t kTerrain = ~std::size_t{0};

inline float toMetres(double cells) {
    return static_cast<float>(cells * kMetresPerCell);
}

inline b2Vec2 toMetres(Vec2 cells) {
    return {toMetres(cells.x), toMetres(cells.y)};
}

inline Vec2 toCells(b2Vec2 metres) {
    return Vec2{metres.x, metres.y} * (1 / kMetresPerCell);
}

/// Box2D gets only this part of an angle, so that a float keeps its precision.
inline double withinATurn(double angle) {
    return std::abs(angle) <= std::numbers::pi ? angle
                                               : std::remainder(angle, 2 * std::numbers::pi);
}

/// Whether an impulse is fit to start the next tick from. NaN is not.
inline bool isSound(float impulse) {
    return std::abs(impulse) < kMaxForce;
}

}  // namespace scree
