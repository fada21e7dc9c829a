#include "render/haze.hpp"

#include <algorithm>
#include <cmath>

#include "base/rect.hpp"

namespace scree {

// A rim of obstacles spares the blur a test for the edge.
Haze::Haze(Rect rect)
    : rect_(grow(rect, 1)), open_(static_cast<std::size_t>(area(rect_))), scratch_(open_) {
    planes_.fill(open_);
}

void Haze::open(Point cell, Pixel source) {
    const std::size_t index = indexIn(rect_, cell);
    open_[index] = 1;
    const auto weights = weigh(source);
    for (int channel = 0; channel < ChannelCount; ++channel) {
        planes_[channel][index] = weights[channel];
    }
}

void Haze::spread() {
    for (Plane& plane : planes_) {
        for (int pass = 0; pass < kReachAcross; ++pass) blur(plane, 1);
        for (int pass = 0; pass < kReach; ++pass) blur(plane, rect_.width);
    }
}

Pixel Haze::at(Point cell) const {
    const auto sum = [&](Channel channel) -> float {
        return planes_[channel][indexIn(rect_, cell)];
    };
    const auto byte = [&](Channel channel, float factor) {
        return static_cast<std::uint8_t>(std::lrint(sum(channel) * factor));
    };
    const float toMean = 255 / std::max(sum(Opacity), 1.0F);
    const float toAlpha = kThickening / (kGain + (kThickening - 1) * sum(Cover));
    return {{byte(Red, toMean), byte(Green, toMean), byte(Blue, toMean), byte(Opacity, toAlpha)},
            byte(Glow, toAlpha)};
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
