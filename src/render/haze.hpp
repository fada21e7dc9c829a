// Gas cells are scattered points. Spread over the air around them, they read as clouds and flames.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "render/looks.hpp"

namespace scree {

/// A repeated box blur that goes round obstacles, so that no haze shows through a wall.
class Haze {
public:
    /// In cells. A pixel is right if the rectangle holds all cells within this reach of it.
    static constexpr int kReach = 3;
    /// Each pass reaches one cell. One more upright than across draws flames out into tongues.
    static constexpr int kReachAcross = kReach - 1;
    /// A pass sums three cells without dividing, and a byte times this still fits 16 bits.
    static constexpr int kGain = 3 * 3 * 3 * 3 * 3;
    /// How many times denser a thin gas looks than it is. A full one keeps its own opacity.
    static constexpr int kThickening = 6;
    /// Below this sum of opacities (an alpha of at most 6) the colour fades too, so that its factor
    /// fits 16 bits.
    static constexpr int kFaintest = 256;
    /// Opacity is scaled by this, so that one division gives the factors for both colour and alpha.
    static constexpr float kOpacityScale = kThickening / 255.0F;

    /// Colour and glow are weighted by opacity, so that clear air does not darken them.
    enum Channel : std::uint8_t { Cover, Opacity, Red, Green, Blue, Glow, ChannelCount };
    /// What a cell puts into each channel.
    static std::array<std::uint8_t, ChannelCount> weigh(Pixel source) {
        const auto [r, g, b, a] = source.color;
        return {std::min<std::uint8_t>(a, 1), a, scaled(r, a), scaled(g, a), scaled(b, a),
                scaled(source.glow, a)};
    }

    /// Every cell is an obstacle at first.
    explicit Haze(Rect rect);
    /// Makes a cell passable. It spreads `source`, which is transparent for clear air.
    void open(Point cell, Pixel source);
    void spread();
    Pixel at(Point cell) const;

private:
    using Plane = std::vector<std::uint16_t>;

    void blur(Plane& plane, std::size_t step);

    Rect rect_;
    Plane open_;
    std::array<Plane, ChannelCount> planes_;
    Plane scratch_;
};

}  // namespace scree
