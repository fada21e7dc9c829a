#include "imaging/mesh_overlay.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace scree::imaging {
namespace {

/// Indexed by MeshLine::Kind. Later kinds are drawn over earlier ones.
constexpr std::array kKinds{
    KeyEntry{U"TRIANGLES", {150, 132, 84}}, KeyEntry{U"AWAKE", {255, 226, 84}},
    KeyEntry{U"ASLEEP", {110, 190, 255}},   KeyEntry{U"TERRAIN", {84, 232, 128}},
    KeyEntry{U"JOINTS", {255, 96, 200}},
};

constexpr Color kDimming{0, 0, 0, 140};
/// In cells. The two ends of a hinge or a weld are closer, even under strain.
constexpr double kShortestRope = 2;

Vec2 pixelOf(Vec2 point, Rect region, int scale) {
    return {(point.x - region.x) * scale, (point.y - region.y) * scale};
}

/// A hinge or a weld is a line of no length, so its ends need a mark.
void drawPin(Image& image, Vec2 at, int scale, Color color) {
    const int reach = std::clamp(scale / 2, 1, 3);
    if (at.x < 0 || at.y < 0 || at.x > image.width || at.y > image.height) return;
    paint(image,
          {static_cast<int>(at.x) - reach, static_cast<int>(at.y) - reach, 2 * reach + 1,
           2 * reach + 1},
          color);
}

}  // namespace

std::span<const KeyEntry> meshKey() {
    return kKinds;
}

void addRopes(Image& cells, std::span<const MeshLine> lines, Rect region) {
    const auto isRope = [](const MeshLine& line) {
        return line.kind == MeshLine::Kind::Joint &&
               std::hypot(line.to.x - line.from.x, line.to.y - line.from.y) >= kShortestRope;
    };
    if (std::ranges::none_of(lines, isRope)) return;
    Image ropes(cells.width, cells.height, Color{.a = 0});
    for (const MeshLine& line : lines) {
        if (isRope(line))
            drawLine(ropes, pixelOf(line.from, region, 1), pixelOf(line.to, region, 1), kRope);
    }
    for (std::size_t i = 0; i < cells.pixels.size(); ++i) {
        Color& pixel = cells.pixels[i];
        if (ropes.pixels[i].a != 0) pixel = mix(kRope, pixel, pixel.a);
    }
}

Image withMeshes(Image cells, std::span<const MeshLine> lines, Rect region, int scale) {
    paint(cells, {0, 0, cells.width, cells.height}, kDimming);
    Image image = enlarge(cells, scale);
    for (std::size_t kind = 0; kind < kKinds.size(); ++kind) {
        const Color color = kKinds[kind].color;
        for (const MeshLine& line : lines) {
            if (static_cast<std::size_t>(line.kind) != kind) continue;
            const Vec2 from = pixelOf(line.from, region, scale);
            const Vec2 to = pixelOf(line.to, region, scale);
            drawLine(image, from, to, color);
            if (line.kind != MeshLine::Kind::Joint) continue;
            drawPin(image, from, scale, color);
            drawPin(image, to, scale, color);
        }
    }
    drawLegend(image, kKinds);
    return image;
}

}  // namespace scree::imaging
