// The calls of scree.h for bodies and joints.
#include "capi/handles.hpp"
#include "rigid/joint_kinds.hpp"

using namespace scree;
using namespace scree::c;

namespace {

static_assert(sizeof(scree_body_state::name) == kMaxBodyName + 1);
static_assert(SCREE_JOINT_KIND_COUNT == kJointKinds.size());
constexpr JointKind kLastJointKind{SCREE_JOINT_KIND_COUNT - 1};

scree_body_state describeBody(const BodyState& body) {
    scree_body_state state{sizeof state,       number(body.id), toC(body.position), body.angle,
                           toC(body.velocity), body.spin,       body.mass,          body.cells,
                           body.awake,         body.frozen};
    body.name.copy(state.name, kMaxBodyName);
    return state;
}

scree_joint_state describeJoint(const JointState& joint) {
    return {sizeof(scree_joint_state),
            static_cast<std::int32_t>(joint.kind),
            number(joint.id),
            number(joint.first),
            number(joint.second),
            toC(joint.from),
            toC(joint.to)};
}

std::optional<Vec2> pointIfAny(const scree_vec2* at) {
    return at != nullptr ? std::optional(fromC(*at)) : std::nullopt;
}

}  // namespace

scree_status scree_add_body(scree_world world, const scree_shape* shape, const scree_body_def* def,
                            scree_body* out) {
    return call([&] {
        const scree_body_def& given = sized(def, "def");
        scree_body& made = need(out, "out");
        made = number(valueOf(worldOf(world).addBody(
            {toShape(shape), given.material, when(given.has_temperature, given.temperature),
             given.name != nullptr ? given.name : "", given.angle, fromC(given.velocity),
             given.spin, given.kinematic, given.tick})));
    });
}

scree_status scree_turn_into_body(scree_world world, const scree_shape* shape, scree_body* out) {
    return handOut(out,
                   [&] { return number(valueOf(worldOf(world).turnIntoBody(toShape(shape)))); });
}

scree_status scree_turn_into_terrain(scree_world world, scree_body body) {
    return call([&] { succeed(worldOf(world).turnIntoTerrain(BodyId{body})); });
}

scree_status scree_remove_body(scree_world world, scree_body body) {
    return call([&] { succeed(worldOf(world).removeBody(BodyId{body})); });
}

scree_status scree_set_body_velocity(scree_world world, scree_body body, scree_vec2 velocity,
                                     double spin) {
    return call([&] { succeed(worldOf(world).setVelocity(BodyId{body}, fromC(velocity), spin)); });
}

scree_status scree_apply_impulse(scree_world world, scree_body body, scree_vec2 impulse,
                                 const scree_vec2* at) {
    return call([&] {
        succeed(worldOf(world).applyImpulse(BodyId{body}, fromC(impulse), pointIfAny(at)));
    });
}

scree_status scree_apply_force(scree_world world, scree_body body, scree_vec2 force,
                               const scree_vec2* at) {
    return call(
        [&] { succeed(worldOf(world).applyForce(BodyId{body}, fromC(force), pointIfAny(at))); });
}

scree_status scree_apply_torque(scree_world world, scree_body body, double torque) {
    return call([&] { succeed(worldOf(world).applyTorque(BodyId{body}, torque)); });
}

scree_status scree_get_body(scree_world world, scree_body body, scree_body_state* out) {
    return call(
        [&] { sized(out, "out") = describeBody(valueOf(worldOf(world).body(BodyId{body}))); });
}

scree_status scree_list_bodies(scree_world world, scree_body_state* out, size_t capacity,
                               size_t* count) {
    return call([&] { list(worldOf(world).bodies(), out, capacity, count, describeBody); });
}

scree_status scree_add_joint(scree_world world, const scree_joint_def* def, scree_joint* out) {
    return call([&] {
        const scree_joint_def& given = sized(def, "def");
        scree_joint& made = need(out, "out");
        const JointDef joint{toEnum(given.kind, kLastJointKind, "the joint's kind"),
                             BodyId{given.first},
                             when(given.second != 0, BodyId{given.second}),
                             fromC(given.at),
                             when(given.has_from, fromC(given.from)),
                             when(given.has_length, given.length),
                             {given.motor_speed, given.motor_torque},
                             when(given.breaks, given.breaks_above),
                             given.tick};
        made = number(valueOf(worldOf(world).addJoint(joint)));
    });
}

scree_status scree_remove_joint(scree_world world, scree_joint joint) {
    return call([&] { succeed(worldOf(world).removeJoint(JointId{joint})); });
}

scree_status scree_set_motor(scree_world world, scree_joint joint, double speed, double torque) {
    return call([&] { succeed(worldOf(world).setMotor(JointId{joint}, {speed, torque})); });
}

scree_status scree_list_joints(scree_world world, scree_joint_state* out, size_t capacity,
                               size_t* count) {
    return call([&] { list(worldOf(world).joints(), out, capacity, count, describeJoint); });
}
