// Pixels in memory, and the few operations that the rest of the imaging library shares.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include <scree/types.hpp>

namespace scree::imaging {

/// A rectangle of values, row by row.
template <class T>
struct Plane {
    int width = 0;
    int height = 0;
    std::vector<T> pixels;

    Plane() = default;
    Plane(int columns, int rows, T fill = {})
        : width(columns), height(rows), pixels(static_cast<std::size_t>(columns) * rows, fill) {}

    T& at(int x, int y) { return pixels[static_cast<std::size_t>(y) * width + x]; }
    const T& at(int x, int y) const { return pixels[static_cast<std::size_t>(y) * width + x]; }
};

using Image = Plane<Color>;

/// An opaque image whose pixels are each shown as a square of side `scale`. Enlarging is left to
/// the writers, so that the costly work is done once for each cell.
struct Picture {
    Image image;
    int scale = 1;

    int width() const { return image.width * scale; }
    int height() const { return image.height * scale; }
};

/// Turns each pixel into a square of side `scale`.
template <class T>
Plane<T> enlarge(const Plane<T>& plane, int scale) {
    Plane<T> large(plane.width * scale, plane.height * scale);
    T* out = large.pixels.data();
    for (int y = 0; y < large.height; ++y) {
        const T* row = &plane.at(0, y / scale);
        for (int x = 0; x < plane.width; ++x) {
            for (int copy = 0; copy < scale; ++copy) *out++ = row[x];
        }
    }
    return large;
}

/// The opaque colour that lies `share` / 255 of the way from `from` to `to`. Both ends are exact.
inline Color mix(Color from, Color to, int share) {
    const auto channel = [share](int a, int b) {
        return static_cast<std::uint8_t>((a * (255 - share) + b * share + 127) / 255);
    };
    return {channel(from.r, to.r), channel(from.g, to.g), channel(from.b, to.b), 255};
}

/// Lays `color`, by its alpha, over the part of `rect` that is inside the image.
void paint(Image& image, Rect rect, Color color);

/// Sets the pixels along a line, one pixel thin, as far as it is inside the image.
void drawLine(Image& image, Vec2 from, Vec2 to, Color color);

/// The night sky, `depth` / 255 of the way from the zenith to the horizon.
Color skyAt(int depth);

/// Makes the image opaque by laying it over a night sky.
void addBackdrop(Image& image);

}  // namespace scree::imaging
