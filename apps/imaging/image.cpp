#include "imaging/image.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace scree::imaging {

void paint(Image& image, Rect rect, Color color) {
    const int right = std::min(rect.x + rect.width, image.width);
    const int bottom = std::min(rect.y + rect.height, image.height);
    for (int y = std::max(rect.y, 0); y < bottom; ++y) {
        for (int x = std::max(rect.x, 0); x < right; ++x) {
            image.at(x, y) = mix(image.at(x, y), color, color.a);
        }
    }
}

void drawLine(Image& image, Vec2 from, Vec2 to, Color color) {
    // One pixel for each step along the longer axis, which is made x.
    const bool steep = std::abs(to.y - from.y) > std::abs(to.x - from.x);
    if (steep) {
        std::swap(from.x, from.y);
        std::swap(to.x, to.y);
    }
    if (from.x > to.x) std::swap(from, to);
    const double columns = steep ? image.height : image.width;
    const double rows = steep ? image.width : image.height;
    const double slope = to.x > from.x ? (to.y - from.y) / (to.x - from.x) : 0;
    const auto first = static_cast<int>(std::clamp(from.x, 0.0, columns));
    const auto end = static_cast<int>(std::clamp(to.x + 1, 0.0, columns));
    for (int x = first; x < end; ++x) {
        const double y = from.y + (std::clamp(x + 0.5, from.x, to.x) - from.x) * slope;
        if (y < 0 || y >= rows) continue;
        (steep ? image.at(static_cast<int>(y), x) : image.at(x, static_cast<int>(y))) = color;
    }
}

Color skyAt(int depth) {
    constexpr Color kZenith{11, 14, 26};
    constexpr Color kHorizon{29, 36, 55};
    return mix(kZenith, kHorizon, depth);
}

void addBackdrop(Image& image) {
    for (int y = 0; y < image.height; ++y) {
        const Color sky = skyAt(y * 255 / image.height);
        for (int x = 0; x < image.width; ++x) {
            Color& pixel = image.at(x, y);
            if (pixel.a == 0) {
                pixel = sky;
            } else if (pixel.a != 255) {
                pixel = mix(sky, pixel, pixel.a);
            }
        }
    }
}

}  // namespace scree::imaging
