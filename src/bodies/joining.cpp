#include "bodies/joining.hpp"

#include <limits>

#include "bodies/body_events.hpp"
#include "bodies/tuning.hpp"
#include "rigid/joint_kinds.hpp"

namespace scree {
namespace {

Rect cellsToTie(Vec2 point) {
    const Point cell = cellUnder(point);
    return grow({cell.x, cell.y, 1, 1}, kTieReach);
}

JointEnd endOn(const Body* body, Vec2 point) {
    if (body == nullptr) return {kNoBody, point};
    JointEnd end{body->id, body->frame().toLocal(point), std::numeric_limits<double>::max()};
    body->pixels.forEach([&](Point pixel, MaterialId /*material*/) {
        end.clearance = std::min(end.clearance, distanceToPixel(end.anchor, pixel));
    });
    return end;
}

/// The mass that a joint's spring has to move.
double loadOf(const JointTraits& traits, const Body& first, const Body* second,
              const Bodies& bodies) {
    if (traits.hasTarget) {
        double whole = 0;
        for (const BodyId id : bodies.joinedTo(first)) whole += bodies.find(id)->massData.mass;
        return whole;
    }
    const double own = first.massData.mass;
    if (second == nullptr || second->kinematic) return own;
    const double other = second->massData.mass;
    // A wheel stands on the ground, so its spring bears only the hull.
    return traits.hasAxis || first.kinematic ? other : own * other / (own + other);
}

}  // namespace

bool canTie(Vec2 point, const Grid& grid) {
    return CellReader(grid).holdsTerrain(cellsToTie(point));
}

void makeJoint(JointId id, const JointDef& def, Bodies& bodies, const Grid& grid) {
    const Body* first = bodies.find(def.first);
    const Body* second = def.second ? bodies.find(*def.second) : nullptr;
    if (first == nullptr || (def.second && second == nullptr) ||
        (def.tied && !canTie(def.at, grid)))
        return;
    const JointTraits& traits = traitsOf(def.kind);
    const Vec2 from = def.from.value_or(traits.hasLength ? first->motion.position : def.at);
    const double secondAngle = second != nullptr ? second->motion.angle : 0;
    const double load = traits.hasSpring ? loadOf(traits, *first, second, bodies) : 0;
    const double usualPull = std::min(kDragWeights * load * WorldDef{}.gravity, kMaxForce);
    const Joint joint{.id = id,
                      .kind = def.kind,
                      .ends = {endOn(first, from), endOn(second, def.at)},
                      .angle = first->motion.angle - secondAngle,
                      .length = traits.hasLength ? def.length.value_or(length(def.at - from)) : 0,
                      .motor = def.motor,
                      .breaksAbove = def.breaksAbove.value_or(kMaxForce),
                      .axis = unrotate(unit(def.axis.value_or(Vec2{0, 1})), direction(secondAngle)),
                      .limits = def.limits,
                      .springMass = load,
                      .spring = def.spring.value_or(Spring{}),
                      .maxForce = traits.hasTarget ? def.maxForce.value_or(usualPull) : 0,
                      .friction = def.friction,
                      .tied = def.tied};
    // Bodies may have moved since the joint was scheduled.
    const bool reaches = std::ranges::all_of(
        joint.ends, [](const JointEnd& end) { return end.clearance <= 2 * kMaxJointReach; });
    if (!reaches || joint.length > 2 * kMaxJointReach) return;
    bodies.addJoint(joint);
    bodies.wakeEnds(joint);
}

JointState stateOf(const Joint& joint, const Bodies& bodies) {
    const auto& [first, second] = joint.ends;
    const Body* base = bodies.find(second.body);
    const double baseAngle = base != nullptr ? base->motion.angle : 0;
    const Vec2 from = bodies.pointOf(first);
    const Vec2 to = bodies.pointOf(second);
    return {.id = joint.id,
            .kind = joint.kind,
            .first = first.body,
            .second = second.body,
            .from = from,
            .to = to,
            .angle = bodies.all().at(first.body).motion.angle - baseAngle - joint.angle,
            .travel = traitsOf(joint.kind).hasAxis
                          ? dot(from - to, rotate(joint.axis, direction(baseAngle)))
                          : length(from - to),
            .force = joint.strain,
            .motor = joint.motor};
}

void breakUntied(Rect changed, Bodies& bodies, const Grid& grid, EventLog& events) {
    for (auto next = bodies.tied().begin(); next != bodies.tied().end();) {
        const Joint& joint = bodies.joint(*next++);
        const Vec2 anchor = joint.ends[1].anchor;
        if (!overlap(cellsToTie(anchor), changed) || canTie(anchor, grid)) continue;
        reportBreak(joint, anchor, bodies, events);
        bodies.removeJoint(joint.id);
    }
}

}  // namespace scree
