#include "bodies/dynamics.hpp"

#include <algorithm>
#include <limits>
#include <utility>

#include "bodies/body_events.hpp"
#include "bodies/tuning.hpp"
#include "rigid/by_id.hpp"
#include "rigid/joint_kinds.hpp"

namespace scree {
namespace {

/// The farthest that a body can move in a tick, in cells.
constexpr double kTopTravel = kMaxBodySpeed * kTickSeconds;

/// Terrain has edges only on its surface, so a body inside it would fall right through.
bool isEmbedded(const Body& body, CellReader& cells) {
    if (2 * std::ssize(body.stamp.hidden) < body.pixels.count || !body.meetsTerrain()) return false;
    const auto blocks = [&](Point cell) {
        const Cell found = cells.get(cell);
        return found.terrain() && cells.materials()[found.id()].mechanics.blocks();
    };
    const auto deep = [&](Point cell) {
        return blocks(cell) &&
               std::ranges::all_of(kSidesUpFirst, [&](Point side) { return blocks(cell + side); });
    };
    return 2 * std::ranges::count_if(body.stamp.hidden, deep) >= body.pixels.count;
}

/// A joint or a kinematic body could force a body through the world's edge. The edge is stronger
/// than any joint, so the joint that pulls hardest snaps.
void keepInside(Body& body, Rect limits, Bodies& bodies) {
    if (body.kinematic) return;
    Vec2& position = body.motion.position;
    const Vec2 wanted = position;
    position = {std::clamp(wanted.x, limits.x + 0.25, limits.x + limits.width - 0.25),
                std::clamp(wanted.y, limits.y + 0.25, limits.y + limits.height - 0.25)};
    if (position != wanted && !body.meetsTerrain()) body.motion = {position, body.motion.angle};
    if (length(wanted - position) < 1 || body.joints.empty()) return;
    const JointId hardest =
        std::ranges::max(body.joints, {}, [&](JointId id) { return bodies.findJoint(id)->strain; });
    bodies.findJoint(hardest)->strain = std::numeric_limits<double>::infinity();
}

/// The most that a body's joints may add to its motion in this tick.
struct Drive {
    double spin = 0;   ///< rad/s
    double glide = 0;  ///< cells
};

/// Adds the inertia that long levers need.
Drive allowForJoints(Body& body, const Bodies& bodies) {
    Drive drive;
    for (const JointId id : body.joints) {
        const Joint& joint = bodies.joint(id);
        const JointTraits& traits = traitsOf(joint.kind);
        const double speed = joint.motor.torque > 0 ? std::abs(joint.motor.speed) : 0;
        drive.spin = std::max(drive.spin, traits.slides ? 0 : speed);
        drive.glide = std::max(drive.glide, traits.slides ? speed * kTickSeconds : 0);
        if (traits.hasFrom) {
            const double stretch =
                length(bodies.pointOf(joint.ends[0]) - bodies.pointOf(joint.ends[1])) -
                joint.length;
            drive.glide = std::max(drive.glide, traits.hasSpring ? std::abs(stretch) : stretch);
        }
        if (joint.kind == JointKind::Weld) continue;
        // In floats, a lever much longer than the body cancels its inertia away.
        const Vec2 arm = joint.ends[joint.sideOf(body.id)].anchor - body.massData.centre;
        const double least = body.massData.mass * dot(arm, arm) / (kLongestLever * kLongestLever);
        body.external.carriedInertia =
            std::max(body.external.carriedInertia, least - body.massData.inertia);
    }
    return drive;
}

void findBelts(Body& body, const MaterialTable& table) {
    body.belts.clear();
    const auto speedOf = [&](MaterialId id) { return table[id].mechanics.surfaceSpeed; };
    if (!table.hasBelts() || (body.pixels.sole != kEmpty && speedOf(body.pixels.sole) == 0)) return;
    const Frame frame = body.frame();
    for (const std::vector<Probe>& outline : body.probes) {
        for (const Probe& probe : outline) {
            const double speed =
                speedOf(body.pixels.at(cellUnder(probe.point - probe.normal * 0.5)));
            if (speed != 0) body.belts.push_back({frame.toWorld(probe.point), speed});
        }
    }
}

/// Whether Box2D must treat the body as a bullet. `glide` is its move in this tick, in cells.
bool needsSweeping(const Body& body, double glide) {
    // Even at rest, a vessel's wall is thin enough for another body to get through it.
    const auto isRoomy = [](const Topology::Cavity& cavity) {
        return area(cavity.box) >= kSmallestVessel;
    };
    if (body.pieces.size() <= kMostVesselPieces && body.pixels.hasCavities() &&
        std::ranges::any_of(body.pixels.topology().cavities, isRoomy))
        return true;
    return body.pieces.size() <= kMostBulletPieces &&
           2 * glide > std::min(body.pixels.width, body.pixels.height) + 2;
}

void dampen(Body& body) {
    const auto kept = [](double damping) { return 1 / (1 + damping * kTickSeconds); };
    const BodySettings& settings = body.settings;
    const bool rocks = !body.impulses.empty() && body.roundRadius == 0;
    body.motion.velocity = body.motion.velocity * kept(settings.damping);
    body.motion.spin *=
        settings.fixedRotation ? 0 : kept(settings.spinDamping + (rocks ? kRockingDamping : 0));
}

}  // namespace

Dynamics::Outcome Dynamics::step() {
    if (space_.bodies.awake().empty()) return {};
    findActors();
    move();
    for (const Actor& actor : actors_) {
        Body& body = *actor.body;
        body.trend = {body.motion.velocity - body.trend.velocity,
                      body.motion.spin - body.trend.spin, space_.tick};
    }
    std::erase_if(actors_, [](const Actor& actor) { return !actor.awake; });
    moveStamps();
    std::ranges::sort(impacts_, {}, &Event::body);
    for (const Event& impact : impacts_) space_.events.add(impact);
    breakJoints();
    settleIslands();
    std::erase_if(outcome_.brittle,
                  [&](BodyId id) { return space_.bodies.findAwake(id) == nullptr; });
    std::ranges::sort(outcome_.brittle);
    return std::move(outcome_);
}

Actor Dynamics::prepare(Body& body) {
    Motion& motion = body.motion;
    body.pinned = body.frozen || (!body.kinematic && isEmbedded(body, space_.cells));
    // A kinematic body stops at the world's edge, unless it is on its way back.
    const bool leaves = !contains(space_.cells.limits(),
                                  cellUnder(motion.position + motion.velocity * kTickSeconds));
    if (body.pinned || (body.kinematic && leaves)) motion.velocity = {};
    if (body.pinned) motion.spin = 0;

    const Feeling feeling = surroundings_.feel(body);
    // This is what the flow alone would leave. It becomes the trend once the body has moved.
    const FlowForce flow = std::exchange(body.flowForce, std::nullopt).value_or(FlowForce{});
    body.trend = {motion.velocity + flow.force * (kTickSeconds / body.loadedMass()),
                  motion.spin + flow.torque * kTickSeconds / body.loadedInertia()};
    if (body.awake && feeling.wet && body.support.sideDrag == 0) reportSplash(body, space_);
    body.impact.goesOn = body.support.firmProbes > 0;
    if (body.awake) body.support = feeling.support;
    if (body.movable()) {
        feeling.drag.slow(body);
        dampen(body);
    }
    findBelts(body, space_.materials());
    const Drive drive = allowForJoints(body, space_.bodies);
    const double speed =
        length(motion.velocity) + length(body.external.force) / body.loadedMass() * kTickSeconds;
    const double spin = std::abs(motion.spin) +
                        std::abs(body.external.torque) / body.loadedInertia() * kTickSeconds;
    const double glide = std::min(speed * kTickSeconds + drive.glide, kTopTravel);
    const double travel =
        glide + std::min(std::max(spin, drive.spin) * kTickSeconds, 1.0) * body.radius();
    body.fast = needsSweeping(body, glide);
    const Frame frame = body.frame();
    return {.body = &body,
            .id = body.id,
            .frame = frame,
            .start = {motion.position, motion.angle},
            .size = body.pixels.size(),
            .travel = travel,
            .reach = grow(frame.cover(body.pixels.size()), static_cast<int>(travel) + 2),
            .watched = feeling.watched,
            .wet = feeling.wet,
            .awake = body.awake,
            .jointed = !body.joints.empty(),
            .borne = !body.bearings.empty(),
            .movable = body.movable(),
            .swept = body.fast || !body.movable(),
            .plugs = feeling.plugs};
}

void Dynamics::findActors() {
    Bodies& bodies = space_.bodies;
    double fastest = 0;
    actors_.reserve(bodies.awake().size());
    forEachFetched(
        bodies.awake(), [](Bodies::Entry entry) { fetchWhole(*entry.body); }, [](Bodies::Entry) {},
        [&](Bodies::Entry entry) {
            fastest = std::max(fastest, actors_.emplace_back(prepare(*entry.body)).travel);
        });
    // An immovable body must stop another however far that is knocked, as terrain does.
    const int knock = static_cast<int>(std::min(fastest, kTopTravel));
    if (bodies.anyAsleep()) addSleepers(knock);
    for (Actor& actor : actors_) {
        if (!actor.movable) actor.reach = grow(actor.reach, knock);
    }
}

void Dynamics::addSleepers(int knock) {
    Bodies& bodies = space_.bodies;
    recycled::Set<BodyId> sleepers;
    const auto add = [&](Body& other) {
        if (!other.awake && sleepers.insert(other.id).second) actors_.push_back(prepare(other));
    };
    for (std::size_t next = 0; next < actors_.size();) {
        const Actor actor = actors_[next++];
        // Whatever an awake body touches lies within its reach, and is found below.
        if (!actor.awake || actor.jointed) bodies.forEachLinked(*actor.body, add);
        const bool knockable = knock > 0 && actor.movable;
        if (!actor.awake && !knockable) continue;
        const Rect knocked = grow(actor.reach, knockable ? knock : 0);
        for (Body* other : bodies.sleepersNear(knocked)) {
            const Rect box = other->stamp.box();
            if ((actor.awake && overlap(box, actor.reach)) ||
                (!other->movable() && overlap(box, knocked)))
                add(*other);
        }
    }
    if (!sleepers.empty()) std::ranges::sort(actors_, {}, &Actor::id);
}

std::size_t Dynamics::indexOf(BodyId id) const {
    return indexById(actors_, id, &Actor::id);
}

recycled::Vector<Dynamics::Cluster> Dynamics::findClusters() {
    sets_.reset(actors_.size());
    for (std::size_t index = 0; index < actors_.size(); ++index)
        forEachJoined(actors_[index], [&](std::size_t other) { sets_.join(index, other); });
    joinThoseThatMeet(actors_, sets_);
    recycled::Vector<Cluster> clusters(actors_.size());
    for (std::size_t index = 0; index < actors_.size(); ++index) {
        Cluster& cluster = clusters[sets_.find(index)];
        cluster.knock = std::max(cluster.knock, std::min(actors_[index].travel, kTopTravel));
        cluster.awake |= actors_[index].awake;
        ++cluster.size;
    }
    return clusters;
}

void Dynamics::move() {
    const recycled::Vector<Cluster> clusters = findClusters();
    recycled::Map<Point, recycled::Vector<Actor*>, TopDown> regions;
    int crowd = 0;
    for (std::size_t index = 0; index < actors_.size(); ++index) {
        const std::size_t first = sets_.find(index);
        if (!clusters[first].awake) continue;
        const Rect where = actors_[first].reach;
        regions[{where.x >> kRegionShift, where.y >> kRegionShift}].push_back(&actors_[index]);
        ++crowd;
    }
    for (const auto& [region, members] : regions) {
        Neighbourhood neighbourhood{.crowd = crowd};
        terrain_.beginList();
        for (Actor* actor : members)
            enlist(*actor, clusters[sets_.find(actor - actors_.data())], neighbourhood);
        std::ranges::sort(neighbourhood.joints, {}, &Joint::id);
        recycled::Vector<Prop>& props = neighbourhood.props;
        std::ranges::sort(props, {}, &Prop::character);
        props.erase(std::ranges::unique(props, {}, &Prop::character).begin(), props.end());
        if (!neighbourhood.bodies.empty()) solve(neighbourhood);
        forEachFetched(
            members, [](const Actor* actor) { fetchWhole<RigidBody>(*actor->body); },
            [](const Actor* /*actor*/) {}, [&](Actor* actor) { finishMove(*actor); });
    }
}

void Dynamics::enlist(Actor& actor, const Cluster& cluster, Neighbourhood& neighbourhood) {
    Body& body = *actor.body;
    const bool alone = cluster.size == 1 && !actor.jointed && !actor.borne;
    const Rect reach = grow(actor.reach, alone ? 0 : static_cast<int>(cluster.knock));
    const bool grounded = actor.movable && gatherFixed(body, reach, neighbourhood);
    actor.free = alone && !grounded;
    if (actor.free) return;
    neighbourhood.swift |= actor.travel > kSlowTravel;
    neighbourhood.bodies.push_back(&body);
    if (!actor.jointed) return;
    for (const JointId id : body.joints) {
        Joint& joint = *space_.bodies.findJoint(id);
        if (joint.ends[0].body == body.id) neighbourhood.joints.push_back(&joint);
    }
}

bool Dynamics::gatherFixed(const Body& body, Rect reach, Neighbourhood& neighbourhood) {
    const std::size_t known = neighbourhood.props.size();
    if (findProps_) findProps_(reach, neighbourhood.props);
    const bool propped =
        std::ranges::any_of(std::span(neighbourhood.props).subspan(known),
                            [&](const Prop& prop) { return body.isStoppedBy(prop); });
    if (!propped) neighbourhood.props.resize(known);
    return (body.meetsTerrain() && terrain_.gather(reach, space_.cells, neighbourhood.terrain)) ||
           propped;
}

void Dynamics::finishMove(Actor& actor) {
    Body& body = *actor.body;
    if (actor.free) flyFree(body);
    if (!std::exchange(actor.awake, body.awake) && body.awake) space_.bodies.nudge(body);
    if (!body.awake) return;
    keepInside(body, space_.cells.limits(), space_.bodies);
    actor.frame = body.frame();
}

void Dynamics::breakJoints() {
    for (const Actor& actor : actors_) {
        if (!actor.jointed) continue;
        const std::vector<JointId>& joints = actor.body->joints;
        for (const JointId id : recycled::Vector<JointId>(joints.begin(), joints.end())) {
            const Joint& joint = *space_.bodies.findJoint(id);
            if (joint.strain <= joint.breaksAbove) continue;
            const JointEnd& end = joint.ends[joint.sideOf(actor.id)];
            reportBreak(joint, actor.body->frame().toWorld(end.anchor), space_.bodies,
                        space_.events);
            // Removing the joint wakes both of its bodies.
            forEachJoined(actor, [&](std::size_t index) { actors_[index].still = false; });
            space_.bodies.removeJoint(id);
        }
    }
}

}  // namespace scree
