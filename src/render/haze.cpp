#include "render/haze.hpp"

#include <algorithm>
#include <cmath>

#include "base/assert.hpp"
#include "base/rect.hpp"

namespace scree {

// A rim of obstacles spares the blur a test for the edge.
Haze::Haze(Rect rect)
    : rect_(grow(rect, 1)), open_(static_cast<std::size_t>(area(rect_))), scratch_(open_) {
    planes_.fill(open_);
}

void Haze::open(Point cell, Pixel source) {
    SCREE_ASSERT(contains(grow(rect_, -1), cell));
    const std::size_t index = indexIn(rect_, cell);
    open_[index] = 1;
    const auto weights = weigh(source);
    for (int channel = 0; channel < ChannelCount; ++channel)
        planes_[channel][index] = weights[channel];
}

void Haze::spread() {
    for (Plane& plane : planes_) {
        for (int pass = 0; pass < kReachAcross; ++pass) blur(plane, 1);
        for (int pass = 0; pass < kReach; ++pass) blur(plane, rect_.width);
    }
}

Pixel Haze::at(Point cell) const {
    const auto sum = [&](Channel channel) -> int { return planes_[channel][indexIn(rect_, cell)]; };
    const float opacity = static_cast<float>(std::max(sum(Opacity), kFaintest)) * kOpacityScale;
    const auto crowding = static_cast<float>(kGain + (kThickening - 1) * sum(Cover));
    const float both = (kThickening << 16) / (opacity * crowding);
    // In 1/65536, and rounded up, so that a product which should be whole does not fall short.
    const std::int64_t toMean = std::lrint(both * crowding + 0.5F);
    const std::int64_t toAlpha = std::lrint(both * opacity + 0.5F);
    const auto byte = [&](Channel channel, std::int64_t factor) {
        return static_cast<std::uint8_t>(sum(channel) * factor >> 16);
    };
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
