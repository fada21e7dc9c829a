// The kinds of joint. Validation, saves, scene files and the C API all follow this table.
#pragma once

#include <array>
#include <string>
#include <string_view>

#include <scree/bodies.hpp>

namespace scree {

/// How Box2D solves one kind. Each is defined in a file of its own, in box2d/joints/.
struct JointSolver;
extern const JointSolver kHingeSolver, kWeldSolver, kRopeSolver, kSliderSolver, kWheelSolver,
    kSpringSolver, kDragSolver;

struct JointTraits {
    std::string_view name;  ///< As scene files spell it.
    const JointSolver* solver;
    bool hasMotor = false;
    bool hasLimits = false;
    bool hasAxis = false;
    bool hasSpring = false;
    bool hasFrom = false;  ///< Whether its ends lie apart, at JointDef::from and JointDef::at.
    bool hasLength = false;
    bool hasTarget = false;  ///< Whether its second end is a point that the game moves.
    bool slides = false;     ///< Whether its motor pushes along the axis, instead of turning.
};

/// In the order of JointKind.
// clang-format off
inline constexpr std::array kJointKinds{
    JointTraits{.name = "hinge", .solver = &kHingeSolver, .hasMotor = true, .hasLimits = true},
    JointTraits{.name = "weld", .solver = &kWeldSolver},
    JointTraits{.name = "rope", .solver = &kRopeSolver, .hasFrom = true, .hasLength = true},
    JointTraits{.name = "slider", .solver = &kSliderSolver, .hasMotor = true, .hasLimits = true, .hasAxis = true, .slides = true},
    JointTraits{.name = "wheel", .solver = &kWheelSolver, .hasMotor = true, .hasLimits = true, .hasAxis = true, .hasSpring = true},
    JointTraits{.name = "spring", .solver = &kSpringSolver, .hasSpring = true, .hasFrom = true, .hasLength = true},
    JointTraits{.name = "drag", .solver = &kDragSolver, .hasSpring = true, .hasFrom = true, .hasTarget = true},
};
// clang-format on

inline constexpr double kMaxSpringFrequency = 30;  ///< Hz: half of the ticks' own.
inline constexpr double kMaxSpringDamping = 100;
inline constexpr double kMaxJointFriction = 10;

constexpr bool isKnown(JointKind kind) {
    return static_cast<std::size_t>(kind) < kJointKinds.size();
}

inline const JointTraits& traitsOf(JointKind kind) {
    return kJointKinds.at(static_cast<std::size_t>(kind));
}

/// In rad/s or cells/s.
inline double topMotorSpeed(JointKind kind) {
    return traitsOf(kind).slides ? kMaxBodySpeed : kMaxBodySpin;
}

/// For messages: "a hinge, a weld or a rope". With a `trait`, it names only the kinds that have it.
inline std::string listJointKinds(bool JointTraits::*trait = nullptr) {
    std::string list;
    for (const JointTraits& kind : kJointKinds) {
        if (trait == nullptr || kind.*trait) list.append(list.empty() ? "a " : ", a ") += kind.name;
    }
    const std::size_t last = list.rfind(',');
    return last != std::string::npos ? list.replace(last, 1, " or") : list;
}

}  // namespace scree
