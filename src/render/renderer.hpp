// Cells as pixels. Nothing here affects the simulation.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "grid/grid.hpp"

namespace scree {

class Renderer {
public:
    explicit Renderer(const MaterialTable& materials);

    /// `out` holds the rectangle; so does `glow`, unless it is empty.
    void render(const Grid& grid, Rect rect, std::span<Color> out,
                std::span<std::uint8_t> glow) const;

private:
    struct Look {
        std::array<Color, kShadeCount> shades{};
        std::uint8_t glow = 0;
    };
    struct Pixel {
        Color color;
        std::uint8_t glow;
    };

    Pixel shade(Cell cell, Cell above, Point position) const;
    Pixel heated(Pixel pixel, Cell cell, Heat heat) const;

    const MaterialTable& materials_;
    std::vector<Look> looks_;
};

}  // namespace scree
