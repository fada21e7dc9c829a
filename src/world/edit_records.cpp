// Scheduled edits, as a save holds them.
#include "world/state.hpp"
#include "world/validation.hpp"

namespace scree {

// clang-format off
template <> inline constexpr int codec::kFields<NewBody> = 2;
template <> inline constexpr int codec::kFields<NewJoint> = 2;
// clang-format on

namespace {

template <class Def>
void check(const Def& def, const Simulation& simulation) {
    requireValid(validate(def, simulation.grid));
}

void check(const NewBody& body, const Simulation& simulation) {
    check(body.def, simulation);
    const Bodies& bodies = simulation.coupling.bodies;
    require(body.id != kNoBody && body.id <= BodyId{bodies.lastBodyId} &&
                bodies.find(body.id) == nullptr && !simulation.unmadeBodies.contains(body.id),
            "a body has a wrong id");
}

void check(const NewJoint& joint, const Simulation& simulation) {
    requireValid(validate(joint.def));
    const Bodies& bodies = simulation.coupling.bodies;
    require(joint.id <= JointId{bodies.lastJointId} && !bodies.joints().contains(joint.id) &&
                !simulation.unmadeJoints.contains(joint.id),
            "a joint has a wrong id");
}

}  // namespace

void writeEdit(std::uint64_t tick, const Edit& edit, ByteWriter& out) {
    out.put(tick);
    encode(out, edit);
}

void readEdit(ByteReader& in, Simulation& simulation) {
    const auto tick = in.get<std::uint64_t>();
    require(tick > simulation.tick, "an edit is scheduled in the past");
    Edit edit = decode<Edit>(in);
    std::visit([&](const auto& each) { check(each, simulation); }, edit);
    simulation.edit(tick, std::move(edit));
}

}  // namespace scree
