// For games that draw a world, or parts of it (docs/game-loop.md).
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include <scree/types.hpp>

namespace scree {

struct RenderOptions {
    /// Unless empty, receives how much light each pixel gives off, 0 to 255, for a bloom pass.
    std::span<std::uint8_t> glow;
    /// Pixels from the start of one row to the next, in every buffer. 0 means the rectangle's
    /// width. What lies between rows is left as it is.
    std::size_t stride = 0;
    bool bodies = true;     ///< False leaves their cells clear, for a game that draws them itself.
    bool particles = true;  ///< False leaves out the cells in flight.
    /// Unless empty, receives how much light each cell stops, 0 to 255, for a game's own lights.
    /// Bodies always show in it, and cells in flight never do.
    std::span<std::uint8_t> opacity;
};

struct ParticleState {
    Vec2 position;
    Vec2 velocity;  ///< cells/s
    MaterialId material = kEmpty;
    Color color;
    std::uint8_t glow = 0;
};

/// A body's pixels without its rotation. The picture's point p lies in the world at position +
/// rotate(p - `centre`, angle). It is lit from the picture's top, whatever the angle.
struct BodyPicture {
    int width = 0;
    int height = 0;
    Vec2 centre;
    std::vector<Color> pixels;  ///< Row by row.
    std::vector<std::uint8_t> glow;
    Vec2 origin;  ///< The point of the picture that lies at BodyState::origin.
};

}  // namespace scree
