#include "occlusion/map/facet.hpp"

#include <span>
#include <utility>

#include "occlusion/tuning.hpp"

namespace scree::occlusion {
namespace {

/// A triangle, less up to four corners.
struct Outline {
    std::array<Vec3, 8> points;
    int count = 0;

    /// Returns the part where sign · point.*axis ≤ limit, by Sutherland-Hodgman clipping.
    Outline clipped(double Vec3::*axis, double sign, double limit) const {
        Outline kept;
        for (int index = 0, previous = count - 1; index < count; previous = index++) {
            const double before = sign * points[previous].*axis - limit;
            const double now = sign * points[index].*axis - limit;
            if ((before > 0) != (now > 0) && kept.count < 8) {
                kept.points[kept.count++] =
                    between(points[previous], points[index], before / (before - now));
            }
            if (now <= 0 && kept.count < 8) kept.points[kept.count++] = points[index];
        }
        return kept;
    }
};

}  // namespace

Facet::Facet(const Triangle& triangle) : triangle_(triangle) {
    const auto& [a, b, c] = triangle.corners;
    for (const Vec3 corner : triangle.corners) bounds_.add(corner);
    const Vec3 area = cross(b - a, c - a);
    normal_ = unit(area.z > 0 ? -area : area);
    if (normal_.z <= -kSteepNormal) slope_.emplace(normal_);

    const std::array<Vec3, 3> sides = {b - a, c - b, a - c};
    const auto seenSquared = [](Vec3 side) { return side.x * side.x + side.y * side.y; };
    const Vec3 longest = std::ranges::max(sides, {}, seenSquared);
    if (area.z * area.z > kEdgeOn * kEdgeOn * seenSquared(longest)) {
        for (const Vec3 side : sides) addEdge(side.y, -side.x);
    } else if (seenSquared(longest) > 0) {
        // The planes of a wall already hold it from the sides, so its edges are its two ends.
        addEdge(longest.x, longest.y);
    }
}

void Facet::addEdge(double x, double y) {
    SCREE_ASSERT(edgeCount_ < std::ssize(edges_));
    const Vec3 normal = unit({x, y, 0});
    const Extent extent = extentAlong(normal, 0, 0);
    edges_[edgeCount_++] = {normal.x,
                            normal.y,
                            {extent.low - padding(), extent.high + padding()},
                            1 / reachInTexel(normal.x, normal.y)};
}

Extent spanOfRows(const Triangle& triangle, double top, double height) {
    const double low = top - padding();
    const double high = top + height + padding();
    Extent span;
    for (int index = 0, previous = 2; index < 3; previous = index++) {
        Vec3 from = triangle.corners[previous];
        Vec3 to = triangle.corners[index];
        if (from.y > to.y) std::swap(from, to);
        if (to.y < low || from.y > high) continue;
        const auto xAt = [&](double y) {
            return from.x + (to.x - from.x) * ((y - from.y) / (to.y - from.y));
        };
        span.add(from.y < low ? xAt(low) : from.x);
        span.add(to.y > high ? xAt(high) : to.x);
    }
    return {span.low - padding(), span.high + padding()};
}

bool Facet::cut(double x, double y, Patch& patch) const {
    if (!slope_) {
        if (!cutSteep(x, y, patch)) return false;
    } else {
        const Vec3 corner = triangle_.corners[0];
        const double depth = corner.z + slope_->depthGained(x - corner.x, y - corner.y);
        patch = slope_->at(depth, triangle_.mesh);
        patch.top = std::max(patch.top, roundToFloat(bounds_.low.z - padding(depth)));
        patch.back = std::min(patch.back, roundToFloat(bounds_.high.z + padding(depth)));
        if (patch.top > patch.back) return false;
    }

    // Of the edges that cross the texel, keep the pair that cuts off most.
    const Edge* best = nullptr;
    double leastKept = 2;
    for (const Edge& edge : std::span(edges_).first(edgeCount_)) {
        const double centre = edge.x * x + edge.y * y;
        const double kept = std::min((edge.extent.high - centre) * edge.perReach, 1.0) -
                            std::max((edge.extent.low - centre) * edge.perReach, -1.0);
        best = kept < leastKept ? &edge : best;
        leastKept = std::min(kept, leastKept);
    }
    if (best == nullptr) return true;
    const double centre = best->x * x + best->y * y;
    patch.edgeX = roundToFloat(best->x);
    patch.edgeY = roundToFloat(best->y);
    patch.edgeLow = roundToFloat(std::max(best->extent.low - centre, -1.0));
    patch.edgeHigh = roundToFloat(std::min(best->extent.high - centre, 1.0));
    return true;
}

bool Facet::cutSteep(double x, double y, Patch& patch) const {
    Outline outline;
    for (const Vec3 corner : triangle_.corners) {
        outline.points[outline.count++] = corner - Vec3{x, y, 0};
    }
    const double half = 0.5 + padding();
    outline = outline.clipped(&Vec3::x, 1, half).clipped(&Vec3::x, -1, half);
    outline = outline.clipped(&Vec3::y, 1, half).clipped(&Vec3::y, -1, half);
    if (outline.count == 0) return false;

    patch = {.normalX = roundToFloat(normal_.x),
             .normalY = roundToFloat(normal_.y),
             .normalZ = roundToFloat(normal_.z),
             .mesh = triangle_.mesh};
    Extent depths;
    Extent offsets;
    for (int index = 0; index < outline.count; ++index) {
        depths.add(outline.points[index].z);
        offsets.add(dot(patch.normal(), outline.points[index]));
    }
    patch.top = roundToFloat(depths.low - padding(depths.low));
    patch.back = roundToFloat(depths.high + padding(depths.high));
    patch.rear = roundToFloat(offsets.low - padding(offsets.low));
    patch.front = roundToFloat(offsets.high + padding(offsets.high));
    return true;
}

}  // namespace scree::occlusion
