// Cells as pixels. Nothing here affects the simulation.
#pragma once

#include <array>
#include <functional>
#include <span>
#include <vector>

#include "grid/grid.hpp"
#include "particles/flight.hpp"
#include "render/haze.hpp"

namespace scree {

/// How a cell that shows a body looks, so that the body's texture turns with it.
struct Veneer {
    Point drawnAt;
    Color art = kNoArt;
};
using VeneerBlock = std::array<std::array<Veneer, kChunkSide>, kChunkSide>;
/// Fills in the stamped cells of a rectangle that lies in one chunk.
using FindVeneers = std::function<void(Rect tile, VeneerBlock& veneers)>;

class Renderer {
public:
    Renderer(const MaterialTable& materials, FindVeneers findVeneers);

    /// `out` holds the rectangle; so does `glow`, unless it is empty. A pixel is the same in
    /// whichever rectangle it is drawn.
    void render(const Grid& grid, std::span<const Particle> particles, Rect rect,
                std::span<Color> out, std::span<std::uint8_t> glow) const;

private:
    struct Look {
        std::array<Color, kShadeCount> shades{};
        std::uint8_t glow = 0;
    };
    struct Canvas;

    // A tile is a rectangle of the world that lies in one chunk.
    void drawCells(const Grid& grid, Rect tile, const Canvas& canvas) const;
    void drawHaze(const Grid& grid, Rect tile, Haze& haze, const Canvas& canvas) const;
    void drawParticles(const Grid& grid, std::span<const Particle> particles,
                       const Canvas& canvas) const;

    /// `depth` counts the cells between this one and the air above it.
    Pixel shade(Cell cell, int depth, Point position) const;
    Pixel heated(Pixel pixel, Cell cell, Heat heat) const;

    const MaterialTable& materials_;
    FindVeneers findVeneers_;
    std::vector<Look> looks_;
};

}  // namespace scree
