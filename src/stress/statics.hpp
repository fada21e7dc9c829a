// Rigid blocks that are joined by springs: Kawai's rigid-body-spring model. The equations are
// solved by block Gaussian elimination, in the order of least degree.
#pragma once

#include <array>
#include <span>

#include "base/recycled.hpp"
#include "base/vec2.hpp"

namespace scree {

/// A force, and its moment about some point. Or a block's shift and turn.
struct Wrench {
    Vec2 force;
    double moment = 0;

    /// A force that acts `arm` from that point.
    static Wrench at(Vec2 arm, Vec2 force) { return {force, cross(arm, force)}; }
    Wrench operator+(const Wrench& other) const {
        return {force + other.force, moment + other.moment};
    }
    Wrench operator*(double factor) const { return {force * factor, moment * factor}; }
};

/// Two cases are solved together, since they are judged apart.
struct Loading {
    Wrench own;    ///< From the terrain's own weight.
    Wrench borne;  ///< From liquid, powder and bodies.

    Loading operator+(const Loading& other) const { return {own + other.own, borne + other.borne}; }
    Loading operator*(double factor) const { return {own * factor, borne * factor}; }
};

inline constexpr int kGroundBlock = -1;

/// It has a stiffness of 1 along both axes.
struct BlockSpring {
    std::array<int, 2> blocks;  ///< One may be kGroundBlock.
    std::array<Vec2, 2> arms;   ///< From each block's centre.
    double turning;             ///< Its stiffness against turning.

    /// What it does to its first block, about the spring, after the blocks have moved.
    Loading pull(std::span<const Loading> shifts) const;
};

/// Turns each block's load, about its centre, into its shift. Every block that has a spring must be
/// joined to the ground.
void solveStatics(std::span<const BlockSpring> springs, std::span<Loading> loads);

}  // namespace scree
