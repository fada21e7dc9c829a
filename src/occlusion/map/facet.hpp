#pragma once

#include <array>
#include <optional>

#include "occlusion/map/patch.hpp"

namespace scree::occlusion {

struct Triangle {
    std::array<Vec3, 3> corners;  ///< In map space.
    MeshId mesh;
};

/// An interval, which is empty at first.
struct Extent {
    double low = kInfinity;
    double high = -kInfinity;

    void add(double value) {
        low = std::min(low, value);
        high = std::max(high, value);
    }
};

/// Where, along x, a triangle meets the strip from y = `top` to `top + height`. May be empty.
Extent spanOfRows(const Triangle& triangle, double top, double height);

/// A triangle, made ready to be cut into patches.
class Facet {
public:
    explicit Facet(const Triangle& triangle);

    /// False for a triangle whose corners lie on one line.
    bool hasArea() const { return normal_ != Vec3{}; }
    const Box& bounds() const { return bounds_; }

    /// The triangle's part in the texel whose centre is (x, y), if it has one. Written in place,
    /// since copying fields that were just set stalls the CPU.
    bool cut(double x, double y, Patch& patch) const;

    /// Returns the range of direction · point over the triangle, with (x, y) as the origin.
    Extent extentAlong(Vec3 direction, double x, double y) const {
        Extent extent;
        for (const Vec3 corner : triangle_.corners) {
            extent.add(dot(direction, corner - Vec3{x, y, 0}));
        }
        return extent;
    }

private:
    /// The triangle lies within `extent` along (x, y), which is at right angles to one of its
    /// sides.
    struct Edge {
        double x;
        double y;
        Extent extent;
        double perReach;  ///< 1 / reachInTexel(x, y)
    };

    void addEdge(double x, double y);
    bool cutSteep(double x, double y, Patch& patch) const;

    const Triangle& triangle_;
    Vec3 normal_;
    std::optional<Slope> slope_;  ///< None if the triangle is steep.
    Box bounds_;
    std::array<Edge, 3> edges_{};
    int edgeCount_ = 0;
};

}  // namespace scree::occlusion
