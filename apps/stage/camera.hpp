#pragma once

#include "stage/space.hpp"

namespace scree::stage {

/// Shadows, haze and the near plane are fitted to the distance between the two points.
struct Camera {
    Vec3 position{0, 0, 1};
    Vec3 target;
    double fov = 0.7;  ///< Radians, across the picture's shorter side.

    /// Whether the two points are far enough apart to give a direction.
    bool isAimed() const { return length(target - position) > 1e-12 * (1 + length(target)); }
};

/// Sees all of a box that is not a point, from the front right and a little above.
inline Camera framing(const Bounds& bounds, double fov = Camera{}.fov) {
    const double distance = length(bounds.size()) / 2 / direction(fov / 2).y;
    return {bounds.centre() + unit({0.55, 0.36, 0.8}) * distance, bounds.centre(), fov};
}

/// Walks round the target by `angle` radians, to the camera's right, and comes `zoom` times nearer.
inline Camera orbited(Camera camera, double angle, double zoom) {
    const Vec3 arm = turned(camera.position - camera.target, kUp * angle);
    camera.position = camera.target + arm * (1 / zoom);
    return camera;
}

}  // namespace scree::stage
