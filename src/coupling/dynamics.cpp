#include "coupling/dynamics.hpp"

#include <algorithm>
#include <limits>
#include <optional>
#include <utility>

#include "coupling/body_events.hpp"
#include "coupling/damage/foundering.hpp"

namespace scree {
namespace {

/// Clusters of bodies are solved together by squares of 2⁸ cells: Box2D's cost grows faster than
/// its world does, but each world has a cost too.
constexpr int kRegionShift = 8;
/// In cells a tick.
constexpr double kTopTravel = kMaxBodySpeed * kTickSeconds;
/// Sweeping a ragged body against another would cost more than the rest of the tick.
constexpr std::size_t kMostBulletPieces = 16;
/// In radii of gyration.
constexpr double kLongestLever = 30;
/// Per second. Nothing else would stop a pendulum, or a wheel on level ground.
constexpr double kJointDamping = 0.25;
constexpr double kRollingDamping = 0.25;

/// Terrain has edges only on its surface, so a body inside it would fall right through.
bool isEmbedded(const Body& body, CellReader& cells) {
    if (2 * std::ssize(body.stamp.hidden) < body.pixels.count) return false;
    const auto deep = [&](Point cell) {
        return cells.get(cell).terrain() && std::ranges::all_of(kSidesUpFirst, [&](Point side) {
                   return cells.get(cell + side).terrain();
               });
    };
    return 2 * std::ranges::count_if(body.stamp.hidden, deep) >= body.pixels.count;
}

/// A joint or a kinematic body could force one through the world's edge. The edge is stronger than
/// any joint, so the one that pulls hardest snaps.
void keepInside(Body& body, Rect limits, Bodies& bodies) {
    if (body.kinematic) return;
    Vec2& position = body.motion.position;
    const Vec2 wanted = position;
    position = {std::clamp(wanted.x, limits.x + 0.25, limits.x + limits.width - 0.25),
                std::clamp(wanted.y, limits.y + 0.25, limits.y + limits.height - 0.25)};
    if (body.joints.empty() || length(wanted - position) < 1) return;
    const JointId hardest =
        std::ranges::max(body.joints, {}, [&](JointId id) { return bodies.findJoint(id)->strain; });
    bodies.findJoint(hardest)->strain = std::numeric_limits<double>::infinity();
}

/// Returns the fastest spin that one of the body's motors could give it within a tick.
double allowForJoints(Body& body, Bodies& bodies) {
    double spin = 0;
    for (const JointId id : body.joints) {
        const Joint& joint = *bodies.findJoint(id);
        if (joint.motor.torque > 0) spin = std::max(spin, std::abs(joint.motor.speed));
        if (joint.kind == JointKind::Weld) continue;
        // In floats, a lever much longer than the body cancels its inertia away.
        const Vec2 arm =
            joint.ends[joint.ends[0].body == body.id ? 0 : 1].anchor - body.bulk.centre;
        const double least = body.bulk.mass * dot(arm, arm) / (kLongestLever * kLongestLever);
        body.push.carriedInertia = std::max(body.push.carriedInertia, least - body.bulk.inertia);
    }
    return spin;
}

void dampen(Body& body) {
    const auto kept = [](double damping) { return 1 / (1 + damping * kTickSeconds); };
    if (!body.joints.empty()) body.motion.velocity = body.motion.velocity * kept(kJointDamping);
    if (!body.joints.empty() || !body.touches.empty()) body.motion.spin *= kept(kRollingDamping);
}

std::optional<Point> findPressedCell(const Thrust& thrust, CellReader& cells) {
    for (const double aside : {0.0, -0.7, 0.7}) {
        for (const double depth : {-0.5, 0.0, 0.5, 1.2}) {
            const Point cell =
                cellUnder(thrust.point + thrust.normal * depth + tangent(thrust.normal) * aside);
            if (cells.get(cell).terrain()) return cell;
        }
    }
    return std::nullopt;
}

}  // namespace

void Dynamics::step() {
    if (space_.bodies.awake().empty()) return;
    findActors();
    findClusters();
    move();
    std::erase_if(actors_, [](const Actor& actor) { return !actor.body->awake; });
    for (const Actor& actor : actors_) {
        Body& body = *actor.body;
        if (!space_.bodies.awake().contains(body.id)) space_.bodies.wake(body);
        keepInside(body, space_.cells.limits(), space_.bodies);
    }
    groundOverrunParticles();
    moveStamps();
    for (const Actor& actor : actors_) {
        // A body that moved later may have left what it hid.
        stamper_.mend(*actor.body);
        findPresses(*actor.body);
        countStillness(actor);
        if (actor.body->foundering && seep(*actor.body, space_)) actor.body->stillness.restart();
    }
    reportImpacts(space_);
    breakJoints();
    settleIslands();
}

Dynamics::Actor Dynamics::prepare(Body& body) {
    Motion& motion = body.motion;
    body.pinned = body.held || (!body.kinematic && isEmbedded(body, space_.cells));
    // A kinematic body stops at the world's edge, unless it is on its way back.
    const bool leaves = !contains(space_.cells.limits(),
                                  cellUnder(motion.position + motion.velocity * kTickSeconds));
    if (body.pinned || (body.kinematic && leaves)) motion.velocity = {};
    if (body.pinned) motion.spin = 0;

    const Feeling feeling = surroundings_.feel(body);
    if (body.awake && feeling.wet && body.support.sideDrag == 0) reportSplash(body, space_);
    body.blow.goesOn = body.support.firmProbes > 0;
    if (body.awake) body.support = feeling.support;
    if (body.movable()) {
        feeling.drag.slow(body);
        dampen(body);
    }
    const double driven = allowForJoints(body, space_.bodies);
    const Push& push = body.push;
    const double speed = length(motion.velocity) +
                         length(push.force) / (body.bulk.mass + push.carriedMass) * kTickSeconds;
    const double spin = std::abs(motion.spin) + std::abs(push.torque) /
                                                    (body.bulk.inertia + push.carriedInertia) *
                                                    kTickSeconds;
    const double glide = std::min(speed * kTickSeconds, kTopTravel);
    const double travel =
        glide + std::min(std::max(spin, driven) * kTickSeconds, 1.0) * body.radius();
    body.fast = body.pieces.size() <= kMostBulletPieces &&
                2 * glide > std::min(body.pixels.width, body.pixels.height) + 2;
    return {
        &body,           body.id,
        travel,          grow(body.frame().cover(body.pixels.size()), static_cast<int>(travel) + 2),
        feeling.watched, feeling.wet};
}

/// The awake bodies, the sleepers that they might hit, and all that those lean on.
void Dynamics::findActors() {
    Bodies& bodies = space_.bodies;
    for (const auto& [id, body] : bodies.awake()) actors_.push_back(prepare(*body));
    if (!bodies.anyAsleep()) return;
    recycled::Set<BodyId> sleepers;
    const auto add = [&](Body& other) {
        if (!other.awake && sleepers.insert(other.id).second) actors_.push_back(prepare(other));
    };
    for (std::size_t next = 0; next < actors_.size();) {
        const Actor actor = actors_[next++];
        bodies.forEachLinked(*actor.body, add);
        if (!actor.body->awake) continue;
        for (Body* other : bodies.near(actor.reach)) {
            if (overlap(other->stamp.box(), actor.reach)) add(*other);
        }
    }
    std::ranges::sort(actors_, {}, &Actor::id);
}

std::size_t Dynamics::indexOf(const Body& body) const {
    return std::ranges::lower_bound(actors_, body.id, {}, &Actor::id) - actors_.begin();
}

bool Dynamics::acts(const Body& body) const {
    return std::ranges::binary_search(actors_, body.id, {}, &Actor::id);
}

void Dynamics::findClusters() {
    sets_.reset(actors_.size());
    recycled::Vector<std::pair<Rect, std::size_t>> sweep;
    for (std::size_t index = 0; index < actors_.size(); ++index) {
        sweep.emplace_back(actors_[index].reach, index);
        if (actors_[index].body->joints.empty()) continue;
        space_.bodies.forEachLinked(*actors_[index].body,
                                    [&](const Body& other) { sets_.join(index, indexOf(other)); });
    }
    std::ranges::sort(sweep, {}, [](const auto& each) { return each.first.x; });
    for (auto first = sweep.begin(); first != sweep.end(); ++first) {
        const Rect reach = first->first;
        for (auto other = first + 1; other != sweep.end() && other->first.x < reach.x + reach.width;
             ++other) {
            if (overlap(reach, other->first)) sets_.join(first->second, other->second);
        }
    }
}

void Dynamics::move() {
    // A body can be knocked as far as the fastest of its cluster moves.
    recycled::Vector<double> knocks(actors_.size());
    recycled::Vector<int> sizes(actors_.size());
    recycled::Map<Point, recycled::Vector<std::size_t>, TopDown> regions;
    for (std::size_t index = 0; index < actors_.size(); ++index) {
        const std::size_t cluster = sets_.find(index);
        knocks[cluster] = std::max(knocks[cluster], std::min(actors_[index].travel, kTopTravel));
        ++sizes[cluster];
        const Rect where = actors_[cluster].reach;
        regions[{where.x >> kRegionShift, where.y >> kRegionShift}].push_back(index);
    }
    for (const auto& [region, members] : regions) {
        Neighbourhood neighbourhood{.crowd = static_cast<int>(actors_.size())};
        terrain_.beginList();
        for (const std::size_t index : members) {
            const std::size_t cluster = sets_.find(index);
            enlist(actors_[index], sizes[cluster] > 1, knocks[cluster], neighbourhood);
        }
        std::ranges::sort(neighbourhood.joints, {}, &Joint::id);
        if (!neighbourhood.bodies.empty()) solve(neighbourhood);
    }
}

void Dynamics::enlist(const Actor& actor, bool crowded, double knock,
                      Neighbourhood& neighbourhood) {
    Body& body = *actor.body;
    const bool alone = !crowded && body.joints.empty() && body.footings.empty();
    const Rect reach = grow(actor.reach, alone ? 0 : static_cast<int>(knock));
    const bool grounded =
        body.movable() && terrain_.gather(reach, space_.cells, neighbourhood.terrain);
    neighbourhood.swift |= actor.travel > kSlowTravel;
    if (alone && !grounded) {
        if (body.awake) flyFree(body);
        return;
    }
    neighbourhood.bodies.push_back(&body);
    for (const JointId id : body.joints) {
        Joint& joint = *space_.bodies.findJoint(id);
        if (joint.ends[0].body == body.id) neighbourhood.joints.push_back(&joint);
    }
}

void Dynamics::moveStamps() {
    recycled::Vector<bool> moved(actors_.size());
    const auto waits = [&](const Body& body) { return acts(body) && !moved[indexOf(body)]; };
    for (std::size_t index = 0; index < actors_.size(); ++index) {
        if (moved[index]) continue;
        Hull hull(*actors_[index].body);
        hull.addWelded(space_.bodies, waits);
        for (const Body* part : hull.parts()) moved[indexOf(*part)] = true;
        stamper_.follow(hull);
    }
}

/// A hull that jumped over a particle would let it through. In the grid, it is pushed along
/// instead.
void Dynamics::groundOverrunParticles() {
    if (space_.particles.flying().empty()) return;
    struct Sweep {
        const Body* body;
        Frame to;
        Rect box;
    };
    recycled::HashMap<Point, recycled::Vector<Sweep>, PointHash> sweeps;
    for (const Actor& actor : actors_) {
        const Body& body = *actor.body;
        const Sweep sweep{&body, body.frame(),
                          unite(body.stamp.box(), body.frame().cover(body.pixels.size()))};
        if (sweep.to.distanceTo(body.stamp.frame(), body.pixels.size()) < Body::kStampSlack)
            continue;
        forEachChunkIn(sweep.box,
                       [&](Point chunk, Rect /*part*/) { sweeps[chunk].push_back(sweep); });
    }
    if (sweeps.empty()) return;
    space_.particles.groundIf([&](Point cell) {
        const auto near = sweeps.find(chunkOf(cell));
        return near != sweeps.end() && std::ranges::any_of(near->second, [&](const Sweep& sweep) {
                   return contains(sweep.box, cell) && sweep.body->runsOver(sweep.to, cell);
               });
    });
    space_.particles.land(space_.cells);
}

void Dynamics::breakJoints() {
    for (const Actor& actor : actors_) {
        const std::vector<JointId>& joints = actor.body->joints;
        for (const JointId id : recycled::Vector<JointId>(joints.begin(), joints.end())) {
            const Joint& joint = *space_.bodies.findJoint(id);
            if (joint.strain <= joint.breaksAbove) continue;
            const JointEnd& end = joint.ends[joint.ends[0].body == actor.body->id ? 0 : 1];
            reportBreak(joint, actor.body->frame().toWorld(end.anchor), space_);
            space_.bodies.removeJoint(id);
        }
    }
}

void Dynamics::findPresses(Body& body) {
    body.presses.clear();
    if (space_.def.gravity == 0) return;
    const auto toLoad = [&](double force) {
        return static_cast<Load>(
            std::clamp<double>(force / space_.def.gravity * kWaterWeight, -kMaxLoad, kMaxLoad));
    };
    for (const Thrust& thrust : body.thrusts) {
        const std::optional<Point> cell = findPressedCell(thrust, space_.cells);
        if (cell) body.presses.push_back({*cell, toLoad(thrust.force.x), toLoad(thrust.force.y)});
    }
}

}  // namespace scree
