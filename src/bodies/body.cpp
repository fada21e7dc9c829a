#include "bodies/body.hpp"

#include "bodies/tuning.hpp"

namespace scree {
namespace {

std::vector<Probe> probesAlong(const Loop& outline) {
    std::vector<Probe> probes;
    for (std::size_t index = 0; index < outline.size(); ++index) {
        const Vec2 from = cornerOf(outline[index]);
        const Vec2 side = cornerOf(outline[(index + 1) % outline.size()]) - from;
        const double cells = length(side);
        const Vec2 step{side.x / cells, side.y / cells};
        for (int cell = 0; cell < cells; ++cell)
            probes.push_back({from + step * (cell + 0.5), {step.y, -step.x}});
    }
    return probes;
}

/// Returns the radius of the circle that fills a shape's box, if the shape is that circle as nearly
/// as cells allow. Otherwise returns 0.
double findRoundRadius(const Mask& shape, std::span<const std::vector<Probe>> outlines) {
    if (shape.width != shape.height || shape.width < kSmallestRound || outlines.empty()) return 0;
    const double radius = shape.width / 2.0;
    const auto distance = [&](Vec2 point) { return length(point - Vec2{radius, radius}); };
    const auto isOnRim = [&](const Probe& probe) {
        return distance(probe.point - probe.normal * 0.5) <= radius &&
               distance(probe.point + probe.normal * 0.5) >= radius - kRoundSlack;
    };
    int rims = 0;
    for (const std::vector<Probe>& outline : outlines) {
        if (std::ranges::all_of(outline, isOnRim)) {
            ++rims;
        } else if (outline.size() > kLongestRoundHole) {
            return 0;
        }
    }
    return rims == 1 ? radius : 0;
}

}  // namespace

void Body::mesh() {
    Mesh made = meshMask(shape);
    pieces = std::move(made.pieces);
    probes.clear();
    for (const Loop& outline : made.outlines) probes.push_back(probesAlong(outline));
    roundRadius = findRoundRadius(shape, probes);
}

void Body::reweigh(const MaterialTable& table) {
    if (pixels.count == 0) return;
    MassData data = weigh(pixels, table);
    if (kinematic) data.centre = massData.centre;
    if (data.centre != massData.centre) motion.position = frame().toWorld(data.centre);
    massData = data;
    shattersAbove = findShatteringSpeed(pixels, table);
}

double Body::radius() const {
    const Vec2 far = pixels.size() - massData.centre;
    return length({std::max(massData.centre.x, far.x), std::max(massData.centre.y, far.y)});
}

}  // namespace scree
