#include "io/body_reader.hpp"

#include <fmt/format.h>

#include "base/text.hpp"
#include "input/values.hpp"
#include "io/idle_tables.hpp"
#include "io/scene_values.hpp"
#include "rigid/settings.hpp"

namespace scree {
namespace {

/// What an explosion leaves in its crater, if the scene has such a material and names no other.
constexpr std::string_view kDefaultFlame = "fire";

JointKind asJointKind(const Value& value) {
    const auto found = std::ranges::find(kJointKinds, foldCase(asText(value)), &JointTraits::name);
    if (found == kJointKinds.end()) failAsNot(value, listJointKinds());
    return static_cast<JointKind>(found - kJointKinds.begin());
}

Motor asMotor(const Value& table, JointKind kind) {
    allowKeys(table, {"speed", "torque"});
    Motor motor{.torque = kMaxForce};
    if (const Value* speed = findKey(table, "speed"))
        motor.speed = asNumber(*speed, -topMotorSpeed(kind), topMotorSpeed(kind));
    if (const Value* torque = findKey(table, "torque"))
        motor.torque = asNumber(*torque, 0, kMaxForce);
    return motor;
}

Spring asSpring(const Value& table) {
    allowKeys(table, {"frequency", "damping"});
    Spring spring;
    if (const Value* frequency = findKey(table, "frequency")) {
        spring.frequency = asNumber(*frequency, 0, kMaxSpringFrequency);
        if (spring.frequency == 0) failAsNot(*frequency, "more than 0");
    }
    if (const Value* damping = findKey(table, "damping"))
        spring.damping = asNumber(*damping, 0, kMaxSpringDamping);
    return spring;
}

JointLimits asLimits(const Value& value, JointKind kind) {
    const std::span<const Value> ends = asTuple(value, 2, "[lower, upper]");
    const JointLimits limits{asNumber(ends[0]), asNumber(ends[1])};
    orFail(validate(limits, kind), value.where);
    return limits;
}

BodySettings readSettings(const Value& table) {
    BodySettings settings{readFilter(table, {})};
    if (const Value* data = findKey(table, "user_data")) settings.userData = asCount(*data);
    if (const Value* scale = findKey(table, "gravity_scale"))
        settings.gravityScale = asNumber(*scale, -kMaxGravityScale, kMaxGravityScale);
    if (const Value* rate = findKey(table, "damping"))
        settings.damping = asNumber(*rate, 0, kMaxDamping);
    if (const Value* rate = findKey(table, "spin_damping"))
        settings.spinDamping = asNumber(*rate, 0, kMaxDamping);
    if (const Value* fixed = findKey(table, "fixed_rotation"))
        settings.fixedRotation = asFlag(*fixed);
    return settings;
}

ExplosionDef readExplosion(const Value& table, const World& world) {
    allowKeys(table, {"at", "radius", "power", "temperature", "flame", "debris", "tick"});
    ExplosionDef def{asVec2(requireKey(table, "at")),
                     asNumber(requireKey(table, "radius"), 0, kMaxBlastRadius)};
    if (const Value* power = findKey(table, "power")) def.power = asNumber(*power);
    if (const Value* heat = findKey(table, "temperature")) def.temperature = asTemperature(*heat);
    if (const Value* flame = findKey(table, "flame")) {
        def.flame = asMaterial(*flame, world);
    } else if (const Result<MaterialId> fire = world.findMaterial(kDefaultFlame)) {
        if (world.materials().materials[*fire - 1].state == State::Gas) def.flame = *fire;
    }
    if (const Value* debris = findKey(table, "debris")) def.debris = asNumber(*debris, 0, 1);
    if (const Value* tick = findKey(table, "tick")) def.tick = asCount(*tick);
    return def;
}

}  // namespace

BodyReader::BodyReader(const Value& scene, const World& world, ShapeReader& shapes,
                       SceneBudget& budget, Warnings& warnings) {
    for (const Value& table : oneOrMany(findKey(scene, "body"))) {
        bodies_.push_back({&table, readBody(table, shapes)});
        budget.add(bodies_.back().def, table.where);
    }
    for (const Value& table : oneOrMany(findKey(scene, "joint")))
        joints_.push_back({&table, readJoint(table, warnings)});
    for (const Value& table : oneOrMany(findKey(scene, "explosion"))) {
        explosions_.push_back({&table, readExplosion(table, world)});
        budget.add(explosions_.back().def, table.where);
        warnIfIdle(table, explosions_.back().def, world.def().bounds.value(), warnings);
    }
}

void BodyReader::addTo(World& world) && {
    std::vector<BodyId> ids;
    ids.reserve(bodies_.size());
    for (auto& [table, def] : bodies_)
        ids.push_back(orFail(world.addBody(std::move(def)), table->where));
    for (auto& [table, def] : joints_) {
        def.first = ids[static_cast<std::size_t>(def.first)];
        if (def.second) def.second = ids[static_cast<std::size_t>(*def.second)];
        orFail(world.addJoint(def), table->where);
    }
    for (const auto& [table, def] : explosions_) orFail(world.explode(def), table->where);
}

BodyDef BodyReader::readBody(const Value& table, ShapeReader& shapes) {
    allowKeys(table, ShapeReader::keysWith({"name", "temperature", "angle", "velocity", "spin",
                                            "kinematic", "tick", "category", "mask", "user_data",
                                            "gravity_scale", "damping", "spin_damping",
                                            "fixed_rotation"}));
    PlaceDef drawn = shapes.read(table);
    BodyDef def{.shape = std::move(drawn.shape),
                .material = drawn.material,
                .settings = readSettings(table)};
    if (const Value* name = findKey(table, "name")) {
        def.name = asText(*name);
        if (!def.name.empty() && !named_.emplace(foldCase(def.name), bodies_.size()).second)
            fail(name->where, fmt::format("there is already a body named {}", inQuotes(def.name)));
    }
    if (const Value* heat = findKey(table, "temperature")) def.temperature = asTemperature(*heat);
    if (const Value* angle = findKey(table, "angle")) def.angle = asNumber(*angle);
    if (const Value* velocity = findKey(table, "velocity")) def.velocity = asVec2(*velocity);
    if (const Value* spin = findKey(table, "spin"))
        def.spin = asNumber(*spin, -kMaxBodySpin, kMaxBodySpin);
    if (const Value* kinematic = findKey(table, "kinematic")) def.kinematic = asFlag(*kinematic);
    if (const Value* tick = findKey(table, "tick")) def.tick = asCount(*tick);
    return def;
}

JointDef BodyReader::readJoint(const Value& table, Warnings& warnings) const {
    allowKeys(table, {"kind", "bodies", "at", "from", "length", "motor", "breaks_above", "tick",
                      "axis", "limits", "spring", "max_force", "friction", "tied"});
    JointDef def{asJointKind(requireKey(table, "kind"))};
    const Value& list = requireKey(table, "bodies");
    const std::span<const Value> names = oneOrMany(&list);
    if (names.empty() || names.size() > 2) failAsNot(list, "a list of one or two bodies' names");
    def.first = findBody(names.front());
    if (names.size() == 2) def.second = findBody(names.back());
    def.at = asVec2(requireKey(table, "at"));
    if (const Value* from = findKey(table, "from")) def.from = asVec2(*from);
    if (const Value* length = findKey(table, "length"))
        def.length = asNumber(*length, 0, kMaxJointReach);
    if (const Value* motor = findKey(table, "motor")) def.motor = asMotor(*motor, def.kind);
    if (const Value* axis = findKey(table, "axis")) {
        def.axis = asVec2(*axis);
        if (def.axis == Vec2{}) fail(axis->where, "'axis' is [0, 0], which gives no direction");
    }
    if (const Value* limits = findKey(table, "limits")) def.limits = asLimits(*limits, def.kind);
    if (const Value* spring = findKey(table, "spring")) def.spring = asSpring(*spring);
    if (const Value* force = findKey(table, "max_force"))
        def.maxForce = asNumber(*force, 0, kMaxForce);
    if (const Value* friction = findKey(table, "friction"))
        def.friction = asNumber(*friction, 0, kMaxJointFriction);
    if (const Value* tied = findKey(table, "tied")) def.tied = asFlag(*tied);
    if (const Value* force = findKey(table, "breaks_above"))
        def.breaksAbove = asNumber(*force, 0, kMaxForce);
    if (const Value* tick = findKey(table, "tick")) def.tick = asCount(*tick);
    checkJointKeys(table, def, warnings);
    return def;
}

void BodyReader::checkJointKeys(const Value& table, const JointDef& def, Warnings& warnings) const {
    const JointTraits& traits = traitsOf(def.kind);
    const std::string_view kind = traits.name;
    const auto require = [&](std::string_view key, bool JointTraits::*trait) {
        if (const Value* value = findKey(table, key))
            orFail(validateHas(def.kind, trait, fmt::format("'{}'", key)), value->where);
    };
    require("from", &JointTraits::hasFrom);
    require("length", &JointTraits::hasLength);
    require("axis", &JointTraits::hasAxis);
    require("spring", &JointTraits::hasSpring);
    require("max_force", &JointTraits::hasTarget);
    const Value* motor = findKey(table, "motor");
    if (motor != nullptr && !traits.hasMotor) {
        const std::string cause = fmt::format("only {} has a motor, and this is a {}",
                                              listJointKinds(&JointTraits::hasMotor), kind);
        if (def.motor.speed != 0 || def.motor.torque != 0) fail(motor->where, cause);
        warnings.addIdle(motor, cause);
    } else if (motor != nullptr && def.motor.speed != 0 && def.motor.torque == 0) {
        warnings.addIdle(findKey(*motor, "speed"), "the motor's 'torque' is 0");
    }
    const auto kinematic = [&](BodyId id) {
        return bodies_[static_cast<std::size_t>(id)].def.kinematic;
    };
    if (kinematic(def.first) && kinematic(def.second.value_or(def.first))) {
        warnings.add(table.where,
                     fmt::format("this {} cannot act: no joint moves a kinematic body", kind));
    }
}

BodyId BodyReader::findBody(const Value& name) const {
    const auto found = named_.find(foldCase(asText(name)));
    if (found != named_.end()) return BodyId{found->second};
    std::vector<std::string> names;
    names.reserve(bodies_.size());
    for (const auto& body : bodies_) names.push_back(body.def.name);
    fail(name.where,
         fmt::format("unknown body {}{}", inQuotes(name.text), didYouMean(name.text, names)));
}

}  // namespace scree
