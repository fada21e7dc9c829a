#pragma once

#include "occlusion/particles/pool.hpp"

namespace scree::occlusion {

/// Free flight for some time, under a constant acceleration and linear drag. The vector kernel does
/// these same operations on floats in this order, so both give the same bits.
struct Flight {
    /// `acceleration` is that of a particle at rest.
    Flight(Vec3 acceleration, double drag, double seconds) {
        // The exact solution, but with a cubic for eˣ, as std::exp differs from system to system.
        const double x = drag * seconds;
        const double decay = 1 / (1 + x * (1 + x * (0.5 + x / 6)));
        const double coasting = seconds * decay * (1 + x * (0.5 + x / 6));
        kept = roundToFloat(decay);
        reach = roundToFloat(coasting);
        gain = narrow(acceleration * coasting);
        drop = narrow(acceleration * (seconds * seconds * decay * (0.5 + x * (1 + x / 2) / 3)));
    }

    Floats position(const Floats& from, const Floats& velocity) const {
        const auto along = [&](int axis) {
            return from[axis] + (velocity[axis] * reach + drop[axis]);
        };
        return {along(0), along(1), along(2)};
    }

    Floats velocity(const Floats& from) const {
        const auto along = [&](int axis) { return from[axis] * kept + gain[axis]; };
        return {along(0), along(1), along(2)};
    }

    float kept;   ///< The share of the velocity that is left.
    float reach;  ///< The distance travelled for each m/s of the starting velocity.
    Floats gain;  ///< What the acceleration adds to the velocity.
    Floats drop;  ///< What it adds to the position.
};

inline Vec3 accelerationOf(const EmitterDef& def) {
    return def.gravity + def.wind * def.drag;
}

}  // namespace scree::occlusion
