// The caller's buffers.
#pragma once

#include <algorithm>
#include <span>

#include "base/prefetch.hpp"
#include "render/looks.hpp"

namespace scree {

struct Canvas {
    std::size_t index(Point cell) const {
        return static_cast<std::size_t>(cell.y - rect.y) * stride + (cell.x - rect.x);
    }

    void put(Point cell, Pixel pixel) const {
        colors[index(cell)] = pixel.color;
        if (!glow.empty()) glow[index(cell)] = pixel.glow;
    }

    Rect rect;
    std::size_t stride = 0;
    std::span<Color> colors;
    std::span<std::uint8_t> glow;  ///< May be empty.
};

inline constexpr int kColorsPerLine = 64 / sizeof(Color);

/// Fetches a canvas a band of tiles ahead of the drawing. It goes in the order of memory, which is
/// much quicker to fetch in than that of tiles.
class CanvasScout {
public:
    CanvasScout(const Canvas& canvas, Rect shown)
        : canvas_(canvas), shown_(shown), next_{shown.x, shown.y + kChunkSide} {}

    /// Call it for each row of a tile that is drawn.
    [[gnu::always_inline]] void advance() {
        if (next_.y >= shown_.y + shown_.height) return;
        const int right = shown_.x + shown_.width;
        const int count = std::min((next_.x | kChunkLast) + 1, right) - next_.x;
        const std::size_t first = canvas_.index(next_);
        for (int x = 0; x < count; x += kColorsPerLine) fetchAhead(&canvas_.colors[first + x]);
        if (!canvas_.glow.empty()) fetchAhead(&canvas_.glow[first]);
        next_.x += count;
        if (next_.x == right) next_ = {shown_.x, next_.y + 1};
    }

private:
    Canvas canvas_;
    Rect shown_;
    Point next_;
};

}  // namespace scree
