// Draws triangles into depth buffers, by scanline rasterisation.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>

#include "imaging/image.hpp"
#include "scene3d/view/lens.hpp"

namespace scree::scene3d {

/// A triangle where it now is in the world.
struct Face {
    std::array<Vec3, 3> corners;
    Color color;
    bool glows = false;
};

/// Raises each texel whose centre the triangle covers to the triangle's nearness there.
void drawNearness(imaging::Plane<float>& nearness, const std::array<Spot, 3>& corners);

/// The share of the four texels round a spot that are nearer than it, by their bilinear weights.
/// Nothing is hidden beside the plane.
inline double hiddenShare(const imaging::Plane<float>& nearness, Spot spot) {
    const double x = spot.x - 0.5;
    const double y = spot.y - 0.5;
    if (!(x >= 0 && y >= 0 && x < nearness.width - 1 && y < nearness.height - 1)) return 0;
    const int column = static_cast<int>(x);
    const int row = static_cast<int>(y);
    const auto near = static_cast<float>(spot.nearness);
    const float* upper = &nearness.at(column, row);
    const float* lower = upper + nearness.width;
    if (std::max(std::max(upper[0], upper[1]), std::max(lower[0], lower[1])) <= near) return 0;
    if (std::min(std::min(upper[0], upper[1]), std::min(lower[0], lower[1])) > near) return 1;
    const auto inRow = [&](const float* texels) {
        return (texels[0] > near ? column + 1 - x : 0) + (texels[1] > near ? x - column : 0);
    };
    return inRow(upper) * (row + 1 - y) + inRow(lower) * (y - row);
}

/// What a camera sees in a window of its picture, at four samples in each pixel. Each row of pixels
/// is four rows of samples.
struct SampleBuffer {
    static constexpr int kSamples = 4;
    /// Across the pixel, for each of its rows. A rotated grid smooths level and upright edges best.
    static constexpr std::array<double, kSamples> kOffsets{0.375, 0.875, 0.125, 0.625};
    static constexpr std::uint32_t kNoFace = 0xffffffff;

    Rect window;
    imaging::Plane<float> nearness;       ///< 0 for the sky.
    imaging::Plane<std::uint32_t> faces;  ///< Their numbers.

    /// Empties it, and keeps its memory.
    void reset(Rect newWindow);
    /// Keeps the depths, so that `faces` will tell only of what is drawn in front of them.
    void forgetFaces();
    /// Numbers the faces from `firstNumber`.
    void draw(std::span<const Face> drawn, std::uint32_t firstNumber, const Lens& lens);
};

}  // namespace scree::scene3d
