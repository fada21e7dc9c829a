// Hashes and gradient (Perlin) noise in integers, so that every compiler makes the same cave.
#pragma once

#include <cstdint>

#include "base/assert.hpp"

namespace scree::cave {

/// 1 in the fixed point of shares and of noise.
inline constexpr int kOne = 1024;

/// Gives each use of the seed numbers of its own.
enum class Topic : std::uint8_t {
    Column,
    Place,
    Chamber,
    Links,
    Bends,
    Lobes,
    Bumps,
    Warmth,
    Damp,
    Folds,
    Layers,
    Seams,
    Ore,
    Stalactites,
    Stalagmites,
    Growth,
    Grit,
};

constexpr std::uint64_t mix(std::uint64_t bits) {
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
    return bits ^ (bits >> 31);
}

constexpr std::uint64_t hash(std::uint64_t seed, Topic topic, int x, int y) {
    return mix(seed + static_cast<std::uint64_t>(topic) * 0xd1b54a32d192ed03 +
               static_cast<std::uint64_t>(x) * 0x9e3779b97f4a7c15 +
               static_cast<std::uint64_t>(y) * 0xc2b2ae3d27d4eb4f);
}

/// The random numbers of one lattice point. Draw one per statement: compilers order operands
/// differently.
class Draws {
public:
    Draws(std::uint64_t seed, Topic topic, int x, int y) : state_(hash(seed, topic, x, y)) {}

    /// Both ends are included.
    int between(int low, int high) {
        state_ = state_ * 0x5851f42d4c957f2d + 1;
        const auto count = static_cast<std::uint64_t>(high - low) + 1;
        return low + static_cast<int>(((state_ >> 32) * count) >> 32);
    }
    bool percent(int chance) { return between(0, 99) < chance; }

private:
    std::uint64_t state_;
};

/// Divides and rounds down, also below 0.
constexpr int floorDiv(int value, int divisor) {
    SCREE_ASSERT(divisor > 0);
    return (value / divisor) - (value % divisor < 0 ? 1 : 0);
}

constexpr int blend(int from, int to, int share) {
    return from + (((to - from) * share) >> 10);
}

/// Smoothstep, from 0 to kOne.
constexpr int ease(int share) {
    return (share * share / 4 * (3 * kOne - 2 * share)) >> 18;
}

/// The length of (a, b), rounded down. Each must be within ±32,767.
int hypotenuse(int a, int b);

/// Smooth, with hills about 2^`scale` cells wide. Within ±kOne, and mostly within half of that.
int noise(std::uint64_t seed, Topic topic, int x, int y, int scale);

inline constexpr int kGritSide = 256;

/// A column of a tile of fine noise, within ±127: a look-up is cheap enough for every cell.
class Grit {
public:
    Grit(int x, int top);
    /// `row` counts down from the top, and must be less than kGritSide.
    int at(int row) const { return column_[row] - 128; }

private:
    const std::uint8_t* column_;
};

}  // namespace scree::cave
