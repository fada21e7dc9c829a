#include "scene3d/view/raster.hpp"

#include <algorithm>
#include <utility>

namespace scree::scene3d {
namespace {

/// The first whole number from 0 to `count` that is not below `place`.
int firstFrom(double place, int count) {
    const double inside = std::clamp(place, 0.0, static_cast<double>(count));
    const int cut = static_cast<int>(inside);
    return cut < inside ? cut + 1 : cut;
}

/// Two triangles that share an edge get the same answer, so no crack opens between them.
Spot along(const Spot& upper, const Spot& lower, double y) {
    const double share = std::clamp((y - upper.y) / (lower.y - upper.y), 0.0, 1.0);
    return {upper.x + (lower.x - upper.x) * share, y,
            upper.nearness + (lower.nearness - upper.nearness) * share};
}

/// Samples that lie side by side in a plane.
struct Run {
    std::size_t first;
    int count;
    float start;  ///< The first one's nearness.
    float slope;

    float nearnessOf(int sample) const { return start + slope * static_cast<float>(sample); }
};

/// Calls `plot(run)` for each row of samples inside. A pixel has a row for each of `offsets`.
template <class Plot>
void scan(std::array<Spot, 3> corners, const imaging::Plane<float>& plane,
          std::span<const double> offsets, Plot plot) {
    auto& [top, middle, bottom] = corners;
    if (top.y > middle.y) std::swap(top, middle);
    if (middle.y > bottom.y) std::swap(middle, bottom);
    if (top.y > middle.y) std::swap(top, middle);
    if (top.y == bottom.y) return;
    const auto rowsInPixel = static_cast<double>(offsets.size());
    const int endRow = firstFrom(bottom.y * rowsInPixel - 0.5, plane.height);
    for (int row = firstFrom(top.y * rowsInPixel - 0.5, plane.height); row < endRow; ++row) {
        const double y = (row + 0.5) / rowsInPixel;
        const bool upperHalf = (y < middle.y && top.y < middle.y) || middle.y == bottom.y;
        Spot left = along(top, bottom, y);
        Spot right = upperHalf ? along(top, middle, y) : along(middle, bottom, y);
        if (left.x > right.x) std::swap(left, right);
        const double offset = offsets[row % offsets.size()];
        const int first = firstFrom(left.x - offset, plane.width);
        const int end = firstFrom(right.x - offset, plane.width);
        if (first >= end) continue;
        const double slope = (right.nearness - left.nearness) / (right.x - left.x);
        const double start = left.nearness + (first + offset - left.x) * slope;
        const std::size_t index = static_cast<std::size_t>(row) * plane.width + first;
        plot(Run{index, end - first, static_cast<float>(start),
                 end - first > 1 ? static_cast<float>(slope) : 0});
    }
}

/// Writes the corners of the part beyond the near plane, and returns how many it has.
int clipAndProject(const Face& face, const Lens& lens, std::array<Spot, 4>& outline) {
    const std::array view{lens.toView(face.corners[0]), lens.toView(face.corners[1]),
                          lens.toView(face.corners[2])};
    int count = 0;
    for (int i = 0; i < 3; ++i) {
        Vec3 from = view[i];
        Vec3 to = view[(i + 1) % 3];
        if (from.z >= Lens::kNear) outline[count++] = lens.project(from);
        if (from.z > to.z) std::swap(from, to);
        if (from.z >= Lens::kNear || to.z < Lens::kNear) continue;
        const Vec3 cut = from + (to - from) * ((Lens::kNear - from.z) / (to.z - from.z));
        outline[count++] = lens.project({cut.x, cut.y, Lens::kNear});
    }
    return count;
}

}  // namespace

void drawNearness(imaging::Plane<float>& nearness, const std::array<Spot, 3>& corners) {
    static constexpr std::array kCentre{0.5};
    scan(corners, nearness, kCentre, [&](const Run run) {
        float* texels = &nearness.pixels[run.first];
        for (int i = 0; i < run.count; ++i) texels[i] = std::max(texels[i], run.nearnessOf(i));
    });
}

void SampleBuffer::reset(Rect newWindow) {
    window = newWindow;
    nearness.width = faces.width = window.width;
    nearness.height = faces.height = window.height * kSamples;
    nearness.pixels.assign(static_cast<std::size_t>(nearness.width) * nearness.height, 0);
    forgetFaces();
}

void SampleBuffer::forgetFaces() {
    faces.pixels.assign(nearness.pixels.size(), kNoFace);
}

void SampleBuffer::draw(std::span<const Face> drawn, std::uint32_t firstNumber, const Lens& lens) {
    std::array<Spot, 4> outline;
    for (std::uint32_t face = 0; face < drawn.size(); ++face) {
        const auto plot = [this, number = firstNumber + face](const Run run) {
            float* depths = &nearness.pixels[run.first];
            std::uint32_t* numbers = &faces.pixels[run.first];
            // Without a branch, so that it is vectorised.
            for (int i = 0; i < run.count; ++i) {
                const std::uint32_t inFront = run.nearnessOf(i) > depths[i] ? ~0U : 0U;
                numbers[i] = (number & inFront) | (numbers[i] & ~inFront);
                depths[i] = std::max(depths[i], run.nearnessOf(i));
            }
        };
        const int corners = clipAndProject(drawn[face], lens, outline);
        for (Spot& corner : std::span(outline).first(corners)) {
            corner.x -= window.x;
            corner.y -= window.y;
        }
        for (int i = 2; i < corners; ++i) {
            scan({outline[0], outline[i - 1], outline[i]}, nearness, kOffsets, plot);
        }
    }
}

}  // namespace scree::scene3d
