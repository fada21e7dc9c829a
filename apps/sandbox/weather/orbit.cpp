#include "sandbox/weather/orbit.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace scree::sandbox {
namespace {

using scene3d::Vec3;

constexpr double kSteepest = 1.55;  ///< radians
// In home distances:
constexpr double kNearestEye = 0.1;
constexpr double kFarthestEye = 4;
constexpr double kWidestShift = 1.5;
constexpr double kLeastHeight = 0.01;

constexpr double kGlideSeconds = 0.05;  ///< To cover 63% of the way.
/// In radians, or shares of the distance. It is about a pixel.
constexpr double kArrived = 1e-3;

}  // namespace

Orbit::Orbit(const scene3d::Camera& home, double floor) : camera_(home), floor_(floor) {
    const Vec3 arm = home.position - home.target;
    home_ = {home.target, std::atan2(arm.x, arm.z), std::atan2(arm.y, std::hypot(arm.x, arm.z)),
             length(arm)};
    now_ = goal_ = home_;
    // A scene that is seen from below has no floor to keep to.
    if (std::min(home.position.y, home.target.y) < floor) floor_ = -occlusion::kInfinity;
}

void Orbit::turn(double right, double up) {
    goal_.heading += right;
    goal_.pitch += up;
    confineGoal();
}

void Orbit::shift(Vec3 metres) {
    goal_.target = goal_.target + metres;
    confineGoal();
}

void Orbit::zoom(double factor) {
    goal_.distance /= factor;
    confineGoal();
}

void Orbit::goHome() {
    goal_ = home_;
    // By the short way round.
    now_.heading =
        home_.heading + std::remainder(now_.heading - home_.heading, 2 * std::numbers::pi);
}

void Orbit::confineGoal() {
    const double scale = home_.distance;
    goal_.distance = std::clamp(goal_.distance, kNearestEye * scale, kFarthestEye * scale);
    const Vec3 reach = Vec3{1, 1, 1} * (kWidestShift * scale);
    goal_.target =
        scene3d::Bounds{home_.target - reach, home_.target + reach}.nearestTo(goal_.target);
    goal_.target.y = std::max(goal_.target.y, floor_);
    const double rise = (floor_ + kLeastHeight * scale - goal_.target.y) / goal_.distance;
    const double lowest = std::asin(std::clamp(rise, -1.0, 1.0));
    goal_.pitch = std::clamp(std::max(goal_.pitch, lowest), -kSteepest, kSteepest);
}

bool Orbit::glide(double seconds) {
    if (now_ == goal_) return false;
    const double left = std::exp(-seconds / kGlideSeconds);
    const Place gap{(now_.target - goal_.target) * left, (now_.heading - goal_.heading) * left,
                    (now_.pitch - goal_.pitch) * left, (now_.distance - goal_.distance) * left};
    now_ = {goal_.target + gap.target, goal_.heading + gap.heading, goal_.pitch + gap.pitch,
            goal_.distance + gap.distance};
    const double metres = length(gap.target) + std::abs(gap.distance);
    if (metres / goal_.distance + std::abs(gap.heading) + std::abs(gap.pitch) < kArrived)
        now_ = goal_;

    const double level = std::cos(now_.pitch);
    const Vec3 way{level * std::sin(now_.heading), std::sin(now_.pitch),
                   level * std::cos(now_.heading)};
    camera_.target = now_.target;
    camera_.position = now_.target + way * now_.distance;
    return true;
}

}  // namespace scree::sandbox
