#include "streaming/cave/noise.hpp"

#include <algorithm>
#include <bit>
#include <vector>

namespace scree::cave {
namespace {

/// Gradient noise whose lattice coordinates are masked by `wrap`.
int wrappedNoise(std::uint64_t seed, Topic topic, int x, int y, int scale, int wrap) {
    const int within = (1 << scale) - 1;
    const int across = ((x & within) * kOne) >> scale;
    const int down = ((y & within) * kOne) >> scale;
    const auto corner = [&](int right, int below) {
        const std::uint64_t bits =
            hash(seed, topic, ((x >> scale) + right) & wrap, ((y >> scale) + below) & wrap);
        const auto part = [bits](int shift) {
            return static_cast<int>((bits >> shift) & 255) - 128;
        };
        // Without a height of its own, each lattice point would be 0 and the lattice would show.
        return ((part(0) * (across - right * kOne) + part(8) * (down - below * kOne)) >> 7) +
               part(16) * 3;
    };
    const int share = ease(across);
    const int value = blend(blend(corner(0, 0), corner(1, 0), share),
                            blend(corner(0, 1), corner(1, 1), share), ease(down));
    return std::clamp(value, -kOne, kOne);
}

std::vector<std::uint8_t> makeGrit() {
    std::vector<std::uint8_t> tile;
    for (int x = 0; x < kGritSide; ++x) {
        for (int y = 0; y < kGritSide; ++y) {
            const auto octave = [&](int scale) {
                return wrappedNoise(scale, Topic::Grit, x, y, scale, (kGritSide >> scale) - 1);
            };
            const int value = (3 * octave(4) + 2 * octave(3) + octave(2)) / 24;
            tile.push_back(static_cast<std::uint8_t>(128 + std::clamp(value, -127, 127)));
        }
        // Twice over, so that reading down a column need not wrap.
        tile.resize(tile.size() + kGritSide);
        std::copy_n(tile.end() - 2 * kGritSide, kGritSide, tile.end() - kGritSide);
    }
    return tile;
}

}  // namespace

int hypotenuse(int a, int b) {
    const auto square = static_cast<std::uint32_t>(a * a + b * b);
    if (square == 0) return 0;
    // Newton's method, from above.
    std::uint32_t root = 1U << ((std::bit_width(square) + 1) / 2);
    while (root > square / root) root = (root + square / root) / 2;
    return static_cast<int>(root);
}

int noise(std::uint64_t seed, Topic topic, int x, int y, int scale) {
    return wrappedNoise(seed, topic, x, y, scale, -1);
}

Grit::Grit(int x, int top) {
    static const std::vector<std::uint8_t> kTile = makeGrit();
    column_ = &kTile[(x & (kGritSide - 1)) * 2 * kGritSide + (top & (kGritSide - 1))];
}

}  // namespace scree::cave
