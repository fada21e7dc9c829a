// Generated from the C headers by bindings/generator. Do not edit.
// clang-format off
#include <array>

#include "api.hpp"

namespace scree::gd {
namespace {

constexpr std::array kWorldDefLayoutFields{
    Field{"bounds", Kind::Rect, Role::Value, nullptr, "Its edges are solid. All zeros make the world endless.", offsetof(scree_world_def, bounds), kNoOffset, kNoOffset},
    Field{"seed", Kind::Uint64, Role::Value, nullptr, "", offsetof(scree_world_def, seed), kNoOffset, kNoOffset},
    Field{"gravity", Kind::Double, Role::Value, nullptr, "cells/s^2, downwards", offsetof(scree_world_def, gravity), kNoOffset, kNoOffset},
    Field{"ambient", Kind::Double, Role::Value, nullptr, "The air's temperature.", offsetof(scree_world_def, ambient), kNoOffset, kNoOffset},
    Field{"pressure", Kind::Bool, Role::Value, nullptr, "Weight, and the levelling of liquids.", offsetof(scree_world_def, pressure), kNoOffset, kNoOffset},
    Field{"breakage", Kind::Bool, Role::Value, nullptr, "Whether pressure may crush and break.", offsetof(scree_world_def, breakage), kNoOffset, kNoOffset},
    Field{"detach", Kind::Bool, Role::Value, nullptr, "Whether terrain that is cut loose falls.", offsetof(scree_world_def, detach), kNoOffset, kNoOffset},
    Field{"options", Kind::Uint64, Role::Value, nullptr, "Any of the bits below, or 0.", offsetof(scree_world_def, options), kNoOffset, kNoOffset},
};
constexpr Layout kWorldDefLayout{"world_def", sizeof(scree_world_def), true, invoke<scree_default_world>, kWorldDefLayoutFields};
constexpr std::array kGetWorldDefParameters{
    Field{"out", Kind::Struct, Role::Out, &kWorldDefLayout},
};
constexpr std::array kWorldStateLayoutFields{
    Field{"tick", Kind::Uint64, Role::Value, nullptr, "", offsetof(scree_world_state, tick), kNoOffset, kNoOffset},
    Field{"at_rest", Kind::Bool, Role::Value, nullptr, "No later tick will change a cell, unless the game does.", offsetof(scree_world_state, at_rest), kNoOffset, kNoOffset},
    Field{"awake_chunks", Kind::Int32, Role::Value, nullptr, "How many chunks of 64 by 64 cells the next tick will visit.", offsetof(scree_world_state, awake_chunks), kNoOffset, kNoOffset},
    Field{"materials", Kind::Size, Role::Value, nullptr, "How many materials there are, counting [code]empty[/code].", offsetof(scree_world_state, materials), kNoOffset, kNoOffset},
    Field{"particles", Kind::Size, Role::Value, nullptr, "Cells in flight.", offsetof(scree_world_state, particles), kNoOffset, kNoOffset},
    Field{"dropped_events", Kind::Size, Role::Value, nullptr, "Events of the last step beyond the limit of 256 of a kind.", offsetof(scree_world_state, dropped_events), kNoOffset, kNoOffset},
};
constexpr Layout kWorldStateLayout{"world_state", sizeof(scree_world_state), true, nullptr, kWorldStateLayoutFields};
constexpr std::array kGetStateParameters{
    Field{"out", Kind::Struct, Role::Out, &kWorldStateLayout},
};
constexpr std::array kHashParameters{
    Field{"out", Kind::Uint64, Role::Out, nullptr},
};
constexpr std::array kFindMaterialParameters{
    Field{"name", Kind::Text, Role::Value, nullptr},
    Field{"out", Kind::Material, Role::Out, nullptr},
};
constexpr std::array kMaterialInfoLayoutFields{
    Field{"state", Kind::Int32, Role::Value, nullptr, "", offsetof(scree_material_info, state), kNoOffset, kNoOffset},
    Field{"name", Kind::Text, Role::Value, nullptr, "", offsetof(scree_material_info, name), kNoOffset, kNoOffset},
    Field{"color", Kind::Color, Role::Value, nullptr, "", offsetof(scree_material_info, color), kNoOffset, kNoOffset},
    Field{"immovable", Kind::Bool, Role::Value, nullptr, "", offsetof(scree_material_info, immovable), kNoOffset, kNoOffset},
    Field{"density", Kind::Double, Role::Value, nullptr, "kg/m^3", offsetof(scree_material_info, density), kNoOffset, kNoOffset},
    Field{"hardness", Kind::Double, Role::Value, nullptr, "The power that digging must exceed.", offsetof(scree_material_info, hardness), kNoOffset, kNoOffset},
};
constexpr Layout kMaterialInfoLayout{"material_info", sizeof(scree_material_info), true, nullptr, kMaterialInfoLayoutFields};
constexpr std::array kGetMaterialParameters{
    Field{"material", Kind::Material, Role::Value, nullptr},
    Field{"out", Kind::Struct, Role::Out, &kMaterialInfoLayout},
};
constexpr std::array kShapeLayoutFields{
    Field{"kind", Kind::Int32, Role::Value, nullptr, "", offsetof(scree_shape, kind), kNoOffset, kNoOffset},
    Field{"rect", Kind::Rect, Role::Value, nullptr, "For [constant Scree.RECT] and [constant Scree.STENCIL].", offsetof(scree_shape, rect), kNoOffset, kNoOffset},
    Field{"at", Kind::Point, Role::Value, nullptr, "The centre of [constant Scree.DISC], or the start of [constant Scree.LINE].", offsetof(scree_shape, at), kNoOffset, kNoOffset},
    Field{"to", Kind::Point, Role::Value, nullptr, "The end of [constant Scree.LINE].", offsetof(scree_shape, to), kNoOffset, kNoOffset},
    Field{"radius", Kind::Int32, Role::Value, nullptr, "For [constant Scree.DISC] and [constant Scree.LINE].", offsetof(scree_shape, radius), kNoOffset, kNoOffset},
    Field{"materials", Kind::Material, Role::Array, nullptr, "", offsetof(scree_shape, materials), kNoOffset, offsetof(scree_shape, cell_count)},
    Field{"art", Kind::Color, Role::Array, nullptr, "Colours that solids keep, unless alpha is 0. May be null.", offsetof(scree_shape, art), kNoOffset, offsetof(scree_shape, cell_count)},
    Field{"temperatures", Kind::Float, Role::Array, nullptr, "May be null.", offsetof(scree_shape, temperatures), kNoOffset, offsetof(scree_shape, cell_count)},
    Field{"crumbs", Kind::Byte, Role::Array, nullptr, "Whether each solid is placed as a loose crumb. May be null.", offsetof(scree_shape, crumbs), kNoOffset, offsetof(scree_shape, cell_count)},
};
constexpr Layout kShapeLayout{"shape", sizeof(scree_shape), true, nullptr, kShapeLayoutFields};
constexpr std::array kPlaceDefLayoutFields{
    Field{"material", Kind::Material, Role::Value, nullptr, "Fills the shape, unless that is a stencil.", offsetof(scree_place_def, material), kNoOffset, kNoOffset},
    Field{"temperature", Kind::Double, Role::Value, nullptr, "", offsetof(scree_place_def, temperature), offsetof(scree_place_def, has_temperature), kNoOffset},
    Field{"tick", Kind::Uint64, Role::Value, nullptr, "", offsetof(scree_place_def, tick), kNoOffset, kNoOffset},
    Field{"over", Kind::Material, Role::Array, nullptr, "", offsetof(scree_place_def, over), kNoOffset, offsetof(scree_place_def, over_count)},
};
constexpr Layout kPlaceDefLayout{"place_def", sizeof(scree_place_def), true, nullptr, kPlaceDefLayoutFields};
constexpr std::array kPlaceParameters{
    Field{"shape", Kind::Struct, Role::Pointer, &kShapeLayout},
    Field{"def", Kind::Struct, Role::Pointer, &kPlaceDefLayout},
};
constexpr std::array kPlaceCountedParameters{
    Field{"shape", Kind::Struct, Role::Pointer, &kShapeLayout},
    Field{"def", Kind::Struct, Role::Pointer, &kPlaceDefLayout},
    Field{"changed", Kind::Uint64, Role::Out, nullptr},
};
constexpr std::array kDigDefLayoutFields{
    Field{"power", Kind::Double, Role::Value, nullptr, "Solids that are at least this hard, or immovable, are not dug.", offsetof(scree_dig_def, power), kNoOffset, kNoOffset},
    Field{"only", Kind::Material, Role::Array, nullptr, "", offsetof(scree_dig_def, only), kNoOffset, offsetof(scree_dig_def, only_count)},
};
constexpr Layout kDigDefLayout{"dig_def", sizeof(scree_dig_def), true, invoke<scree_default_dig>, kDigDefLayoutFields};
constexpr std::array kAmountLayoutFields{
    Field{"material", Kind::Material, Role::Value, nullptr, "", offsetof(scree_amount, material), kNoOffset, kNoOffset},
    Field{"cells", Kind::Uint64, Role::Value, nullptr, "", offsetof(scree_amount, cells), kNoOffset, kNoOffset},
};
constexpr Layout kAmountLayout{"amount", sizeof(scree_amount), false, nullptr, kAmountLayoutFields};
constexpr std::array kDigParameters{
    Field{"shape", Kind::Struct, Role::Pointer, &kShapeLayout},
    Field{"def", Kind::Struct, Role::Pointer, &kDigDefLayout, "", 0, kNoOffset, kNoOffset, true},
    Field{"taken", Kind::Struct, Role::View, &kAmountLayout},
};
constexpr std::array kAddHeatParameters{
    Field{"shape", Kind::Struct, Role::Pointer, &kShapeLayout},
    Field{"degrees", Kind::Double, Role::Value, nullptr},
};
constexpr std::array kStainParameters{
    Field{"shape", Kind::Struct, Role::Pointer, &kShapeLayout},
    Field{"color", Kind::Color, Role::Value, nullptr},
    Field{"only", Kind::Material, Role::Array, nullptr, "", 0, kNoOffset, kNoOffset, true},
    Field{"changed", Kind::Uint64, Role::Out, nullptr},
};
constexpr std::array kPushParameters{
    Field{"shape", Kind::Struct, Role::Pointer, &kShapeLayout},
    Field{"velocity", Kind::Vec2, Role::Value, nullptr},
    Field{"only", Kind::Material, Role::Array, nullptr, "", 0, kNoOffset, kNoOffset, true},
    Field{"changed", Kind::Uint64, Role::Out, nullptr},
};
constexpr std::array kConvertParameters{
    Field{"shape", Kind::Struct, Role::Pointer, &kShapeLayout},
    Field{"from", Kind::Material, Role::Value, nullptr},
    Field{"into", Kind::Material, Role::Value, nullptr},
    Field{"changed", Kind::Uint64, Role::Out, nullptr},
};
constexpr std::array kParticleDefLayoutFields{
    Field{"material", Kind::Material, Role::Value, nullptr, "", offsetof(scree_particle_def, material), kNoOffset, kNoOffset},
    Field{"position", Kind::Vec2, Role::Value, nullptr, "", offsetof(scree_particle_def, position), kNoOffset, kNoOffset},
    Field{"velocity", Kind::Vec2, Role::Value, nullptr, "", offsetof(scree_particle_def, velocity), kNoOffset, kNoOffset},
    Field{"temperature", Kind::Double, Role::Value, nullptr, "", offsetof(scree_particle_def, temperature), offsetof(scree_particle_def, has_temperature), kNoOffset},
};
constexpr Layout kParticleDefLayout{"particle_def", sizeof(scree_particle_def), true, nullptr, kParticleDefLayoutFields};
constexpr std::array kAddParticleParameters{
    Field{"def", Kind::Struct, Role::Pointer, &kParticleDefLayout},
};
constexpr std::array kFlowDefLayoutFields{
    Field{"drains", Kind::Bool, Role::Value, nullptr, "", offsetof(scree_flow_def, drains), kNoOffset, kNoOffset},
    Field{"rect", Kind::Rect, Role::Value, nullptr, "", offsetof(scree_flow_def, rect), kNoOffset, kNoOffset},
    Field{"material", Kind::Material, Role::Value, nullptr, "A drain takes only this; with 0, all but solids.", offsetof(scree_flow_def, material), kNoOffset, kNoOffset},
    Field{"rate", Kind::Double, Role::Value, nullptr, "cells/s", offsetof(scree_flow_def, rate), kNoOffset, kNoOffset},
    Field{"total", Kind::Uint64, Role::Value, nullptr, "Cells after which it stops.", offsetof(scree_flow_def, total), offsetof(scree_flow_def, has_total), kNoOffset},
    Field{"tick", Kind::Uint64, Role::Value, nullptr, "", offsetof(scree_flow_def, tick), kNoOffset, kNoOffset},
    Field{"outlet", Kind::Rect, Role::Value, nullptr, "Unless this is all zeros, the flow is a pump, which moves the cells from [code]rect[/code] to here.", offsetof(scree_flow_def, outlet), kNoOffset, kNoOffset},
};
constexpr Layout kFlowDefLayout{"flow_def", sizeof(scree_flow_def), true, invoke<scree_default_flow>, kFlowDefLayoutFields};
constexpr std::array kAddFlowParameters{
    Field{"def", Kind::Struct, Role::Pointer, &kFlowDefLayout},
    Field{"out", Kind::Uint64, Role::Out, nullptr},
};
constexpr std::array kRemoveFlowParameters{
    Field{"flow", Kind::Uint64, Role::Value, nullptr},
};
constexpr std::array kMoveFlowParameters{
    Field{"flow", Kind::Uint64, Role::Value, nullptr},
    Field{"rect", Kind::Rect, Role::Value, nullptr},
};
constexpr std::array kFlowStateLayoutFields{
    Field{"drains", Kind::Bool, Role::Value, nullptr, "", offsetof(scree_flow_state, drains), kNoOffset, kNoOffset},
    Field{"id", Kind::Uint64, Role::Value, nullptr, "", offsetof(scree_flow_state, id), kNoOffset, kNoOffset},
    Field{"rect", Kind::Rect, Role::Value, nullptr, "", offsetof(scree_flow_state, rect), kNoOffset, kNoOffset},
    Field{"material", Kind::Material, Role::Value, nullptr, "", offsetof(scree_flow_state, material), kNoOffset, kNoOffset},
    Field{"rate", Kind::Double, Role::Value, nullptr, "", offsetof(scree_flow_state, rate), kNoOffset, kNoOffset},
    Field{"total", Kind::Uint64, Role::Value, nullptr, "The cells that remain until it stops.", offsetof(scree_flow_state, total), offsetof(scree_flow_state, has_total), kNoOffset},
    Field{"outlet", Kind::Rect, Role::Value, nullptr, "All zeros, unless it is a pump.", offsetof(scree_flow_state, outlet), kNoOffset, kNoOffset},
};
constexpr Layout kFlowStateLayout{"flow_state", sizeof(scree_flow_state), true, nullptr, kFlowStateLayoutFields};
constexpr std::array kListFlowsParameters{
    Field{"out", Kind::Struct, Role::List, &kFlowStateLayout},
};
constexpr std::array kExplosionDefLayoutFields{
    Field{"at", Kind::Vec2, Role::Value, nullptr, "", offsetof(scree_explosion_def, at), kNoOffset, kNoOffset},
    Field{"radius", Kind::Double, Role::Value, nullptr, "It digs out to here, and pushes out to twice as far.", offsetof(scree_explosion_def, radius), kNoOffset, kNoOffset},
    Field{"power", Kind::Double, Role::Value, nullptr, "It digs only solids of lower hardness. It also scales the impulse.", offsetof(scree_explosion_def, power), kNoOffset, kNoOffset},
    Field{"temperature", Kind::Double, Role::Value, nullptr, "", offsetof(scree_explosion_def, temperature), kNoOffset, kNoOffset},
    Field{"flame", Kind::Material, Role::Value, nullptr, "A gas to leave in the crater.", offsetof(scree_explosion_def, flame), kNoOffset, kNoOffset},
    Field{"debris", Kind::Double, Role::Value, nullptr, "The share of dug cells that is thrown. The rest is destroyed.", offsetof(scree_explosion_def, debris), kNoOffset, kNoOffset},
    Field{"tick", Kind::Uint64, Role::Value, nullptr, "", offsetof(scree_explosion_def, tick), kNoOffset, kNoOffset},
};
constexpr Layout kExplosionDefLayout{"explosion_def", sizeof(scree_explosion_def), true, invoke<scree_default_explosion>, kExplosionDefLayoutFields};
constexpr std::array kExplodeParameters{
    Field{"def", Kind::Struct, Role::Pointer, &kExplosionDefLayout},
};
constexpr std::array kFilterLayoutFields{
    Field{"category", Kind::Uint32, Role::Value, nullptr, "", offsetof(scree_filter, category), kNoOffset, kNoOffset},
    Field{"mask", Kind::Uint32, Role::Value, nullptr, "", offsetof(scree_filter, mask), kNoOffset, kNoOffset},
};
constexpr Layout kFilterLayout{"filter", sizeof(scree_filter), false, nullptr, kFilterLayoutFields};
constexpr std::array kBodySettingsLayoutFields{
    Field{"filter", Kind::Struct, Role::Value, &kFilterLayout, "", offsetof(scree_body_settings, filter), kNoOffset, kNoOffset},
    Field{"user_data", Kind::Uint64, Role::Value, nullptr, "", offsetof(scree_body_settings, user_data), kNoOffset, kNoOffset},
    Field{"gravity_scale", Kind::Double, Role::Value, nullptr, "", offsetof(scree_body_settings, gravity_scale), kNoOffset, kNoOffset},
    Field{"damping", Kind::Double, Role::Value, nullptr, "1/s: the rate at which it loses its speed.", offsetof(scree_body_settings, damping), kNoOffset, kNoOffset},
    Field{"spin_damping", Kind::Double, Role::Value, nullptr, "", offsetof(scree_body_settings, spin_damping), kNoOffset, kNoOffset},
    Field{"fixed_rotation", Kind::Bool, Role::Value, nullptr, "", offsetof(scree_body_settings, fixed_rotation), kNoOffset, kNoOffset},
};
constexpr Layout kBodySettingsLayout{"body_settings", sizeof(scree_body_settings), true, invoke<scree_default_body_settings>, kBodySettingsLayoutFields};
constexpr std::array kBodyDefLayoutFields{
    Field{"material", Kind::Material, Role::Value, nullptr, "Must be a solid. A stencil names its own materials.", offsetof(scree_body_def, material), kNoOffset, kNoOffset},
    Field{"temperature", Kind::Double, Role::Value, nullptr, "", offsetof(scree_body_def, temperature), offsetof(scree_body_def, has_temperature), kNoOffset},
    Field{"name", Kind::Text, Role::Value, nullptr, "For the game's use. May be null.", offsetof(scree_body_def, name), kNoOffset, kNoOffset},
    Field{"angle", Kind::Double, Role::Value, nullptr, "", offsetof(scree_body_def, angle), kNoOffset, kNoOffset},
    Field{"velocity", Kind::Vec2, Role::Value, nullptr, "", offsetof(scree_body_def, velocity), kNoOffset, kNoOffset},
    Field{"spin", Kind::Double, Role::Value, nullptr, "", offsetof(scree_body_def, spin), kNoOffset, kNoOffset},
    Field{"kinematic", Kind::Bool, Role::Value, nullptr, "Keeps the velocity that it is given, whatever it meets.", offsetof(scree_body_def, kinematic), kNoOffset, kNoOffset},
    Field{"tick", Kind::Uint64, Role::Value, nullptr, "", offsetof(scree_body_def, tick), kNoOffset, kNoOffset},
    Field{"settings", Kind::Struct, Role::Pointer, &kBodySettingsLayout, "May be null.", offsetof(scree_body_def, settings), kNoOffset, kNoOffset},
};
constexpr Layout kBodyDefLayout{"body_def", sizeof(scree_body_def), true, nullptr, kBodyDefLayoutFields};
constexpr std::array kAddBodyParameters{
    Field{"shape", Kind::Struct, Role::Pointer, &kShapeLayout},
    Field{"def", Kind::Struct, Role::Pointer, &kBodyDefLayout},
    Field{"out", Kind::Uint64, Role::Out, nullptr},
};
constexpr std::array kTurnIntoBodyParameters{
    Field{"shape", Kind::Struct, Role::Pointer, &kShapeLayout},
    Field{"out", Kind::Uint64, Role::Out, nullptr},
};
constexpr std::array kTurnIntoTerrainParameters{
    Field{"body", Kind::Uint64, Role::Value, nullptr},
};
constexpr std::array kRemoveBodyParameters{
    Field{"body", Kind::Uint64, Role::Value, nullptr},
};
constexpr std::array kSetBodyVelocityParameters{
    Field{"body", Kind::Uint64, Role::Value, nullptr},
    Field{"velocity", Kind::Vec2, Role::Value, nullptr},
    Field{"spin", Kind::Double, Role::Value, nullptr},
};
constexpr std::array kTeleportBodyParameters{
    Field{"body", Kind::Uint64, Role::Value, nullptr},
    Field{"position", Kind::Vec2, Role::Value, nullptr},
    Field{"angle", Kind::Double, Role::Value, nullptr},
};
constexpr std::array kSetKinematicParameters{
    Field{"body", Kind::Uint64, Role::Value, nullptr},
    Field{"kinematic", Kind::Bool, Role::Value, nullptr},
};
constexpr std::array kConfigureBodyParameters{
    Field{"body", Kind::Uint64, Role::Value, nullptr},
    Field{"settings", Kind::Struct, Role::Pointer, &kBodySettingsLayout},
};
constexpr std::array kGetBodySettingsParameters{
    Field{"body", Kind::Uint64, Role::Value, nullptr},
    Field{"out", Kind::Struct, Role::Out, &kBodySettingsLayout},
};
constexpr std::array kApplyImpulseParameters{
    Field{"body", Kind::Uint64, Role::Value, nullptr},
    Field{"impulse", Kind::Vec2, Role::Value, nullptr},
    Field{"at", Kind::Vec2, Role::Pointer, nullptr, "", 0, kNoOffset, kNoOffset, true},
};
constexpr std::array kApplyForceParameters{
    Field{"body", Kind::Uint64, Role::Value, nullptr},
    Field{"force", Kind::Vec2, Role::Value, nullptr},
    Field{"at", Kind::Vec2, Role::Pointer, nullptr, "", 0, kNoOffset, kNoOffset, true},
};
constexpr std::array kApplyTorqueParameters{
    Field{"body", Kind::Uint64, Role::Value, nullptr},
    Field{"torque", Kind::Double, Role::Value, nullptr},
};
constexpr std::array kBodyStateLayoutFields{
    Field{"id", Kind::Uint64, Role::Value, nullptr, "", offsetof(scree_body_state, id), kNoOffset, kNoOffset},
    Field{"position", Kind::Vec2, Role::Value, nullptr, "The centre of mass.", offsetof(scree_body_state, position), kNoOffset, kNoOffset},
    Field{"angle", Kind::Double, Role::Value, nullptr, "", offsetof(scree_body_state, angle), kNoOffset, kNoOffset},
    Field{"velocity", Kind::Vec2, Role::Value, nullptr, "", offsetof(scree_body_state, velocity), kNoOffset, kNoOffset},
    Field{"spin", Kind::Double, Role::Value, nullptr, "", offsetof(scree_body_state, spin), kNoOffset, kNoOffset},
    Field{"mass", Kind::Double, Role::Value, nullptr, "", offsetof(scree_body_state, mass), kNoOffset, kNoOffset},
    Field{"cells", Kind::Int32, Role::Value, nullptr, "", offsetof(scree_body_state, cells), kNoOffset, kNoOffset},
    Field{"awake", Kind::Bool, Role::Value, nullptr, "", offsetof(scree_body_state, awake), kNoOffset, kNoOffset},
    Field{"frozen", Kind::Bool, Role::Value, nullptr, "It stands still, because it is in or near a stream's frozen chunks.", offsetof(scree_body_state, frozen), kNoOffset, kNoOffset},
    Field{"name", Kind::Chars, Role::Value, nullptr, "", offsetof(scree_body_state, name), kNoOffset, kNoOffset},
    Field{"user_data", Kind::Uint64, Role::Value, nullptr, "", offsetof(scree_body_state, user_data), kNoOffset, kNoOffset},
    Field{"origin", Kind::Vec2, Role::Value, nullptr, "The point that was its centre of mass when it was made. Damage never shifts it.", offsetof(scree_body_state, origin), kNoOffset, kNoOffset},
    Field{"axis", Kind::Vec2, Role::Value, nullptr, "The cosine and the sine of [code]angle[/code], the same on every platform.", offsetof(scree_body_state, axis), kNoOffset, kNoOffset},
    Field{"kinematic", Kind::Bool, Role::Value, nullptr, "", offsetof(scree_body_state, kinematic), kNoOffset, kNoOffset},
};
constexpr Layout kBodyStateLayout{"body_state", sizeof(scree_body_state), true, nullptr, kBodyStateLayoutFields};
constexpr std::array kGetBodyParameters{
    Field{"body", Kind::Uint64, Role::Value, nullptr},
    Field{"out", Kind::Struct, Role::Out, &kBodyStateLayout},
};
constexpr std::array kListBodiesParameters{
    Field{"out", Kind::Struct, Role::List, &kBodyStateLayout},
};
constexpr std::array kLimitsLayoutFields{
    Field{"lower", Kind::Double, Role::Value, nullptr, "", offsetof(scree_limits, lower), kNoOffset, kNoOffset},
    Field{"upper", Kind::Double, Role::Value, nullptr, "", offsetof(scree_limits, upper), kNoOffset, kNoOffset},
};
constexpr Layout kLimitsLayout{"limits", sizeof(scree_limits), false, nullptr, kLimitsLayoutFields};
constexpr std::array kJointDefLayoutFields{
    Field{"kind", Kind::Int32, Role::Value, nullptr, "", offsetof(scree_joint_def, kind), kNoOffset, kNoOffset},
    Field{"first", Kind::Uint64, Role::Value, nullptr, "", offsetof(scree_joint_def, first), kNoOffset, kNoOffset},
    Field{"second", Kind::Uint64, Role::Value, nullptr, "0 fixes it to the world.", offsetof(scree_joint_def, second), kNoOffset, kNoOffset},
    Field{"at", Kind::Vec2, Role::Value, nullptr, "For a rope or a spring, its end on [code]second[/code].", offsetof(scree_joint_def, at), kNoOffset, kNoOffset},
    Field{"from", Kind::Vec2, Role::Value, nullptr, "", offsetof(scree_joint_def, from), offsetof(scree_joint_def, has_from), kNoOffset},
    Field{"length", Kind::Double, Role::Value, nullptr, "", offsetof(scree_joint_def, length), offsetof(scree_joint_def, has_length), kNoOffset},
    Field{"motor_speed", Kind::Double, Role::Value, nullptr, "For a hinge or a wheel in rad/s, and for a slider in cells/s.", offsetof(scree_joint_def, motor_speed), kNoOffset, kNoOffset},
    Field{"motor_torque", Kind::Double, Role::Value, nullptr, "The motor's greatest torque or force; at 0 it is off.", offsetof(scree_joint_def, motor_torque), kNoOffset, kNoOffset},
    Field{"breaks_above", Kind::Double, Role::Value, nullptr, "A force. A body weighs its mass times the world's gravity.", offsetof(scree_joint_def, breaks_above), offsetof(scree_joint_def, breaks), kNoOffset},
    Field{"tick", Kind::Uint64, Role::Value, nullptr, "", offsetof(scree_joint_def, tick), kNoOffset, kNoOffset},
    Field{"axis", Kind::Vec2, Role::Value, nullptr, "For a slider or a wheel. Zeros mean down.", offsetof(scree_joint_def, axis), kNoOffset, kNoOffset},
    Field{"limits", Kind::Struct, Role::Value, &kLimitsLayout, "", offsetof(scree_joint_def, limits), offsetof(scree_joint_def, has_limits), kNoOffset},
    Field{"spring_frequency", Kind::Double, Role::Value, nullptr, "", offsetof(scree_joint_def, spring_frequency), offsetof(scree_joint_def, has_spring), kNoOffset},
    Field{"spring_damping", Kind::Double, Role::Value, nullptr, "As a share of critical damping.", offsetof(scree_joint_def, spring_damping), offsetof(scree_joint_def, has_spring), kNoOffset},
    Field{"max_force", Kind::Double, Role::Value, nullptr, "", offsetof(scree_joint_def, max_force), offsetof(scree_joint_def, has_max_force), kNoOffset},
    Field{"friction", Kind::Double, Role::Value, nullptr, "", offsetof(scree_joint_def, friction), offsetof(scree_joint_def, has_friction), kNoOffset},
    Field{"tied", Kind::Bool, Role::Value, nullptr, "It breaks when the terrain at its end on the world goes.", offsetof(scree_joint_def, tied), kNoOffset, kNoOffset},
};
constexpr Layout kJointDefLayout{"joint_def", sizeof(scree_joint_def), true, nullptr, kJointDefLayoutFields};
constexpr std::array kAddJointParameters{
    Field{"def", Kind::Struct, Role::Pointer, &kJointDefLayout},
    Field{"out", Kind::Uint64, Role::Out, nullptr},
};
constexpr std::array kRemoveJointParameters{
    Field{"joint", Kind::Uint64, Role::Value, nullptr},
};
constexpr std::array kSetMotorParameters{
    Field{"joint", Kind::Uint64, Role::Value, nullptr},
    Field{"speed", Kind::Double, Role::Value, nullptr},
    Field{"torque", Kind::Double, Role::Value, nullptr},
};
constexpr std::array kSetLimitsParameters{
    Field{"joint", Kind::Uint64, Role::Value, nullptr},
    Field{"limits", Kind::Struct, Role::Pointer, &kLimitsLayout, "", 0, kNoOffset, kNoOffset, true},
};
constexpr std::array kSetLengthParameters{
    Field{"joint", Kind::Uint64, Role::Value, nullptr},
    Field{"length", Kind::Double, Role::Value, nullptr},
};
constexpr std::array kSetTargetParameters{
    Field{"joint", Kind::Uint64, Role::Value, nullptr},
    Field{"target", Kind::Vec2, Role::Value, nullptr},
};
constexpr std::array kJointStateLayoutFields{
    Field{"kind", Kind::Int32, Role::Value, nullptr, "", offsetof(scree_joint_state, kind), kNoOffset, kNoOffset},
    Field{"id", Kind::Uint64, Role::Value, nullptr, "", offsetof(scree_joint_state, id), kNoOffset, kNoOffset},
    Field{"first", Kind::Uint64, Role::Value, nullptr, "", offsetof(scree_joint_state, first), kNoOffset, kNoOffset},
    Field{"second", Kind::Uint64, Role::Value, nullptr, "", offsetof(scree_joint_state, second), kNoOffset, kNoOffset},
    Field{"from", Kind::Vec2, Role::Value, nullptr, "Its end on [code]first[/code].", offsetof(scree_joint_state, from), kNoOffset, kNoOffset},
    Field{"to", Kind::Vec2, Role::Value, nullptr, "", offsetof(scree_joint_state, to), kNoOffset, kNoOffset},
    Field{"angle", Kind::Double, Role::Value, nullptr, "How far [code]first[/code] has turned against [code]second[/code].", offsetof(scree_joint_state, angle), kNoOffset, kNoOffset},
    Field{"travel", Kind::Double, Role::Value, nullptr, "Along the axis, if it has one, or else the distance between its ends.", offsetof(scree_joint_state, travel), kNoOffset, kNoOffset},
    Field{"force", Kind::Double, Role::Value, nullptr, "", offsetof(scree_joint_state, force), kNoOffset, kNoOffset},
    Field{"motor_speed", Kind::Double, Role::Value, nullptr, "", offsetof(scree_joint_state, motor_speed), kNoOffset, kNoOffset},
    Field{"motor_torque", Kind::Double, Role::Value, nullptr, "", offsetof(scree_joint_state, motor_torque), kNoOffset, kNoOffset},
};
constexpr Layout kJointStateLayout{"joint_state", sizeof(scree_joint_state), true, nullptr, kJointStateLayoutFields};
constexpr std::array kGetJointParameters{
    Field{"joint", Kind::Uint64, Role::Value, nullptr},
    Field{"out", Kind::Struct, Role::Out, &kJointStateLayout},
};
constexpr std::array kListJointsParameters{
    Field{"out", Kind::Struct, Role::List, &kJointStateLayout},
};
constexpr std::array kCharacterDefLayoutFields{
    Field{"position", Kind::Vec2, Role::Value, nullptr, "Where its feet are.", offsetof(scree_character_def, position), kNoOffset, kNoOffset},
    Field{"width", Kind::Int32, Role::Value, nullptr, "", offsetof(scree_character_def, width), kNoOffset, kNoOffset},
    Field{"height", Kind::Int32, Role::Value, nullptr, "", offsetof(scree_character_def, height), kNoOffset, kNoOffset},
    Field{"mask", Kind::Byte, Role::Array, nullptr, "Row by row. 0 is outside the shape.", offsetof(scree_character_def, mask), kNoOffset, offsetof(scree_character_def, mask_count)},
    Field{"density", Kind::Double, Role::Value, nullptr, "kg/m^3", offsetof(scree_character_def, density), kNoOffset, kNoOffset},
    Field{"step_height", Kind::Int32, Role::Value, nullptr, "", offsetof(scree_character_def, step_height), kNoOffset, kNoOffset},
    Field{"acceleration", Kind::Double, Role::Value, nullptr, "cells/s^2", offsetof(scree_character_def, acceleration), kNoOffset, kNoOffset},
    Field{"air_acceleration", Kind::Double, Role::Value, nullptr, "", offsetof(scree_character_def, air_acceleration), kNoOffset, kNoOffset},
    Field{"strength", Kind::Double, Role::Value, nullptr, "How hard it pushes bodies, in multiples of its weight.", offsetof(scree_character_def, strength), kNoOffset, kNoOffset},
    Field{"user_data", Kind::Uint64, Role::Value, nullptr, "", offsetof(scree_character_def, user_data), kNoOffset, kNoOffset},
    Field{"filter", Kind::Struct, Role::Value, &kFilterLayout, "", offsetof(scree_character_def, filter), offsetof(scree_character_def, has_filter), kNoOffset},
    Field{"solid", Kind::Bool, Role::Value, nullptr, "Solid characters block each other, and prop up light bodies.", offsetof(scree_character_def, solid), kNoOffset, kNoOffset},
    Field{"flies", Kind::Bool, Role::Value, nullptr, "It ignores gravity, and is steered along both axes.", offsetof(scree_character_def, flies), kNoOffset, kNoOffset},
};
constexpr Layout kCharacterDefLayout{"character_def", sizeof(scree_character_def), true, invoke<scree_default_character>, kCharacterDefLayoutFields};
constexpr std::array kAddCharacterParameters{
    Field{"def", Kind::Struct, Role::Pointer, &kCharacterDefLayout},
    Field{"out", Kind::Uint64, Role::Out, nullptr},
};
constexpr std::array kRemoveCharacterParameters{
    Field{"character", Kind::Uint64, Role::Value, nullptr},
};
constexpr std::array kConfigureCharacterParameters{
    Field{"character", Kind::Uint64, Role::Value, nullptr},
    Field{"def", Kind::Struct, Role::Pointer, &kCharacterDefLayout},
};
constexpr std::array kGetCharacterDefParameters{
    Field{"character", Kind::Uint64, Role::Value, nullptr},
    Field{"out", Kind::Struct, Role::Out, &kCharacterDefLayout},
};
constexpr std::array kSteerParameters{
    Field{"character", Kind::Uint64, Role::Value, nullptr},
    Field{"velocity", Kind::Vec2, Role::Value, nullptr},
    Field{"jump", Kind::Double, Role::Value, nullptr},
};
constexpr std::array kSetCharacterVelocityParameters{
    Field{"character", Kind::Uint64, Role::Value, nullptr},
    Field{"velocity", Kind::Vec2, Role::Value, nullptr},
};
constexpr std::array kTeleportParameters{
    Field{"character", Kind::Uint64, Role::Value, nullptr},
    Field{"position", Kind::Vec2, Role::Value, nullptr},
};
constexpr std::array kCharacterStateLayoutFields{
    Field{"id", Kind::Uint64, Role::Value, nullptr, "", offsetof(scree_character_state, id), kNoOffset, kNoOffset},
    Field{"position", Kind::Vec2, Role::Value, nullptr, "", offsetof(scree_character_state, position), kNoOffset, kNoOffset},
    Field{"box", Kind::Rect, Role::Value, nullptr, "", offsetof(scree_character_state, box), kNoOffset, kNoOffset},
    Field{"velocity", Kind::Vec2, Role::Value, nullptr, "", offsetof(scree_character_state, velocity), kNoOffset, kNoOffset},
    Field{"on_ground", Kind::Bool, Role::Value, nullptr, "", offsetof(scree_character_state, on_ground), kNoOffset, kNoOffset},
    Field{"wall_left", Kind::Bool, Role::Value, nullptr, "", offsetof(scree_character_state, wall_left), kNoOffset, kNoOffset},
    Field{"wall_right", Kind::Bool, Role::Value, nullptr, "", offsetof(scree_character_state, wall_right), kNoOffset, kNoOffset},
    Field{"ceiling", Kind::Bool, Role::Value, nullptr, "", offsetof(scree_character_state, ceiling), kNoOffset, kNoOffset},
    Field{"crushed", Kind::Bool, Role::Value, nullptr, "It is inside a solid or a heap, with no free place nearby.", offsetof(scree_character_state, crushed), kNoOffset, kNoOffset},
    Field{"ground", Kind::Material, Role::Value, nullptr, "What it stands on.", offsetof(scree_character_state, ground), kNoOffset, kNoOffset},
    Field{"ground_body", Kind::Uint64, Role::Value, nullptr, "", offsetof(scree_character_state, ground_body), kNoOffset, kNoOffset},
    Field{"liquid", Kind::Material, Role::Value, nullptr, "What it is deepest in.", offsetof(scree_character_state, liquid), kNoOffset, kNoOffset},
    Field{"depth", Kind::Int32, Role::Value, nullptr, "How many cells of its height are in liquid.", offsetof(scree_character_state, depth), kNoOffset, kNoOffset},
    Field{"user_data", Kind::Uint64, Role::Value, nullptr, "", offsetof(scree_character_state, user_data), kNoOffset, kNoOffset},
};
constexpr Layout kCharacterStateLayout{"character_state", sizeof(scree_character_state), true, nullptr, kCharacterStateLayoutFields};
constexpr std::array kGetCharacterParameters{
    Field{"character", Kind::Uint64, Role::Value, nullptr},
    Field{"out", Kind::Struct, Role::Out, &kCharacterStateLayout},
};
constexpr std::array kListCharactersParameters{
    Field{"out", Kind::Struct, Role::List, &kCharacterStateLayout},
};
constexpr std::array kTouchingLayoutFields{
    Field{"material", Kind::Material, Role::Value, nullptr, "", offsetof(scree_touching, material), kNoOffset, kNoOffset},
    Field{"cells", Kind::Int32, Role::Value, nullptr, "", offsetof(scree_touching, cells), kNoOffset, kNoOffset},
    Field{"depth", Kind::Int32, Role::Value, nullptr, "How high above its feet the material reaches in its shape, in cells.", offsetof(scree_touching, depth), kNoOffset, kNoOffset},
    Field{"temperature", Kind::Double, Role::Value, nullptr, "The temperature of the hottest of those cells.", offsetof(scree_touching, temperature), kNoOffset, kNoOffset},
};
constexpr Layout kTouchingLayout{"touching", sizeof(scree_touching), true, nullptr, kTouchingLayoutFields};
constexpr std::array kListTouchingParameters{
    Field{"character", Kind::Uint64, Role::Value, nullptr},
    Field{"out", Kind::Struct, Role::List, &kTouchingLayout},
};
constexpr std::array kCastFilterLayoutFields{
    Field{"terrain", Kind::Bool, Role::Value, nullptr, "Includes the world's edges.", offsetof(scree_cast_filter, terrain), kNoOffset, kNoOffset},
    Field{"bodies", Kind::Bool, Role::Value, nullptr, "", offsetof(scree_cast_filter, bodies), kNoOffset, kNoOffset},
    Field{"powders", Kind::Bool, Role::Value, nullptr, "", offsetof(scree_cast_filter, powders), kNoOffset, kNoOffset},
    Field{"liquids", Kind::Bool, Role::Value, nullptr, "", offsetof(scree_cast_filter, liquids), kNoOffset, kNoOffset},
    Field{"gases", Kind::Bool, Role::Value, nullptr, "", offsetof(scree_cast_filter, gases), kNoOffset, kNoOffset},
    Field{"only", Kind::Material, Role::Array, nullptr, "", offsetof(scree_cast_filter, only), kNoOffset, offsetof(scree_cast_filter, only_count)},
    Field{"ignored", Kind::Uint64, Role::Value, nullptr, "", offsetof(scree_cast_filter, ignored), kNoOffset, kNoOffset},
    Field{"ignored_character", Kind::Uint64, Role::Value, nullptr, "", offsetof(scree_cast_filter, ignored_character), kNoOffset, kNoOffset},
    Field{"characters", Kind::Bool, Role::Value, nullptr, "", offsetof(scree_cast_filter, characters), kNoOffset, kNoOffset},
    Field{"passable", Kind::Bool, Role::Value, nullptr, "Whether solids that are passable stop it.", offsetof(scree_cast_filter, passable), kNoOffset, kNoOffset},
    Field{"filter", Kind::Struct, Role::Value, &kFilterLayout, "", offsetof(scree_cast_filter, filter), offsetof(scree_cast_filter, has_filter), kNoOffset},
};
constexpr Layout kCastFilterLayout{"cast_filter", sizeof(scree_cast_filter), true, invoke<scree_default_cast_filter>, kCastFilterLayoutFields};
constexpr std::array kCastHitLayoutFields{
    Field{"hit", Kind::Bool, Role::Value, nullptr, "If false, the rest is zero.", offsetof(scree_cast_hit, hit), kNoOffset, kNoOffset},
    Field{"share", Kind::Double, Role::Value, nullptr, "How far along the cast, from 0 to 1.", offsetof(scree_cast_hit, share), kNoOffset, kNoOffset},
    Field{"point", Kind::Vec2, Role::Value, nullptr, "", offsetof(scree_cast_hit, point), kNoOffset, kNoOffset},
    Field{"normal", Kind::Vec2, Role::Value, nullptr, "Of unit length.", offsetof(scree_cast_hit, normal), kNoOffset, kNoOffset},
    Field{"cell", Kind::Point, Role::Value, nullptr, "", offsetof(scree_cast_hit, cell), kNoOffset, kNoOffset},
    Field{"material", Kind::Material, Role::Value, nullptr, "", offsetof(scree_cast_hit, material), kNoOffset, kNoOffset},
    Field{"body", Kind::Uint64, Role::Value, nullptr, "", offsetof(scree_cast_hit, body), kNoOffset, kNoOffset},
    Field{"character", Kind::Uint64, Role::Value, nullptr, "", offsetof(scree_cast_hit, character), kNoOffset, kNoOffset},
};
constexpr Layout kCastHitLayout{"cast_hit", sizeof(scree_cast_hit), true, nullptr, kCastHitLayoutFields};
constexpr std::array kCastRayParameters{
    Field{"from", Kind::Vec2, Role::Value, nullptr},
    Field{"to", Kind::Vec2, Role::Value, nullptr},
    Field{"filter", Kind::Struct, Role::Pointer, &kCastFilterLayout, "", 0, kNoOffset, kNoOffset, true},
    Field{"out", Kind::Struct, Role::Out, &kCastHitLayout},
};
constexpr std::array kCastBoxParameters{
    Field{"sides", Kind::Vec2, Role::Value, nullptr},
    Field{"from", Kind::Vec2, Role::Value, nullptr},
    Field{"to", Kind::Vec2, Role::Value, nullptr},
    Field{"filter", Kind::Struct, Role::Pointer, &kCastFilterLayout, "", 0, kNoOffset, kNoOffset, true},
    Field{"out", Kind::Struct, Role::Out, &kCastHitLayout},
};
constexpr std::array kBodyAtParameters{
    Field{"cell", Kind::Point, Role::Value, nullptr},
    Field{"out", Kind::Uint64, Role::Out, nullptr},
};
constexpr std::array kVelocityAtParameters{
    Field{"cell", Kind::Point, Role::Value, nullptr},
    Field{"out", Kind::Vec2, Role::Out, nullptr},
};
constexpr std::array kPressureAtParameters{
    Field{"cell", Kind::Point, Role::Value, nullptr},
    Field{"out", Kind::Float, Role::Out, nullptr},
};
constexpr std::array kReadStencilParameters{
    Field{"rect", Kind::Rect, Role::Value, nullptr},
    Field{"out", Kind::Struct, Role::Out, &kShapeLayout},
};
constexpr std::array kReadMaterialsParameters{
    Field{"rect", Kind::Rect, Role::Value, nullptr},
    Field{"out", Kind::Material, Role::Buffer, nullptr},
};
constexpr std::array kReadTemperaturesParameters{
    Field{"rect", Kind::Rect, Role::Value, nullptr},
    Field{"out", Kind::Float, Role::Buffer, nullptr},
};
constexpr std::array kReadPressuresParameters{
    Field{"rect", Kind::Rect, Role::Value, nullptr},
    Field{"out", Kind::Float, Role::Buffer, nullptr},
};
constexpr std::array kReadStressesParameters{
    Field{"rect", Kind::Rect, Role::Value, nullptr},
    Field{"out", Kind::Float, Role::Buffer, nullptr},
};
constexpr std::array kCountParameters{
    Field{"shape", Kind::Struct, Role::Pointer, &kShapeLayout, "", 0, kNoOffset, kNoOffset, true},
    Field{"out", Kind::Struct, Role::List, &kAmountLayout},
};
constexpr std::array kReadObstaclesParameters{
    Field{"rect", Kind::Rect, Role::Value, nullptr},
    Field{"out", Kind::Byte, Role::Buffer, nullptr},
};
constexpr std::array kPolygonLayoutFields{
    Field{"points", Kind::Vec2, Role::Array, nullptr, "", offsetof(scree_polygon, points), kNoOffset, offsetof(scree_polygon, points_count)},
    Field{"platform", Kind::Bool, Role::Value, nullptr, "It should stop only what comes down on it.", offsetof(scree_polygon, platform), kNoOffset, kNoOffset},
};
constexpr Layout kPolygonLayout{"polygon", sizeof(scree_polygon), true, nullptr, kPolygonLayoutFields};
constexpr std::array kObstaclePolygonsParameters{
    Field{"rect", Kind::Rect, Role::Value, nullptr},
    Field{"out", Kind::Struct, Role::List, &kPolygonLayout},
};
constexpr std::array kOverlapLayoutFields{
    Field{"body", Kind::Uint64, Role::Value, nullptr, "", offsetof(scree_overlap, body), kNoOffset, kNoOffset},
    Field{"character", Kind::Uint64, Role::Value, nullptr, "", offsetof(scree_overlap, character), kNoOffset, kNoOffset},
};
constexpr Layout kOverlapLayout{"overlap", sizeof(scree_overlap), false, nullptr, kOverlapLayoutFields};
constexpr std::array kListOverlapsParameters{
    Field{"shape", Kind::Struct, Role::Pointer, &kShapeLayout},
    Field{"filter", Kind::Struct, Role::Pointer, &kFilterLayout, "", 0, kNoOffset, kNoOffset, true},
    Field{"out", Kind::Struct, Role::List, &kOverlapLayout},
};
constexpr std::array kAddSensorParameters{
    Field{"shape", Kind::Struct, Role::Pointer, &kShapeLayout},
    Field{"filter", Kind::Struct, Role::Pointer, &kFilterLayout, "", 0, kNoOffset, kNoOffset, true},
    Field{"user_data", Kind::Uint64, Role::Value, nullptr},
    Field{"out", Kind::Uint64, Role::Out, nullptr},
};
constexpr std::array kRemoveSensorParameters{
    Field{"sensor", Kind::Uint64, Role::Value, nullptr},
};
constexpr std::array kSensorStateLayoutFields{
    Field{"id", Kind::Uint64, Role::Value, nullptr, "", offsetof(scree_sensor_state, id), kNoOffset, kNoOffset},
    Field{"box", Kind::Rect, Role::Value, nullptr, "", offsetof(scree_sensor_state, box), kNoOffset, kNoOffset},
    Field{"user_data", Kind::Uint64, Role::Value, nullptr, "", offsetof(scree_sensor_state, user_data), kNoOffset, kNoOffset},
};
constexpr Layout kSensorStateLayout{"sensor_state", sizeof(scree_sensor_state), true, nullptr, kSensorStateLayoutFields};
constexpr std::array kListSensorsParameters{
    Field{"out", Kind::Struct, Role::List, &kSensorStateLayout},
};
constexpr std::array kListInsideParameters{
    Field{"sensor", Kind::Uint64, Role::Value, nullptr},
    Field{"out", Kind::Struct, Role::List, &kOverlapLayout},
};
constexpr std::array kEventLayoutFields{
    Field{"kind", Kind::Int32, Role::Value, nullptr, "", offsetof(scree_event, kind), kNoOffset, kNoOffset},
    Field{"at", Kind::Vec2, Role::Value, nullptr, "", offsetof(scree_event, at), kNoOffset, kNoOffset},
    Field{"magnitude", Kind::Double, Role::Value, nullptr, "How many cells took part, an explosion's radius, or a creak's stress.", offsetof(scree_event, magnitude), kNoOffset, kNoOffset},
    Field{"speed", Kind::Double, Role::Value, nullptr, "", offsetof(scree_event, speed), kNoOffset, kNoOffset},
    Field{"material", Kind::Material, Role::Value, nullptr, "", offsetof(scree_event, material), kNoOffset, kNoOffset},
    Field{"other_material", Kind::Material, Role::Value, nullptr, "", offsetof(scree_event, other_material), kNoOffset, kNoOffset},
    Field{"body", Kind::Uint64, Role::Value, nullptr, "", offsetof(scree_event, body), kNoOffset, kNoOffset},
    Field{"other_body", Kind::Uint64, Role::Value, nullptr, "", offsetof(scree_event, other_body), kNoOffset, kNoOffset},
    Field{"joint", Kind::Uint64, Role::Value, nullptr, "", offsetof(scree_event, joint), kNoOffset, kNoOffset},
    Field{"character", Kind::Uint64, Role::Value, nullptr, "", offsetof(scree_event, character), kNoOffset, kNoOffset},
    Field{"other_character", Kind::Uint64, Role::Value, nullptr, "", offsetof(scree_event, other_character), kNoOffset, kNoOffset},
    Field{"sensor", Kind::Uint64, Role::Value, nullptr, "", offsetof(scree_event, sensor), kNoOffset, kNoOffset},
};
constexpr Layout kEventLayout{"event", sizeof(scree_event), true, nullptr, kEventLayoutFields};
constexpr std::array kListEventsParameters{
    Field{"out", Kind::Struct, Role::List, &kEventLayout},
};
constexpr std::array kListenParameters{
    Field{"first", Kind::Material, Role::Value, nullptr},
    Field{"second", Kind::Material, Role::Value, nullptr},
    Field{"wanted", Kind::Bool, Role::Value, nullptr},
};
constexpr std::array kParticleStateLayoutFields{
    Field{"material", Kind::Material, Role::Value, nullptr, "", offsetof(scree_particle_state, material), kNoOffset, kNoOffset},
    Field{"position", Kind::Vec2, Role::Value, nullptr, "", offsetof(scree_particle_state, position), kNoOffset, kNoOffset},
    Field{"velocity", Kind::Vec2, Role::Value, nullptr, "", offsetof(scree_particle_state, velocity), kNoOffset, kNoOffset},
    Field{"color", Kind::Color, Role::Value, nullptr, "", offsetof(scree_particle_state, color), kNoOffset, kNoOffset},
    Field{"glow", Kind::Byte, Role::Value, nullptr, "", offsetof(scree_particle_state, glow), kNoOffset, kNoOffset},
};
constexpr Layout kParticleStateLayout{"particle_state", sizeof(scree_particle_state), true, nullptr, kParticleStateLayoutFields};
constexpr std::array kListParticlesParameters{
    Field{"out", Kind::Struct, Role::List, &kParticleStateLayout},
};
constexpr std::array kSaveParameters{
    Field{"file", Kind::Path, Role::Value, nullptr},
};
constexpr std::array kEncodeSaveParameters{
    Field{"bytes", Kind::Byte, Role::View, nullptr},
};
constexpr std::array kStartRecordingParameters{
    Field{"ticks_per_hash", Kind::Int32, Role::Value, nullptr},
};
constexpr std::array kSaveRecordingParameters{
    Field{"file", Kind::Path, Role::Value, nullptr},
};
constexpr std::array kStreamListAreasParameters{
    Field{"out", Kind::Rect, Role::List, nullptr},
};
constexpr std::array kStreamEventLayoutFields{
    Field{"kind", Kind::Int32, Role::Value, nullptr, "", offsetof(scree_stream_event, kind), kNoOffset, kNoOffset},
    Field{"chunk", Kind::Rect, Role::Value, nullptr, "In cells.", offsetof(scree_stream_event, chunk), kNoOffset, kNoOffset},
    Field{"body", Kind::Uint64, Role::Value, nullptr, "", offsetof(scree_stream_event, body), kNoOffset, kNoOffset},
    Field{"joint", Kind::Uint64, Role::Value, nullptr, "", offsetof(scree_stream_event, joint), kNoOffset, kNoOffset},
    Field{"character", Kind::Uint64, Role::Value, nullptr, "", offsetof(scree_stream_event, character), kNoOffset, kNoOffset},
    Field{"flow", Kind::Uint64, Role::Value, nullptr, "", offsetof(scree_stream_event, flow), kNoOffset, kNoOffset},
    Field{"sensor", Kind::Uint64, Role::Value, nullptr, "", offsetof(scree_stream_event, sensor), kNoOffset, kNoOffset},
};
constexpr Layout kStreamEventLayout{"stream_event", sizeof(scree_stream_event), true, nullptr, kStreamEventLayoutFields};
constexpr std::array kStreamListEventsParameters{
    Field{"out", Kind::Struct, Role::List, &kStreamEventLayout},
};
constexpr std::array kStreamRunsParameters{
    Field{"cells", Kind::Rect, Role::Value, nullptr},
    Field{"out", Kind::Bool, Role::Out, nullptr},
};
constexpr std::array kStreamCommitParameters{
    Field{"wait", Kind::Bool, Role::Value, nullptr},
};
constexpr std::array kStreamStateLayoutFields{
    Field{"running_chunks", Kind::Int32, Role::Value, nullptr, "", offsetof(scree_stream_state, running_chunks), kNoOffset, kNoOffset},
    Field{"committing", Kind::Bool, Role::Value, nullptr, "", offsetof(scree_stream_state, committing), kNoOffset, kNoOffset},
    Field{"committed_tick", Kind::Uint64, Role::Value, nullptr, "", offsetof(scree_stream_state, committed_tick), kNoOffset, kNoOffset},
    Field{"unwritten_bytes", Kind::Size, Role::Value, nullptr, "", offsetof(scree_stream_state, unwritten_bytes), kNoOffset, kNoOffset},
    Field{"write_error", Kind::Text, Role::Value, nullptr, "Why the last write failed, or null once a commit succeeds.", offsetof(scree_stream_state, write_error), kNoOffset, kNoOffset},
};
constexpr Layout kStreamStateLayout{"stream_state", sizeof(scree_stream_state), true, nullptr, kStreamStateLayoutFields};
constexpr std::array kStreamGetStateParameters{
    Field{"out", Kind::Struct, Role::Out, &kStreamStateLayout},
};
constexpr std::array kBackUpStoreParameters{
    Field{"file", Kind::Path, Role::Value, nullptr},
    Field{"backup", Kind::Path, Role::Value, nullptr},
};
constexpr std::array kAllCalls{
    CCall{"get_world_def", Owner::World, invoke<scree_get_world_def>, kGetWorldDefParameters, ""},
    CCall{"get_state", Owner::World, invoke<scree_get_state>, kGetStateParameters, ""},
    CCall{"hash", Owner::World, invoke<scree_hash>, kHashParameters, "Gives a hash of all that can affect a later tick, comparable within one version of Scree."},
    CCall{"find_material", Owner::World, invoke<scree_find_material>, kFindMaterialParameters, "Looks a name up in any letter case."},
    CCall{"get_material_info", Owner::World, invoke<scree_get_material>, kGetMaterialParameters, ""},
    CCall{"place", Owner::World, invoke<scree_place>, kPlaceParameters, "Overwrites cells. A body loses the pixels that they cover."},
    CCall{"place_counted", Owner::World, invoke<scree_place_counted>, kPlaceCountedParameters, "Like [method place], and tells how many cells it has changed."},
    CCall{"dig", Owner::World, invoke<scree_dig>, kDigParameters, "Removes cells and bodies' pixels. [code]taken[/code] lists them, until this world's next dig."},
    CCall{"add_heat", Owner::World, invoke<scree_add_heat>, kAddHeatParameters, "Warms or cools every cell of a shape that is not empty."},
    CCall{"stain", Owner::World, invoke<scree_stain>, kStainParameters, "Tints terrain and bodies' pixels. The alpha is the share of each cell's colour that it replaces."},
    CCall{"push", Owner::World, invoke<scree_push>, kPushParameters, "Gives powder and liquid a velocity."},
    CCall{"convert", Owner::World, invoke<scree_convert>, kConvertParameters, "Turns one material into another. It keeps heat, and between solids art and bodies too."},
    CCall{"add_particle", Owner::World, invoke<scree_add_particle>, kAddParticleParameters, ""},
    CCall{"add_flow", Owner::World, invoke<scree_add_flow>, kAddFlowParameters, ""},
    CCall{"remove_flow", Owner::World, invoke<scree_remove_flow>, kRemoveFlowParameters, "Refuses a flow that has reached its total."},
    CCall{"move_flow", Owner::World, invoke<scree_move_flow>, kMoveFlowParameters, "Gives a flow, or a pump's intake, another rectangle. It keeps its pace and its total."},
    CCall{"list_flows", Owner::World, invoke<scree_list_flows>, kListFlowsParameters, "Lists the sources, drains and pumps, in order of id."},
    CCall{"explode", Owner::World, invoke<scree_explode>, kExplodeParameters, ""},
    CCall{"add_body", Owner::World, invoke<scree_add_body>, kAddBodyParameters, "Parts of the shape that do not touch become separate bodies. [code]out[/code] gets the largest."},
    CCall{"turn_into_body", Owner::World, invoke<scree_turn_into_body>, kTurnIntoBodyParameters, "Cuts the terrain in a shape loose."},
    CCall{"turn_into_terrain", Owner::World, invoke<scree_turn_into_terrain>, kTurnIntoTerrainParameters, "Turns a body's pixels into terrain where they lie, and removes its joints."},
    CCall{"remove_body", Owner::World, invoke<scree_remove_body>, kRemoveBodyParameters, "Destroys a body with its cells and its joints."},
    CCall{"set_body_velocity", Owner::World, invoke<scree_set_body_velocity>, kSetBodyVelocityParameters, ""},
    CCall{"teleport_body", Owner::World, invoke<scree_teleport_body>, kTeleportBodyParameters, "Moves its centre of mass to [code]position[/code], ignoring what lies between."},
    CCall{"set_kinematic", Owner::World, invoke<scree_set_kinematic>, kSetKinematicParameters, ""},
    CCall{"configure_body", Owner::World, invoke<scree_configure_body>, kConfigureBodyParameters, ""},
    CCall{"get_body_settings", Owner::World, invoke<scree_get_body_settings>, kGetBodySettingsParameters, ""},
    CCall{"apply_impulse", Owner::World, invoke<scree_apply_impulse>, kApplyImpulseParameters, "The impulse is in mass times cells/s. [code]at[/code] is a world point, or null for the centre of mass."},
    CCall{"apply_force", Owner::World, invoke<scree_apply_force>, kApplyForceParameters, "Like [method apply_impulse], for a force in mass times cells/s^2 that acts for one tick."},
    CCall{"apply_torque", Owner::World, invoke<scree_apply_torque>, kApplyTorqueParameters, "In force times cells, for the next tick."},
    CCall{"get_body", Owner::World, invoke<scree_get_body>, kGetBodyParameters, "Refuses a body that is destroyed, still scheduled, or unloaded by a stream."},
    CCall{"list_bodies", Owner::World, invoke<scree_list_bodies>, kListBodiesParameters, "Lists the bodies, in order of id."},
    CCall{"add_joint", Owner::World, invoke<scree_add_joint>, kAddJointParameters, ""},
    CCall{"remove_joint", Owner::World, invoke<scree_remove_joint>, kRemoveJointParameters, ""},
    CCall{"set_motor", Owner::World, invoke<scree_set_motor>, kSetMotorParameters, ""},
    CCall{"set_limits", Owner::World, invoke<scree_set_limits>, kSetLimitsParameters, "Null takes the limits away."},
    CCall{"set_length", Owner::World, invoke<scree_set_length>, kSetLengthParameters, ""},
    CCall{"set_target", Owner::World, invoke<scree_set_target>, kSetTargetParameters, ""},
    CCall{"get_joint", Owner::World, invoke<scree_get_joint>, kGetJointParameters, ""},
    CCall{"list_joints", Owner::World, invoke<scree_list_joints>, kListJointsParameters, "Lists the joints, in order of id."},
    CCall{"add_character", Owner::World, invoke<scree_add_character>, kAddCharacterParameters, ""},
    CCall{"remove_character", Owner::World, invoke<scree_remove_character>, kRemoveCharacterParameters, ""},
    CCall{"configure_character", Owner::World, invoke<scree_configure_character>, kConfigureCharacterParameters, "Changes all of a character but its position. Refuses a new shape that has no room."},
    CCall{"get_character_def", Owner::World, invoke<scree_get_character_def>, kGetCharacterDefParameters, ""},
    CCall{"steer", Owner::World, invoke<scree_steer>, kSteerParameters, "Sets the velocity that a character keeps trying to reach. Its y counts only in liquid, in flight or without gravity. [code]jump[/code] is the speed with which it leaves the ground in the next tick, if it can."},
    CCall{"set_character_velocity", Owner::World, invoke<scree_set_character_velocity>, kSetCharacterVelocityParameters, "Overrides a character's velocity, as for knockback, a dash or a jet pack."},
    CCall{"teleport", Owner::World, invoke<scree_teleport>, kTeleportParameters, "Moves a character's feet to [code]position[/code], ignoring what lies between."},
    CCall{"get_character", Owner::World, invoke<scree_get_character>, kGetCharacterParameters, "Refuses a character that has been removed, or unloaded by a stream."},
    CCall{"list_characters", Owner::World, invoke<scree_list_characters>, kListCharactersParameters, "Lists the characters, in order of id."},
    CCall{"list_touching", Owner::World, invoke<scree_list_touching>, kListTouchingParameters, ""},
    CCall{"cast_ray", Owner::World, invoke<scree_cast_ray>, kCastRayParameters, "A null [code]filter[/code] gives the defaults: terrain, bodies and powders."},
    CCall{"cast_box", Owner::World, invoke<scree_cast_box>, kCastBoxParameters, "Like [method cast_ray], for an axis-aligned box whose centre moves from [code]from[/code] to [code]to[/code]."},
    CCall{"body_at", Owner::World, invoke<scree_body_at>, kBodyAtParameters, "Gives the body that occupies a cell, or 0."},
    CCall{"velocity_at", Owner::World, invoke<scree_velocity_at>, kVelocityAtParameters, "Gives the velocity of the liquid or powder in a cell, in cells/s, or else 0."},
    CCall{"pressure_at", Owner::World, invoke<scree_pressure_at>, kPressureAtParameters, "In cells of water."},
    CCall{"read_stencil", Owner::World, invoke<scree_read_stencil>, kReadStencilParameters, "Copies a rectangle's cells as a stencil, for [method place]."},
    CCall{"read_materials", Owner::World, invoke<scree_read_materials>, kReadMaterialsParameters, ""},
    CCall{"read_temperatures", Owner::World, invoke<scree_read_temperatures>, kReadTemperaturesParameters, ""},
    CCall{"read_pressures", Owner::World, invoke<scree_read_pressures>, kReadPressuresParameters, "In cells of water."},
    CCall{"read_stresses", Owner::World, invoke<scree_read_stresses>, kReadStressesParameters, "As a share of what breaks the terrain there, and 0 in all else."},
    CCall{"count", Owner::World, invoke<scree_count>, kCountParameters, "Counts each material in a shape, except [code]empty[/code]. With a null [code]shape[/code] it counts those of the whole world, cells in flight included."},
    CCall{"read_obstacles", Owner::World, invoke<scree_read_obstacles>, kReadObstaclesParameters, "Gives what a character with the default filter meets in each cell, row by row: [constant Scree.BLOCKS] for solids, heaped powder and the world's edges, and [constant Scree.PLATFORM] for the top row of a platform."},
    CCall{"obstacle_polygons", Owner::World, invoke<scree_obstacle_polygons>, kObstaclePolygonsParameters, "Gives the surface of the obstacles in a rectangle of up to 1,000 cells a side, for another physics engine. Rectangles that share a side meet exactly."},
    CCall{"list_overlaps", Owner::World, invoke<scree_list_overlaps>, kListOverlapsParameters, "Lists the characters and then the bodies that have a cell in a shape, in order of id."},
    CCall{"add_sensor", Owner::World, invoke<scree_add_sensor>, kAddSensorParameters, "A sensor makes an event for each body and character that enters or leaves its shape."},
    CCall{"remove_sensor", Owner::World, invoke<scree_remove_sensor>, kRemoveSensorParameters, ""},
    CCall{"list_sensors", Owner::World, invoke<scree_list_sensors>, kListSensorsParameters, "Lists the sensors, in order of id."},
    CCall{"list_inside", Owner::World, invoke<scree_list_inside>, kListInsideParameters, "Lists what has entered a sensor and not left it."},
    CCall{"list_events", Owner::World, invoke<scree_list_events>, kListEventsParameters, "Lists the events of the last step and of the edits before it, by kind."},
    CCall{"listen", Owner::World, invoke<scree_listen>, kListenParameters, "Turns reaction events on or off for a pair of materials. Pass one material twice to hear of its burning up, melting, freezing and decay too."},
    CCall{"list_particles", Owner::World, invoke<scree_list_particles>, kListParticlesParameters, ""},
    CCall{"save", Owner::World, invoke<scree_save>, kSaveParameters, "The file is replaced whole or not at all."},
    CCall{"encode_save", Owner::World, invoke<scree_encode_save>, kEncodeSaveParameters, ""},
    CCall{"start_recording", Owner::World, invoke<scree_start_recording>, kStartRecordingParameters, "Records every later call that changes the world, and its hash once every [code]ticks_per_hash[/code] ticks. Refuses a stream's world."},
    CCall{"save_recording", Owner::World, invoke<scree_save_recording>, kSaveRecordingParameters, "Writes a file for [code]scree replay[/code], and goes on recording."},
    CCall{"stop_recording", Owner::World, invoke<scree_stop_recording>, {}, ""},
    CCall{"stream_list_areas", Owner::Stream, invoke<scree_stream_list_areas>, kStreamListAreasParameters, "Lists the areas that were last set, or else those of the commit that was opened."},
    CCall{"stream_list_events", Owner::Stream, invoke<scree_stream_list_events>, kStreamListEventsParameters, "Lists what has come and gone in the last step and since the one before it, in order."},
    CCall{"stream_runs", Owner::Stream, invoke<scree_stream_runs>, kStreamRunsParameters, "Whether no cell of a rectangle is frozen."},
    CCall{"stream_commit", Owner::Stream, invoke<scree_stream_commit>, kStreamCommitParameters, "Saves the world. Without [code]wait[/code] it does so in the background, and [method stream_get_state] gives the result."},
    CCall{"stream_get_state", Owner::Stream, invoke<scree_stream_get_state>, kStreamGetStateParameters, ""},
    CCall{"back_up_store", Owner::None, invoke<scree_back_up_store>, kBackUpStoreParameters, "Copies a store at its last commit to [code]backup[/code], which is replaced whole or not at all. A stream may have the store open, in this process or another. Any thread may call this."},
};
constexpr std::array kAllConstants{
    Constant{"ShapeKind", "RECT", 0},
    Constant{"ShapeKind", "DISC", 1},
    Constant{"ShapeKind", "LINE", 2},
    Constant{"ShapeKind", "STENCIL", 3},
    Constant{"", "NO_MOMENTUM", 1},
    Constant{"State", "SOLID", 0},
    Constant{"State", "POWDER", 1},
    Constant{"State", "LIQUID", 2},
    Constant{"State", "GAS", 3},
    Constant{"JointKind", "HINGE", 0},
    Constant{"JointKind", "WELD", 1},
    Constant{"JointKind", "ROPE", 2},
    Constant{"JointKind", "SLIDER", 3},
    Constant{"JointKind", "WHEEL", 4},
    Constant{"JointKind", "SPRING", 5},
    Constant{"JointKind", "DRAG", 6},
    Constant{"JointKind", "JOINT_KIND_COUNT", 7},
    Constant{"Obstacle", "NO_OBSTACLE", 0},
    Constant{"Obstacle", "BLOCKS", 1},
    Constant{"Obstacle", "PLATFORM", 2},
    Constant{"EventKind", "IMPACT", 0},
    Constant{"EventKind", "SPLASH", 1},
    Constant{"EventKind", "SPLIT", 2},
    Constant{"EventKind", "BREAK", 3},
    Constant{"EventKind", "EXPLOSION", 4},
    Constant{"EventKind", "JOINT_BROKEN", 5},
    Constant{"EventKind", "REACTION", 6},
    Constant{"EventKind", "ENTER", 7},
    Constant{"EventKind", "LEAVE", 8},
    Constant{"EventKind", "CREAK", 9},
    Constant{"StreamEventKind", "THAWED", 0},
    Constant{"StreamEventKind", "GENERATED", 1},
    Constant{"StreamEventKind", "FROZEN", 2},
    Constant{"StreamEventKind", "UNLOADED", 3},
    Constant{"StreamEventKind", "LOADED", 4},
    Constant{"", "KEEP", 65535},
    Constant{"", "TICKS_PER_SECOND", 60},
    Constant{"", "USUAL_TEMPERATURE", -1000},
    Constant{"", "VERSION_MAJOR", 0},
    Constant{"", "VERSION_MINOR", 1},
    Constant{"", "VERSION_PATCH", 0},
};

}  // namespace

const std::span<const CCall> kCalls = kAllCalls;
const std::span<const Constant> kConstants = kAllConstants;
const char* const kBuiltinScenes = "avalanche,boats,bonfire,bridge,burning_bridge,car,cave_in,chemistry,dam,delta,demolition,factory,foundry,fountain,hourglass,layers,mine,ragdoll,showcase,siege,silo,snowpack,surf,vessels,volcano,water_wheel";

}  // namespace scree::gd
