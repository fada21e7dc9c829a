#include "scene3d/view/depth_picture.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <string>

#include <fmt/format.h>

#include "imaging/font.hpp"
#include "imaging/legend.hpp"

namespace scree::scene3d {
namespace {

constexpr int kSmallestSide = 512;  ///< pixels
constexpr int kCaptionDots = 17;    ///< Its height.
constexpr Color kNothing{0, 0, 0};
constexpr Color kInk{226, 230, 240};

/// In percent of the way from the nearest surface to the farthest.
constexpr std::array<imaging::ColorStop, 5> kStops{{{0, {253, 246, 200}},
                                                    {25, {244, 176, 84}},
                                                    {50, {204, 92, 104}},
                                                    {75, {108, 64, 142}},
                                                    {100, {32, 42, 92}}}};
constexpr imaging::ColorScale kScale{.stops = kStops};

std::u32string labelOf(const char* word, float metres) {
    const std::string text = fmt::format("{} {:.4G} M", word, metres);
    return {text.begin(), text.end()};
}

void drawCaption(imaging::Image& image, int dot, float near, float far) {
    const int inset = 3 * dot;
    const int top = image.width + inset;
    if (near > far) {
        imaging::drawText(image, {inset, top}, U"THE MAP IS EMPTY", dot, kInk);
        return;
    }
    const int width = image.width - 2 * inset;
    for (int x = 0; x < width; ++x) {
        const Color color = kScale.colorOf(static_cast<float>(100.0 * x / width));
        imaging::paint(image, {inset + x, top, 1, 4 * dot}, color);
    }
    const std::u32string right = labelOf("FAR", far);
    const int baseline = top + 6 * dot;
    imaging::drawText(image, {inset, baseline}, labelOf("NEAR", near), dot, kInk);
    imaging::drawText(image, {inset + width - imaging::textWidth(right) * dot, baseline}, right,
                      dot, kInk);
}

struct DepthRange {
    float near = std::numeric_limits<float>::infinity();
    float far = -std::numeric_limits<float>::infinity();
};

DepthRange rangeOf(const occlusion::DepthBuffer& map) {
    DepthRange range;
    for (const float depth : map.depths) {
        if (std::isfinite(depth)) range = {std::min(range.near, depth), std::max(range.far, depth)};
    }
    return range;
}

}  // namespace

imaging::Image drawDepthThumbnail(const occlusion::DepthBuffer& map, int side) {
    const auto [near, far] = rangeOf(map);
    const auto texelOf = [&](int pixel) { return (2 * pixel + 1) * map.resolution / (2 * side); };
    imaging::Image image(side, side, kNothing);
    for (int y = 0; y < side; ++y) {
        for (int x = 0; x < side; ++x) {
            const float depth = map.depths[texelOf(y) * map.resolution + texelOf(x)];
            if (!std::isfinite(depth)) continue;
            image.at(x, y) = kScale.colorOf(far > near ? 100 * (depth - near) / (far - near) : 0);
        }
    }
    return image;
}

imaging::Image drawDepthMap(const occlusion::DepthBuffer& map) {
    const auto [near, far] = rangeOf(map);
    const int scale = (kSmallestSide + map.resolution - 1) / map.resolution;
    imaging::Image image = drawDepthThumbnail(map, map.resolution * scale);
    const int dot = image.width / 256;
    image.height += kCaptionDots * dot;
    image.pixels.resize(static_cast<std::size_t>(image.width) * image.height, kNothing);
    drawCaption(image, dot, near, far);
    return image;
}

}  // namespace scree::scene3d
