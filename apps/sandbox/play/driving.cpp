#include "sandbox/play/driving.hpp"

#include <tuple>

namespace scree::sandbox {
namespace {

constexpr double kWheelSpeed = 14;  ///< rad/s

}  // namespace

std::optional<Vec2> driveWheels(World& world, Stick stick) {
    std::optional<Vec2> last;
    for (const JointState& joint : world.joints()) {
        if (joint.kind != JointKind::Wheel || joint.motor.torque == 0) continue;
        last = joint.to;
        // It cannot fail: the id is fresh and the speed is in range.
        if (stick.x != 0 || stick.y > 0)
            std::ignore = world.setMotor(joint.id, {kWheelSpeed * stick.x, joint.motor.torque});
    }
    return last;
}

}  // namespace scree::sandbox
