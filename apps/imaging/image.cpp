#include "imaging/image.hpp"

#include <algorithm>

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

void addBackdrop(Image& image) {
    constexpr Color kZenith{11, 14, 26};
    constexpr Color kHorizon{29, 36, 55};
    for (int y = 0; y < image.height; ++y) {
        const Color sky = mix(kZenith, kHorizon, y * 255 / image.height);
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
