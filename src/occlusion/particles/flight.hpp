#pragma once

#include "occlusion/particles/pool.hpp"

namespace scree::occlusion {

/// Free flight for some time, under a steady push and linear drag. The vector kernel does these
/// same operations on floats in this order, so both give the same bits.
struct Flight {
    /// `push` is the acceleration of a particle that stands still.
    Flight(Vec3 push, double drag, double seconds) {
        // The exact solution, with a cubic for eˣ: the C library's last bits differ from CPU to
        // CPU.
        const double x = drag * seconds;
        const double decay = 1 / (1 + x * (1 + x * (0.5 + x / 6)));
        const double coasting = seconds * decay * (1 + x * (0.5 + x / 6));
        kept = roundToFloat(decay);
        reach = roundToFloat(coasting);
        gain = narrow(push * coasting);
        drop = narrow(push * (seconds * seconds * decay * (0.5 + x * (1 + x / 2) / 3)));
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
    float reach;  ///< The distance gone for each m/s of it.
    Floats gain;  ///< What the push adds to the velocity,
    Floats drop;  ///< and to the position.
};

inline Vec3 pushOf(const EmitterDef& def) {
    return def.gravity + def.wind * def.drag;
}

}  // namespace scree::occlusion
