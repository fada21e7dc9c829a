// Gas cells are scattered points. Spread over the air around them, they read as clouds and flames.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "grid/chunk.hpp"

namespace scree {

struct Pixel {
    Color color{0, 0, 0, 0};
    std::uint8_t glow = 0;
};

/// A blur over a rectangle that goes round obstacles, so no haze shows through a wall.
class Haze {
public:
    /// In cells. A pixel is right if the rectangle holds all cells within this reach of it.
    static constexpr int kReach = 3;

    /// Starts afresh, with every cell an obstacle.
    void reset(Rect rect);
    /// Makes a cell passable. It spreads `source`, which is transparent for clear air.
    void open(Point cell, Pixel source);
    void spread();
    Pixel at(Point cell) const;

private:
    /// Colour and glow are weighted by opacity, so that clear air does not darken them.
    enum Channel : std::uint8_t { Cover, Opacity, Red, Green, Blue, Glow, ChannelCount };
    using Plane = std::vector<std::uint16_t>;

    void blur(Plane& plane, std::size_t step);

    Rect rect_;
    Plane open_;
    std::array<Plane, ChannelCount> planes_;
    Plane scratch_;
};

}  // namespace scree
