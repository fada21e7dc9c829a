// Draws triangles into depth buffers.
#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "imaging/image.hpp"
#include "stage/view/lens.hpp"

namespace scree::stage {

/// A triangle where it now is in the world.
struct Face {
    std::array<Vec3, 3> corners;
    Color color;
    bool glows = false;
};

/// Raises each texel whose centre the triangle covers to the triangle's nearness there.
void drawNearness(imaging::Plane<float>& nearness, const std::array<Spot, 3>& corners);

/// What a camera sees at four samples in each pixel. Each row of pixels is four rows of samples.
struct SampleBuffer {
    static constexpr int kSamples = 4;
    /// Across the pixel, for each of its rows. A rotated grid smooths level and upright edges best.
    static constexpr std::array<double, kSamples> kOffsets{0.375, 0.875, 0.125, 0.625};
    static constexpr std::uint32_t kNoFace = 0xffffffff;

    imaging::Plane<float> nearness;       ///< 0 for the sky.
    imaging::Plane<std::uint32_t> faces;  ///< Indices into what was last drawn.

    SampleBuffer(int width, int height)
        : nearness(width, height * kSamples), faces(width, height * kSamples) {}

    /// Draws over the depths that are there. Afterwards `faces` tells only of these faces.
    void draw(std::span<const Face> drawn, const Lens& lens);
};

}  // namespace scree::stage
