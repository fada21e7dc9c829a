#pragma once

#include "scene3d/camera.hpp"

namespace scree::scene3d {

/// A place in a picture, in pixels from its top left corner.
struct Spot {
    double x = 0;
    double y = 0;
    double nearness = 0;  ///< Larger in front, and linear across a triangle in the picture.
};

/// A camera's perspective. In view space x runs right, y down and z ahead, with the target at z
/// = 1.
class Lens {
public:
    /// Nothing is drawn that has a smaller z.
    static constexpr double kNear = 0.002;

    /// The haze is no thicker than for a target that is `clearDistance` metres away.
    Lens(const Camera& camera, int width, int height, double clearDistance = 0)
        : camera_(camera),
          width_(width),
          height_(height),
          distance_(length(camera.target - camera.position)),
          hazeScale_(distance_ / std::max(distance_, clearDistance)),
          ahead_(unit(camera.target - camera.position)) {
        const Vec3 level = cross(ahead_, kUp);
        right_ = length(level) > 1e-9 ? unit(level) : Vec3{1, 0, 0};
        down_ = cross(ahead_, right_);
        const Vec2 edge = direction(camera.fov / 2);
        focal_ = std::min<double>(height, width / kNarrowestAspect) * edge.x / edge.y / 2;
    }

    const Camera& camera() const { return camera_; }
    int width() const { return width_; }
    int height() const { return height_; }
    /// Metres to the target.
    double distance() const { return distance_; }
    /// Pixels to a metre, at this nearness.
    double magnification(double nearness) const { return focal_ * nearness / distance_; }

    /// The share of a thing that shows through the haze, at `range` distances to the target.
    double clarityAt(double range) const {
        const double haze = 0.36 * std::max(range * hazeScale_ - 1.1, 0.0);
        return 1 / (1 + haze * (0.4 + haze));
    }

    Vec3 toView(Vec3 point) const {
        const Vec3 offset = (point - camera_.position) * (1 / distance_);
        return {dot(offset, right_), dot(offset, down_), dot(offset, ahead_)};
    }

    Spot project(Vec3 view) const {
        const double nearness = 1 / view.z;
        return {width_ / 2.0 + view.x * focal_ * nearness,
                height_ / 2.0 + view.y * focal_ * nearness, nearness};
    }

    /// The line of sight through a place in the picture. It is not of unit length.
    Vec3 ray(double x, double y) const {
        return ahead_ + (right_ * (x - width_ / 2.0) + down_ * (y - height_ / 2.0)) * (1 / focal_);
    }

    Vec3 pointAt(Spot spot) const {
        return camera_.position + ray(spot.x, spot.y) * (distance_ / spot.nearness);
    }

private:
    Camera camera_;
    int width_;
    int height_;
    double distance_;
    double hazeScale_;
    Vec3 ahead_;
    Vec3 right_;
    Vec3 down_;
    double focal_ = 0;  ///< pixels
};

}  // namespace scree::scene3d
