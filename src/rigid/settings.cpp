#include "rigid/settings.hpp"

#include <numbers>

#include <fmt/format.h>

#include "base/checks.hpp"
#include "base/vec2.hpp"

namespace scree {
namespace {

/// In radians: a hundred turns, within which a float still tells hundredths of a degree apart.
constexpr double kMaxHingeLimit = 200 * std::numbers::pi;

Status validateAxis(Vec2 axis) {
    if (length(axis) >= 1e-9 && length(axis) <= kMaxForce) return {};
    return Error{fmt::format("the axis is [{}, {}], which gives no direction", axis.x, axis.y)};
}

Status validateSpring(Spring spring) {
    if (!(spring.frequency > 0 && spring.frequency <= kMaxSpringFrequency)) {
        return Error{fmt::format("the spring's frequency is {}, but must be over 0 and at most {}",
                                 spring.frequency, kMaxSpringFrequency)};
    }
    return validateRange("the spring's damping", spring.damping, 0, kMaxSpringDamping);
}

}  // namespace

Status validateHas(JointKind kind, bool JointTraits::*trait, std::string_view what) {
    if (traitsOf(kind).*trait) return {};
    return Error{fmt::format("only {} has {}, and this is a {}", listJointKinds(trait), what,
                             traitsOf(kind).name)};
}

Status validate(const BodySettings& settings) {
    return firstError({validateRange("the gravity scale", settings.gravityScale, -kMaxGravityScale,
                                     kMaxGravityScale),
                       validateRange("the damping", settings.damping, 0, kMaxDamping),
                       validateRange("the spin damping", settings.spinDamping, 0, kMaxDamping)});
}

Status validate(const Motor& motor, JointKind kind) {
    return firstError(
        {validateHas(kind, &JointTraits::hasMotor, "a motor"),
         validateRange("the motor's speed", motor.speed, -topMotorSpeed(kind), topMotorSpeed(kind)),
         validateRange("the motor's torque", motor.torque, 0, kMaxForce)});
}

Status validate(const JointLimits& limits, JointKind kind) {
    const double most = traitsOf(kind).hasAxis ? kMaxJointReach : kMaxHingeLimit;
    return firstError({validateHas(kind, &JointTraits::hasLimits, "limits"),
                       validateRange("the lower limit", limits.lower, -most, most),
                       validateRange("the upper limit", limits.upper, limits.lower, most)});
}

Status validate(const JointDef& def) {
    if (!isKnown(def.kind)) return Error{"a joint must be " + listJointKinds()};
    if (def.second == def.first) return Error{"a joint cannot join a body to itself"};
    const bool isDrag = traitsOf(def.kind).hasTarget;
    if (isDrag && def.second) return Error{"a drag holds only one body"};
    if (def.tied && (isDrag || def.second))
        return Error{"only a joint that is fixed to the world can be tied to its terrain"};
    const auto has = [&](bool given, bool JointTraits::*trait, std::string_view what) {
        return given ? validateHas(def.kind, trait, what) : Status{};
    };
    const bool hasMotor = def.motor.torque != 0 || def.motor.speed != 0;
    return firstError(
        {has(def.from.has_value(), &JointTraits::hasFrom, "'from'"),
         has(def.length.has_value(), &JointTraits::hasLength, "'length'"),
         has(def.axis.has_value(), &JointTraits::hasAxis, "an axis"),
         has(def.spring.has_value(), &JointTraits::hasSpring, "a spring"),
         has(def.maxForce.has_value(), &JointTraits::hasTarget, "a greatest force"),
         hasMotor ? validate(def.motor, def.kind) : Status{},
         def.limits ? validate(*def.limits, def.kind) : Status{}, validatePoint("at", def.at),
         validatePoint("from", def.from.value_or(def.at)),
         validateRange("length", def.length.value_or(0), 0, kMaxJointReach),
         validateAxis(def.axis.value_or(Vec2{0, 1})), validateSpring(def.spring.value_or(Spring{})),
         validateRange("the greatest force", def.maxForce.value_or(0), 0, kMaxForce),
         validateRange("the friction", def.friction, 0, kMaxJointFriction),
         validateRange("the breaking force", def.breaksAbove.value_or(0), 0, kMaxForce)});
}

}  // namespace scree
