// Map space is measured in texels: x and y across the picture, and z, the depth, into it.
#pragma once

#include <array>
#include <cmath>
#include <cstdint>

#include "occlusion/space.hpp"

namespace scree::occlusion {

/// A convex solid that holds one surface within one texel. x and y are from the texel's centre.
///
/// It is the part of the texel's column that lies between two depths, between two parallel planes,
/// and between two parallel edges. The planes give slopes and walls their true normals, and the
/// edges keep outlines straight and beams thin, wherever the texels fall.
struct Patch {
    float top;
    float back;
    float normalX;
    float normalY;
    float normalZ;  ///< Never above 0: the normal faces the camera.
    float front;    ///< Inside, rear ≤ normal · point ≤ front.
    float rear;
    float edgeX;  ///< A unit vector, or zero if the patch has no edges.
    float edgeY;
    float edgeLow;  ///< Inside, edgeLow ≤ edgeX · x + edgeY · y ≤ edgeHigh.
    float edgeHigh;
    MeshId mesh;

    bool operator==(const Patch&) const = default;

    Vec3 normal() const { return {normalX, normalY, normalZ}; }
    bool hasEdges() const { return edgeX != 0 || edgeY != 0; }
    Vec3 edgeNormal() const { return {edgeX, edgeY, 0}; }
    void dropEdges() { edgeX = edgeY = edgeLow = edgeHigh = 0; }
};

/// The most that a · x + b · y reaches within a texel.
inline double reachInTexel(double a, double b) {
    return (std::abs(a) + std::abs(b)) / 2;
}

/// How much a patch is grown so that rounding opens no crack beside its neighbours, in texels.
inline double padding(double depth = 0) {
    return 0x1p-14 + std::abs(depth) * 0x1p-21;
}

/// Makes patches that fill their texels with planes of one normal, which is not edge-on.
class Slope {
public:
    explicit Slope(Vec3 normal)
        : normal_{roundToFloat(normal.x), roundToFloat(normal.y), roundToFloat(normal.z)},
          perX_(-normal.x / normal.z),
          perY_(-normal.y / normal.z),
          rise_(reachInTexel(perX_, perY_)) {}

    double depthGained(double x, double y) const { return perX_ * x + perY_ * y; }

    /// The plane crosses the texel's centre at `depth`.
    Patch at(double depth, MeshId mesh) const {
        const double rise = rise_ + padding(depth);
        const double offset = normal_[2] * depth;
        const double pad = padding(offset);
        return {.top = roundToFloat(depth - rise),
                .back = roundToFloat(depth + rise),
                .normalX = normal_[0],
                .normalY = normal_[1],
                .normalZ = normal_[2],
                .front = roundToFloat(offset + pad),
                .rear = roundToFloat(offset - pad),
                .mesh = mesh};
    }

private:
    std::array<float, 3> normal_;
    double perX_;
    double perY_;
    double rise_;  ///< From the texel's centre to its highest corner.
};

}  // namespace scree::occlusion
