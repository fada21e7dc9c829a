// The kinds of joint. Validation, saves, scene files and the C API all follow this table.
#pragma once

#include <array>
#include <string>
#include <string_view>

#include <scree/bodies.hpp>

namespace scree {

/// How Box2D solves one kind. Each is defined in a file of its own, in box2d/joints/.
struct JointSolver;
extern const JointSolver kHingeSolver, kWeldSolver, kRopeSolver;

struct JointTraits {
    std::string_view name;  ///< As scene files spell it.
    const JointSolver* solver;
    bool hasMotor = false;
    bool hasLength = false;  ///< Whether its ends lie apart, at JointDef::from and JointDef::at.
};

/// In the order of JointKind.
inline constexpr std::array kJointKinds{
    JointTraits{.name = "hinge", .solver = &kHingeSolver, .hasMotor = true},
    JointTraits{.name = "weld", .solver = &kWeldSolver},
    JointTraits{.name = "rope", .solver = &kRopeSolver, .hasLength = true},
};

constexpr bool isKnown(JointKind kind) {
    return static_cast<std::size_t>(kind) < kJointKinds.size();
}

inline const JointTraits& traitsOf(JointKind kind) {
    return kJointKinds.at(static_cast<std::size_t>(kind));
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
