#include "bodies/body_events.hpp"

#include <utility>

namespace scree {
namespace {

/// Sets the materials that meet near the event: the body's own, and what it struck.
void findMaterials(const Body& body, CellReader& cells, Event& event) {
    const Point centre = cellUnder(event.at);
    for (int reach = 2; reach >= 0; --reach) {
        for (const Point side : kAround) {
            const Point cell{centre.x + side.x * reach, centre.y + side.y * reach};
            const Cell found = cells.get(cell);
            if (!found.solid() && found.kind() != kPowder) continue;
            (body.stamp.shows(cell) ? event.material : event.otherMaterial) = found.id();
        }
    }
}

}  // namespace

std::optional<Event> findImpact(const Body& body, Workspace& space) {
    const Impact& impact = body.impact;
    if (impact.speed < kSlowestEvent || impact.goesOn) return std::nullopt;
    // Two bodies that strike each other make one event, for the one that is hit harder.
    const Body* other = space.bodies.findAwake(impact.other);
    if (other != nullptr && other->impact.other == body.id &&
        std::pair(other->impact.speed, body.id) > std::pair(impact.speed, other->id)) {
        return std::nullopt;
    }
    Event event{.kind = EventKind::Impact,
                .at = impact.point,
                .size = static_cast<double>(body.pixels.count),
                .speed = impact.speed,
                .body = body.id,
                .otherBody = impact.other,
                .character = impact.character};
    findMaterials(body, space.cells, event);
    return event;
}

void reportSplash(const Body& body, Workspace& space) {
    Event event{.kind = EventKind::Splash,
                .size = static_cast<double>(body.pixels.count),
                .speed = length(body.motion.velocity),
                .body = body.id};
    if (event.speed < kSlowestEvent) return;
    int wet = 0;
    bool atSurface = false;
    for (const std::vector<Probe>& outline : body.probes) {
        for (const Probe& probe : outline) {
            const Vec2 point = body.stamp.frame().toWorld(probe.point + probe.normal * 1.2);
            const Cell found = space.cells.get(cellUnder(point));
            atSurface = atSurface || found.airy();
            if (found.kind() != kLiquid) continue;
            event.material = found.id();
            event.at += (point - event.at) * (1.0 / ++wet);
        }
    }
    if (wet > 0 && atSurface) space.events.add(event);
}

void reportBreak(const Joint& joint, Vec2 at, const Bodies& bodies, EventLog& events) {
    const Body* first = bodies.find(joint.ends[0].body);
    SCREE_ASSERT(first != nullptr);
    events.add({.kind = EventKind::JointBroken,
                .at = at,
                .size = static_cast<double>(first->pixels.count),
                .body = joint.ends[0].body,
                .otherBody = joint.ends[1].body,
                .joint = joint.id});
}

}  // namespace scree
