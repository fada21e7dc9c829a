// The caller's buffers.
#pragma once

#include <span>

#include "base/assert.hpp"
#include "render/looks.hpp"

namespace scree {

struct Canvas {
    std::size_t index(Point cell) const {
        SCREE_ASSERT(cell.x >= rect.x && cell.x < rect.x + rect.width);
        return static_cast<std::size_t>(cell.y - rect.y) * stride + (cell.x - rect.x);
    }

    Rect rect;
    std::size_t stride = 0;
    std::span<Color> colors;
    std::span<std::uint8_t> glow;  ///< May be empty.
};

}  // namespace scree
