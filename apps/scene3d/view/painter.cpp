#include "scene3d/view/painter.hpp"

#include <utility>

#include "imaging/bloom.hpp"

namespace scree::scene3d {
namespace {

/// In view space. Nearer than the first nothing is drawn, as it would fill the picture; from there
/// to the second it fades in.
constexpr double kNearest = 0.08;
constexpr double kClear = 0.45;
/// A thinner streak is drawn this wide, and fainter.
constexpr double kThinnest = 0.5;  // pixels of radius
constexpr double kFaintest = 0.3;
/// In view space: what keeps a mark in front of the surface that it lies on.
constexpr double kDepthBias = 0.001;
constexpr int kDeepestStain = 84;

/// The pixels, of `count`, whose centres lie between two places. The second is one past the last.
std::pair<int, int> pixelsBetween(double low, double high, int count) {
    const auto cut = [count](double place) {
        return static_cast<int>(std::clamp(place + 0.5, 0.0, static_cast<double>(count)));
    };
    return {cut(low), cut(high)};
}

}  // namespace

Painter::Painter(Canvas canvas, const Lens& lens)
    : canvas_(std::move(canvas)), lens_(lens), stained_(lens.width(), lens.height()) {}

void Painter::streak(Vec3 tail, Vec3 head, double radius, Ink ink) {
    const Vec3 front = lens_.toView(head);
    Vec3 back = lens_.toView(tail);
    if (front.z <= kNearest) return;
    if (back.z < kNearest)
        back = front + (back - front) * ((front.z - kNearest) / (front.z - back.z));
    const Spot from = lens_.project(back);
    const Spot to = lens_.project(front);

    const double trueRadius = radius * lens_.magnification(to.nearness);
    const double reach = std::clamp(trueRadius, kThinnest, kThinnest + lens_.height() / 40.0) + 0.5;
    ink.opacity *= std::clamp(trueRadius / kThinnest, kFaintest, 1.0) * lens_.clarityAt(front.z) *
                   std::min((front.z - kNearest) / (kClear - kNearest), 1.0);
    const double bias = 1 + kDepthBias + std::min(radius / lens_.distance() * to.nearness, 0.01);
    const Vec2 run{to.x - from.x, to.y - from.y};
    const double perSquare = 1 / std::max(dot(run, run), 1e-9);
    const double fade = 0.85 * std::min(length(run) / (4 * reach), 1.0);

    const auto [top, bottom] = pixelsBetween(std::min(from.y, to.y) - reach,
                                             std::max(from.y, to.y) + reach, lens_.height());
    for (int y = top; y < bottom; ++y) {
        // Only the stretch of the line that is within reach of this row.
        const auto xAt = [&](double row) {
            return from.x + run.x * std::clamp((row - from.y) / run.y, 0.0, 1.0);
        };
        const double first = run.y == 0 ? from.x : xAt(y + 0.5 - reach);
        const double last = run.y == 0 ? to.x : xAt(y + 0.5 + reach);
        const auto [left, right] = pixelsBetween(std::min(first, last) - reach,
                                                 std::max(first, last) + reach, lens_.width());
        for (int x = left; x < right; ++x) {
            const Vec2 offset{x + 0.5 - from.x, y + 0.5 - from.y};
            const double share = std::clamp(dot(offset, run) * perSquare, 0.0, 1.0);
            const double coverage = std::min(reach - length(offset - run * share), 1.0);
            const double nearness = from.nearness + (to.nearness - from.nearness) * share;
            plot(x, y, nearness * bias, ink, coverage * (1 - fade * (1 - share)));
        }
    }
}

void Painter::ring(Vec3 centre, Vec3 normal, double radius, Ink ink) {
    circle(centre, normal, radius, ink, false);
}

void Painter::blot(Vec3 centre, Vec3 normal, double radius, Ink ink) {
    circle(centre, normal, radius, ink, true);
}

/// It is small enough to be taken for an ellipse whose axes are the pictures of two radii.
void Painter::circle(Vec3 centre, Vec3 normal, double radius, Ink ink, bool filled) {
    const Vec3 view = lens_.toView(centre);
    if (view.z < std::max(kNearest, 8 * radius / lens_.distance())) return;
    if (dot(normal, lens_.camera().position - centre) <= 0) return;
    const Spot middle = lens_.project(view);
    const auto axisTo = [&](Vec3 way) {
        const Spot rim = lens_.project(lens_.toView(centre + way * radius));
        return Spot{rim.x - middle.x, rim.y - middle.y, rim.nearness - middle.nearness};
    };
    const Spot u = axisTo(perpendicular(normal));
    const Spot v = axisTo(cross(normal, perpendicular(normal)));
    const double area = u.x * v.y - u.y * v.x;
    if (std::abs(area) < 0.05) return;
    ink.opacity *= std::min(std::abs(area), 1.0) * lens_.clarityAt(view.z);
    const Vec2 toU = Vec2{v.y, -v.x} * (1 / area);
    const Vec2 toV = Vec2{-u.y, u.x} * (1 / area);

    const Vec2 reach{length(Vec2{u.x, v.x}) + 1, length(Vec2{u.y, v.y}) + 1};
    const auto [top, bottom] =
        pixelsBetween(middle.y - reach.y, middle.y + reach.y, lens_.height());
    // In radii: a ring's line is no wider than this to either side.
    const double width = std::sqrt(dot(toU, toU) + dot(toV, toV));
    const double outer = filled ? 1 : 1 + width;
    const double inner = filled ? 0 : std::max(1 - width, 0.0);
    const auto [left, right] = pixelsBetween(middle.x - reach.x, middle.x + reach.x, lens_.width());
    for (int y = top; y < bottom; ++y) {
        for (int x = left; x < right; ++x) {
            // Stains pile up where a jet lands, and most of them there add nothing.
            if (ink.stains && stained_.at(x, y) == kDeepestStain) continue;
            const Vec2 offset{x + 0.5 - middle.x, y + 0.5 - middle.y};
            const Vec2 local{dot(offset, toU), dot(offset, toV)};
            const double square = dot(local, local);
            if (square >= outer * outer || square < inner * inner) continue;
            double coverage = 1 - square;
            if (!filled) {
                const double out = std::sqrt(square);
                const double perPixel = length(toU * local.x + toV * local.y) + 1e-9;
                coverage = 1 - std::abs(out - 1) * out / perPixel;
            }
            const double nearness = middle.nearness + u.nearness * local.x + v.nearness * local.y;
            plot(x, y, nearness * (1 + kDepthBias), ink, coverage);
        }
    }
}

inline void Painter::plot(int x, int y, double nearness, const Ink& ink, double coverage) {
    if (coverage <= 0 || nearness < canvas_.nearness.at(x, y)) return;
    double share = 255 * coverage * ink.opacity;
    if (share < 1) return;
    if (ink.stains) {
        share = std::min<double>(share, kDeepestStain - stained_.at(x, y));
        stained_.at(x, y) += static_cast<std::uint8_t>(share);
    }
    Color& pixel = canvas_.image.at(x, y);
    pixel = imaging::mix(pixel, ink.color, static_cast<int>(share));
    if (ink.glow == 0) return;
    canvas_.glow.at(x, y) = std::max(canvas_.glow.at(x, y),
                                     static_cast<std::uint8_t>(std::min(share * ink.glow, 255.0)));
}

imaging::Image Painter::finish() && {
    imaging::addBloom(canvas_.image, canvas_.glow);
    return std::move(canvas_.image);
}

}  // namespace scree::scene3d
