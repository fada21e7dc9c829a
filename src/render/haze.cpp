#include "render/haze.hpp"

#include <algorithm>

#include "base/rect.hpp"

namespace scree {
namespace {

/// Each pass reaches one cell. One more upright than across draws flames out into tongues.
constexpr int kPassesAcross = Haze::kReach - 1;
constexpr int kPassesUpright = Haze::kReach;
/// A pass sums three cells without dividing, and a byte times this still fits 16 bits.
constexpr int kGain = 3 * 3 * 3 * 3 * 3;
static_assert(kPassesAcross + kPassesUpright == 5);

/// How many times denser a thin gas looks than it is. A full one keeps its own opacity.
constexpr int kThickening = 6;

}  // namespace

void Haze::reset(Rect rect) {
    // A rim of obstacles spares the blur a test for the edge.
    rect_ = {rect.x - 1, rect.y - 1, rect.width + 2, rect.height + 2};
    const auto size = static_cast<std::size_t>(area(rect_));
    open_.assign(size, 0);
    scratch_.assign(size, 0);
    for (Plane& plane : planes_) plane.assign(size, 0);
}

void Haze::open(Point cell, Pixel source) {
    const std::size_t index = indexIn(rect_, cell);
    open_[index] = 1;
    const Color color = source.color;
    if (color.a == 0) return;
    const auto weighted = [&](int value) {
        return static_cast<std::uint16_t>((value * color.a + 127) / 255);
    };
    planes_[Cover][index] = 1;
    planes_[Opacity][index] = color.a;
    planes_[Red][index] = weighted(color.r);
    planes_[Green][index] = weighted(color.g);
    planes_[Blue][index] = weighted(color.b);
    planes_[Glow][index] = weighted(source.glow);
}

void Haze::spread() {
    const auto width = static_cast<std::size_t>(rect_.width);
    for (Plane& plane : planes_) {
        for (int pass = 0; pass < kPassesAcross + kPassesUpright; ++pass) {
            blur(plane, pass % 2 == 0 ? width : 1);
        }
    }
}

Pixel Haze::at(Point cell) const {
    const std::size_t index = indexIn(rect_, cell);
    const int opacity = planes_[Opacity][index];
    if (opacity == 0) return {};
    const auto mean = [&](Channel channel) {
        return static_cast<std::uint8_t>(planes_[channel][index] * 255 / opacity);
    };
    const int alpha = opacity * kThickening / (kGain + (kThickening - 1) * planes_[Cover][index]);
    return {{mean(Red), mean(Green), mean(Blue), static_cast<std::uint8_t>(alpha)},
            static_cast<std::uint8_t>(mean(Glow) * alpha / 255)};
}

/// `step` is the distance to a neighbour in the plane. A cell keeps what an obstacle would get.
void Haze::blur(Plane& plane, std::size_t step) {
    const auto width = static_cast<std::size_t>(rect_.width);
    const std::size_t end = plane.size() - width;
    for (std::size_t i = width; i < end; ++i) {
        const int kept = 3 - open_[i - step] - open_[i + step];
        const int sum = plane[i - step] + plane[i] * kept + plane[i + step];
        scratch_[i] = static_cast<std::uint16_t>(sum * open_[i]);
    }
    plane.swap(scratch_);
}

}  // namespace scree
