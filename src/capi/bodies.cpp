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
    state.user_data = body.settings.userData;
    state.origin = toC(body.origin);
    state.axis = toC(body.axis);
    state.kinematic = body.kinematic;
    return state;
}

scree_joint_state describeJoint(const JointState& joint) {
    return {sizeof(scree_joint_state),
            static_cast<std::int32_t>(joint.kind),
            number(joint.id),
            number(joint.first),
            number(joint.second),
            toC(joint.from),
            toC(joint.to),
            joint.angle,
            joint.travel,
            joint.force,
            joint.motor.speed,
            joint.motor.torque};
}

BodySettings toSettings(const scree_body_settings* settings) {
    const scree_body_settings& given = sized(settings, "settings");
    return {fromC(given.filter), given.user_data,    given.gravity_scale,
            given.damping,       given.spin_damping, given.fixed_rotation};
}

scree_body_settings describeSettings(const BodySettings& own) {
    return {sizeof(scree_body_settings),
            toC(own.filter),
            own.userData,
            own.gravityScale,
            own.damping,
            own.spinDamping,
            own.fixedRotation};
}

std::optional<Vec2> pointIfAny(const scree_vec2* at) {
    return at != nullptr ? std::optional(fromC(*at)) : std::nullopt;
}

}  // namespace

scree_status scree_default_body_settings(scree_body_settings* settings) {
    return call([&] { sized(settings, "settings") = describeSettings({}); });
}

scree_status scree_add_body(scree_world world, const scree_shape* shape, const scree_body_def* def,
                            scree_body* out) {
    return call([&] {
        const scree_body_def given = readGrown(def, "def");
        scree_body& made = need(out, "out");
        made = number(valueOf(worldOf(world).addBody(
            {toShape(shape), given.material, when(given.has_temperature, given.temperature),
             given.name != nullptr ? given.name : "", given.angle, fromC(given.velocity),
             given.spin, given.kinematic, given.tick,
             given.settings != nullptr ? toSettings(given.settings) : BodySettings{}})));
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

scree_status scree_teleport_body(scree_world world, scree_body body, scree_vec2 position,
                                 double angle) {
    return call([&] { succeed(worldOf(world).teleport(BodyId{body}, fromC(position), angle)); });
}

scree_status scree_set_kinematic(scree_world world, scree_body body, bool kinematic) {
    return call([&] { succeed(worldOf(world).setKinematic(BodyId{body}, kinematic)); });
}

scree_status scree_configure_body(scree_world world, scree_body body,
                                  const scree_body_settings* settings) {
    return call([&] { succeed(worldOf(world).configure(BodyId{body}, toSettings(settings))); });
}

scree_status scree_get_body_settings(scree_world world, scree_body body, scree_body_settings* out) {
    return call([&] {
        sized(out, "out") = describeSettings(valueOf(worldOf(world).body(BodyId{body})).settings);
    });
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
        [&] { writeGrown(out, "out", describeBody(valueOf(worldOf(world).body(BodyId{body})))); });
}

scree_status scree_list_bodies(scree_world world, scree_body_state* out, size_t capacity,
                               size_t* count) {
    return call([&] { list(worldOf(world).bodies(), out, capacity, count, describeBody); });
}

scree_status scree_add_joint(scree_world world, const scree_joint_def* def, scree_joint* out) {
    return call([&] {
        const scree_joint_def given = readGrown(def, "def");
        scree_joint& made = need(out, "out");
        const JointDef joint{
            toEnum(given.kind, kLastJointKind, "the joint's kind"),
            BodyId{given.first},
            when(given.second != 0, BodyId{given.second}),
            fromC(given.at),
            when(given.has_from, fromC(given.from)),
            when(given.has_length, given.length),
            {given.motor_speed, given.motor_torque},
            when(given.breaks, given.breaks_above),
            given.tick,
            when(fromC(given.axis) != Vec2{}, fromC(given.axis)),
            when(given.has_limits, JointLimits{given.limits.lower, given.limits.upper}),
            when(given.has_spring, Spring{given.spring_frequency, given.spring_damping}),
            when(given.has_max_force, given.max_force),
            given.has_friction ? given.friction : JointDef{}.friction,
            given.tied};
        made = number(valueOf(worldOf(world).addJoint(joint)));
    });
}

scree_status scree_remove_joint(scree_world world, scree_joint joint) {
    return call([&] { succeed(worldOf(world).removeJoint(JointId{joint})); });
}

scree_status scree_set_motor(scree_world world, scree_joint joint, double speed, double torque) {
    return call([&] { succeed(worldOf(world).setMotor(JointId{joint}, {speed, torque})); });
}

scree_status scree_set_limits(scree_world world, scree_joint joint, const scree_limits* limits) {
    return call([&] {
        std::optional<JointLimits> own;
        if (limits != nullptr) own = {limits->lower, limits->upper};
        succeed(worldOf(world).setLimits(JointId{joint}, own));
    });
}

scree_status scree_set_length(scree_world world, scree_joint joint, double length) {
    return call([&] { succeed(worldOf(world).setLength(JointId{joint}, length)); });
}

scree_status scree_set_target(scree_world world, scree_joint joint, scree_vec2 target) {
    return call([&] { succeed(worldOf(world).setTarget(JointId{joint}, fromC(target))); });
}

scree_status scree_get_joint(scree_world world, scree_joint joint, scree_joint_state* out) {
    return call([&] {
        writeGrown(out, "out", describeJoint(valueOf(worldOf(world).joint(JointId{joint}))));
    });
}

scree_status scree_list_joints(scree_world world, scree_joint_state* out, size_t capacity,
                               size_t* count) {
    return call([&] { list(worldOf(world).joints(), out, capacity, count, describeJoint); });
}
