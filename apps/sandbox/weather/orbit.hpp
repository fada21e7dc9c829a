#pragma once

#include "scene3d/camera.hpp"

namespace scree::sandbox {

/// A camera that circles its target, and glides to where it is sent. It stays above the floor and
/// near its home, so that nobody gets lost.
class Orbit {
public:
    Orbit(const scene3d::Camera& home, double floor);

    const scene3d::Camera& camera() const { return camera_; }
    /// Metres from the home camera to its target.
    double homeDistance() const { return home_.distance; }

    /// In radians: to the camera's right, and up.
    void turn(double right, double up);
    void shift(scene3d::Vec3 metres);
    /// Above 1 is nearer.
    void zoom(double factor);
    void goHome();

    /// Tells whether the camera moved.
    bool glide(double seconds);

private:
    struct Place {
        scene3d::Vec3 target;
        double heading = 0;  ///< From z towards x, of the way from the target to the camera.
        double pitch = 0;    ///< Above the level.
        double distance = 1;
        bool operator==(const Place&) const = default;
    };

    void confineGoal();

    scene3d::Camera camera_;
    double floor_;
    Place home_;
    Place now_;
    Place goal_;
};

}  // namespace scree::sandbox
