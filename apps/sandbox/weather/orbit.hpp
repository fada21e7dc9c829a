#pragma once

#include "stage/camera.hpp"

namespace scree::sandbox {

/// A camera that circles its target, and glides to where it is sent. It stays above the floor and
/// near its home, so that nobody gets lost.
class Orbit {
public:
    Orbit(const stage::Camera& home, double floor);

    const stage::Camera& camera() const { return camera_; }
    /// Metres from the home camera to its target.
    double homeDistance() const { return home_.distance; }

    /// In radians: to the camera's right, and up.
    void turn(double right, double up);
    void shift(stage::Vec3 metres);
    /// Above 1 is nearer.
    void zoom(double factor);
    void goHome();

    /// Tells whether the camera moved.
    bool glide(double seconds);

private:
    struct Place {
        stage::Vec3 target;
        double heading = 0;  ///< From z towards x, of the way from the target to the camera.
        double pitch = 0;    ///< Above the level.
        double distance = 1;
        bool operator==(const Place&) const = default;
    };

    void confineGoal();

    stage::Camera camera_;
    double floor_;
    Place home_;
    Place now_;
    Place goal_;
};

}  // namespace scree::sandbox
