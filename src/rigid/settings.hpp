// What a game sets on bodies and joints, as records. The ranges are those that World's calls
// accept.
#pragma once

#include <scree/result.hpp>

#include "base/archive.hpp"
#include "rigid/joint_kinds.hpp"

namespace scree {

inline constexpr double kMaxGravityScale = 100;
inline constexpr double kMaxDamping = 1000;  ///< 1/s

/// Whether a query finds a thing. The default query finds even one that meets nothing.
constexpr bool finds(CollisionFilter query, CollisionFilter thing) {
    return query == kMeetsAll || query.meets(thing);
}

// These hold the arguments of calls too, which may be wrong, so they check no range.

inline void transfer(Archive& archive, CollisionFilter& filter) {
    archive.fields<CollisionFilter>(filter.category, filter.mask);
}

inline void transfer(Archive& archive, BodySettings& settings) {
    archive.fields<BodySettings>(settings.filter, settings.userData, settings.gravityScale,
                                 settings.damping, settings.spinDamping, settings.fixedRotation);
}

inline void transfer(Archive& archive, Motor& motor) {
    archive.fields<Motor>(motor.speed, motor.torque);
}

inline void transfer(Archive& archive, JointLimits& limits) {
    archive.fields<JointLimits>(limits.lower, limits.upper);
}

inline void transfer(Archive& archive, Spring& spring) {
    archive.fields<Spring>(spring.frequency, spring.damping);
}

Status validate(const BodySettings& settings);
Status validate(const Motor& motor, JointKind kind);
Status validate(const JointLimits& limits, JointKind kind);
/// Checks all of a joint except its bodies.
Status validate(const JointDef& def);
/// Fails unless a kind of joint has a trait. `what` names that for the error.
Status validateHas(JointKind kind, bool JointTraits::*trait, std::string_view what);

}  // namespace scree
