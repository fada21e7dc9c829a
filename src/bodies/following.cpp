// The members of Dynamics that bring the cells up to date once the bodies have moved.
#include <algorithm>
#include <limits>
#include <optional>
#include <ranges>

#include "bodies/body_events.hpp"
#include "bodies/dynamics.hpp"
#include "bodies/forces/foundering.hpp"
#include "bodies/tuning.hpp"

namespace scree {
namespace {

/// The slack of a stamp could leave a body at rest showing a cell above the floor. So its stamp is
/// put exactly in place once, soon after it has stopped.
bool needsTrueStamp(const Actor& actor) {
    return actor.body->stillness.spells[0].ticks == kTicksToTrueStamp && !actor.wet && !actor.borne;
}

std::optional<Point> findLoadedCell(Vec2 point, Vec2 normal, CellReader& cells) {
    for (const double aside : {0.0, -0.7, 0.7}) {
        for (const double depth : {-0.5, 0.0, 0.5, 1.2}) {
            const Point cell = cellUnder(point + normal * depth + tangent(normal) * aside);
            if (cells.get(cell).terrain()) return cell;
        }
    }
    return std::nullopt;
}

}  // namespace

/// Works from the left, so that each chunk is fetched into the cache only once.
void Dynamics::moveStamps() {
    const recycled::Vector<Place> places = fromTheLeft(actors_);
    recycled::Vector<bool> moved(actors_.size());
    const auto waits = [&](const Body& body) {
        const std::size_t index = indexOf(body.id);
        return index < actors_.size() && !moved[index];
    };
    recycled::Vector<Wader> waders;
    auto unfinished = places.begin();
    const auto finishLeftOf = [&](int edge) {
        for (; unfinished != places.end() && moved[unfinished->index]; ++unfinished) {
            // What it struck lies within its reach, however far it has bounced.
            const Rect box = unite(unfinished->body->stamp.box(), unfinished->reach);
            if (box.x + box.width > edge) break;
            finish(actors_[unfinished->index]);
        }
    };
    const auto fetchRecords = [&](const Place& place) {
        fetchWhole(actors_[place.index]);
        fetchWhole(*place.body);
    };
    const auto fetchLists = [&](const Place& place) {
        const Body& body = *place.body;
        fetchList(body.stamp.rows);
        fetchList(body.stamp.hidden);
        fetchList(body.contactForces);
        fetchList(body.cellLoads);
        stamper_.expect(body, actors_[place.index].frame);
    };
    forEachFetched(places, fetchRecords, fetchLists, [&](const Place& place) {
        if (moved[place.index]) return;
        if (waders.empty()) finishLeftOf(place.reach.x);
        Hull hull(*place.body);
        hull.addWelded(space_.bodies, waits);
        moved[place.index] = true;
        for (const Body* part : hull.parts() | std::views::drop(1)) moved[indexOf(part->id)] = true;
        const double slack = needsTrueStamp(actors_[place.index]) ? 0 : kStampSlack;
        if (!stamper_.follow(hull, slack)) waders.push_back(startWading(std::move(hull)));
    });
    wade(waders);
    finishLeftOf(std::numeric_limits<int>::max());
}

void Dynamics::finish(Actor& actor) {
    Body& body = *actor.body;
    // A body that moved later may have uncovered cells of this one's stamp.
    stamper_.mend(body);
    if (actor.plugs) body.notePlug();
    findCellLoads(body);
    countStillness(actor);
    if (body.foundering && seep(body, space_)) body.stillness.restart();
    actor.still = body.stillness.enough();
    if (const std::optional<Event> event = findImpact(body, space_)) impacts_.push_back(*event);
    findTerrainBlow(body);
    const Impact& impact = body.impact;
    if (impact.speed > body.shattersAbove) outcome_.brittle.push_back(body.id);
    if (impact.character != CharacterId{} && impact.speed >= kSlowestEvent)
        outcome_.blows.push_back(
            {impact.character, impact.normal * impact.speed, body.massData.mass});
}

CellLoad Dynamics::loadOf(Point cell, Vec2 force) const {
    const auto toLoad = [&](double part) {
        return static_cast<Load>(
            std::clamp<double>(part / space_.def.gravity * kWaterWeight, -kMaxLoad, kMaxLoad));
    };
    return {cell, toLoad(force.x), toLoad(force.y)};
}

void Dynamics::findCellLoads(Body& body) {
    body.cellLoads.clear();
    if (space_.def.gravity == 0) return;
    for (const ContactForce& steady : body.contactForces) {
        if (const std::optional<Point> cell =
                findLoadedCell(steady.point, steady.normal, space_.cells))
            body.cellLoads.push_back(loadOf(*cell, steady.force));
    }
}

void Dynamics::findTerrainBlow(const Body& body) {
    const Impact& impact = body.impact;
    if (impact.speed < kSlowestEvent || impact.other != kNoBody ||
        impact.character != CharacterId{} || impact.normal == Vec2{} || !body.movable() ||
        space_.def.gravity == 0)
        return;
    const std::optional<Point> cell = findLoadedCell(impact.point, impact.normal, space_.cells);
    if (!cell) return;
    // A blow far from its centre of mass mostly turns it.
    const double arm = cross(impact.point - body.motion.position, impact.normal);
    const double mass = 1 / (1 / body.massData.mass + arm * arm / body.massData.inertia);
    const Vec2 velocity = impact.normal * impact.speed;
    outcome_.terrainBlows.push_back({body.id, velocity * (mass / body.massData.mass),
                                     loadOf(*cell, velocity * (mass / kBlowSeconds))});
}

}  // namespace scree
