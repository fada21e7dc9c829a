#pragma once

#include "scene3d/space.hpp"

namespace scree::scene3d {

/// A picture that is narrower than this sees more above and below, and no less to the sides.
inline constexpr double kNarrowestAspect = 4.0 / 3;

/// Shadows, haze and the near plane are fitted to the distance between the two points.
struct Camera {
    Vec3 position{0, 0, 1};
    Vec3 target;
    double fov = 0.6;  ///< Radians, from top to bottom.

    bool operator==(const Camera&) const = default;

    /// Whether the two points are far enough apart to give a direction.
    bool isAimed() const { return length(target - position) > 1e-12 * (1 + length(target)); }
};

/// Sees all of a box that is not a point, from the front right and a little above.
inline Camera framing(const Bounds& bounds, double fov = Camera{}.fov) {
    const Vec3 back = unit({0.55, 0.33, 0.8});
    const Vec3 right = unit(cross(kUp, back));
    const Vec3 up = cross(back, right);
    const Vec2 edge = direction(fov / 2);
    const Vec3 half = bounds.size() * 0.52;
    // No nearer than this, or the haze would swallow the far end of a long thing.
    double distance = 2 * length(half);
    for (int corner = 0; corner < 8; ++corner) {
        const auto sign = [corner](int bit) { return (corner & bit) != 0 ? 1 : -1; };
        const Vec3 arm{half.x * sign(1), half.y * sign(2), half.z * sign(4)};
        const double aside =
            std::max(std::abs(dot(arm, up)), std::abs(dot(arm, right)) / kNarrowestAspect);
        distance = std::max(distance, dot(arm, back) + aside * edge.x / edge.y);
    }
    return {bounds.centre() + back * distance, bounds.centre(), fov};
}

/// Walks round the target by `angle` radians, to the camera's right, and comes `zoom` times nearer.
inline Camera orbited(Camera camera, double angle, double zoom) {
    const Vec3 arm = turned(camera.position - camera.target, kUp * angle);
    camera.position = camera.target + arm * (1 / zoom);
    return camera;
}

}  // namespace scree::scene3d
