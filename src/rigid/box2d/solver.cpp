// Box2D hides state that a save could not hold, such as the order of its contacts. So its world is
// built afresh from our records for every tick, about an origin near the bodies. Box2D solves it by
// sequential impulses, warm-started from the records.
#include "rigid/solver.hpp"

#include <algorithm>
#include <limits>
#include <optional>

#include "base/disjoint_sets.hpp"
#include "base/prefetch.hpp"
#include "rigid/box2d/clamping.hpp"
#include "rigid/box2d/contacts.hpp"
#include "rigid/box2d/fixtures.hpp"
#include "rigid/box2d/joints.hpp"
#include "rigid/box2d/memory.hpp"
#include "rigid/box2d/pairs.hpp"
#include "rigid/box2d/sweeps.hpp"
#include "rigid/by_id.hpp"
#include "rigid/mass_scaling.hpp"
#include "rigid/tuning.hpp"

namespace scree {
namespace {

Vec2 findOrigin(const recycled::Vector<RigidBody*>& bodies) {
    Vec2 sum;
    for (const RigidBody* body : bodies) sum += body->motion.position;
    return cornerOf(cellUnder(sum * (1 / static_cast<double>(bodies.size()))));
}

/// A body for which the solver diverges stays put. It is stuck if it was still already.
enum class Fate : std::uint8_t { Sound, Stopped, Stuck };

class Solver {
public:
    explicit Solver(const Neighbourhood& given)
        : given_(given),
          origin_(findOrigin(given.bodies)),
          world_(*new (memory_.take(sizeof(b2World))) b2World({0, 0})),
          contacts_(given.bodies, origin_) {}

    void run() {
        world_.SetAllowSleeping(false);
        world_.SetContactFilter(&filter_);
        world_.SetContinuousPhysics(given_.swift);
        if (given_.swift) world_.SetContactListener(&limiter_);
        // A world that has never stepped scales all warm starts to nothing.
        world_.Step(static_cast<float>(kTickSeconds), 0, 0);
        if (countFixtures() <= kMostWithoutTree) b2Internals::doWithoutTree(world_);
        addTerrain();
        forEachBody([](const RigidBody* body) { fetchList(body->pieces); },
                    [&](std::size_t index) { addBody(*given_.bodies[index]); });
        for (const Joint* joint : given_.joints) {
            const auto [first, second] =
                joint->kind == JointKind::Weld ? centred(*joint) : joint->ends;
            joints_.push_back(addJoint(world_, *joint, endOf(first), endOf(second)));
        }
        addFirstPairs(world_);
        // A step of no time finds the contacts' points, and moves nothing.
        world_.Step(0, 0, 0);
        filter_.moving = true;
        contacts_.findBeforeStep(world_);
        contacts_.restoreImpulses();
        contacts_.setSurfaceSpeeds();
        contacts_.resistRolling();
        scaleMasses();
        applyForcesAndSleep();

        const int iterations =
            std::clamp(std::max(kIterationsToShare / given_.crowd, iterationsForJoints()),
                       kFewestIterations, kMostIterations);
        world_.Step(static_cast<float>(kTickSeconds), iterations, iterations / 2);
        record();
    }

private:
    /// Visits each body's index. A large world evicts the records from the cache, so it prefetches.
    template <class Late, class Visit>
    void forEachBody(const Late& late, const Visit& visit) const {
        std::size_t index = 0;
        forEachFetched(
            given_.bodies, [](const RigidBody* body) { fetchWhole(*body); }, late,
            [&](const RigidBody* /*body*/) { visit(index++); });
    }

    std::size_t indexOf(BodyId id) const {
        const std::size_t index = indexById(given_.bodies, id, &RigidBody::id);
        SCREE_ASSERT(index < given_.bodies.size());
        return index;
    }

    std::size_t countFixtures() const {
        std::size_t count = given_.terrain.size() + given_.props.size();
        for (const RigidBody* body : given_.bodies)
            count += body->pieces.size() + 2 * body->bearings.size();
        return count;
    }

    b2Body* addStatic() {
        b2BodyDef def;
        def.userData.index = kTerrain;
        return world_.CreateBody(&def);
    }

    void addTerrain() {
        addEdges(*addStatic(), given_.terrain, origin_);
        for (const Prop& prop : given_.props) addProp(*addStatic(), prop, origin_);
        // Bodies do not collide with what they are joined to, so joints need their own static body.
        anchorage_ = addStatic();
    }

    void addBody(const RigidBody& body) {
        b2BodyDef def;
        def.type = body.movable() ? b2_dynamicBody : b2_kinematicBody;
        def.position = toMetres(body.motion.position - origin_);
        def.angle = static_cast<float>(withinATurn(body.motion.angle));
        def.linearVelocity = toMetres(body.motion.velocity);
        def.angularVelocity = static_cast<float>(body.motion.spin);
        def.bullet = body.fast || meetsTautLink(given_.bodies, bodies_.size(), linkage_);
        def.fixedRotation = body.settings.fixedRotation;
        def.userData.index = bodies_.size();
        b2Body* made = bodies_.emplace_back(world_.CreateBody(&def));

        addPieces(*made, body);
        // Box2D walks a body's contacts as it sweeps, and the terrain has too many.
        b2Body* ground = body.bearings.empty() ? nullptr : addStatic();
        for (const Bearing& bearing : body.bearings)
            addBearing(*made, *ground, bearing, bearings_++);
        setMass(*made, body, 0);
    }

    static void setMass(b2Body& solved, const RigidBody& body, double least) {
        const double gain = std::max(least / body.loadedMass(), 1.0);
        const b2MassData data{static_cast<float>(body.loadedMass() * gain), b2Vec2_zero,
                              toMetres(body.loadedInertia() * gain * kMetresPerCell)};
        solved.SetMassData(&data);
    }

    void scaleMasses() {
        const recycled::Vector<double> least =
            findScaledMasses(given_.bodies, contacts_.contactLoads(), linkage_);
        for (std::size_t index = 0; index < bodies_.size(); ++index) {
            if (least[index] > 0) setMass(*bodies_[index], *given_.bodies[index], least[index]);
        }
    }

    /// Enough to pass a force through the largest group of joined bodies. A weld must be stiff.
    int iterationsForJoints() const {
        if (given_.joints.empty()) return 0;
        DisjointSets groups;
        groups.reset(bodies_.size());
        for (const Joint* joint : given_.joints) {
            if (joint->kind == JointKind::Weld) return kMostIterations;
            const auto& [first, second] = joint->ends;
            if (second.body != kNoBody) groups.join(indexOf(first.body), indexOf(second.body));
        }
        recycled::Vector<int> sizes(bodies_.size());
        for (std::size_t index = 0; index < sizes.size(); ++index) ++sizes[groups.find(index)];
        return std::ranges::max(sizes);
    }

    /// A weld holds the same anywhere, and is best conditioned at the lighter body's centre.
    std::array<JointEnd, 2> centred(const Joint& weld) const {
        const auto massAt = [&](const JointEnd& end) {
            const RigidBody* body =
                end.body != kNoBody ? given_.bodies[indexOf(end.body)] : nullptr;
            return body != nullptr && !body->kinematic ? body->massData.mass : kMaxForce;
        };
        std::array<JointEnd, 2> ends = weld.ends;
        const int light = massAt(ends[0]) <= massAt(ends[1]) ? 0 : 1;
        const Vec2 arm =
            given_.bodies[indexOf(ends[light].body)]->massData.centre - ends[light].anchor;
        ends[light].anchor += arm;
        ends[1 - light].anchor += rotate(arm, direction(light == 0 ? weld.angle : -weld.angle));
        return ends;
    }

    SolverEnd endOf(const JointEnd& end) const {
        if (end.body == kNoBody) return {anchorage_, toMetres(end.anchor - origin_), 0};
        const std::size_t index = indexOf(end.body);
        const RigidBody& body = *given_.bodies[index];
        return {bodies_[index], toMetres(end.anchor - body.massData.centre), body.motion.angle};
    }

    /// Box2D finds no contacts between sleepers, so until now all were awake.
    void applyForcesAndSleep() {
        for (std::size_t index = 0; index < bodies_.size(); ++index) {
            const RigidBody& body = *given_.bodies[index];
            b2Body& solved = *bodies_[index];
            if (!body.awake && !reachedFromAwake(index)) solved.SetAwake(false);
            solved.ApplyForceToCenter(toMetres(body.external.force), false);
            solved.ApplyTorque(toMetres(body.external.torque * kMetresPerCell), false);
        }
    }

    bool reachedFromAwake(std::size_t index) {
        if (stirred_.empty()) findStirredIslands();
        return stirred_[islands_.find(index)];
    }

    void findStirredIslands() {
        islands_.reset(bodies_.size());
        contacts_.joinIslands(islands_);
        for (const Joint* joint : given_.joints) {
            const auto& [first, second] = joint->ends;
            if (second.body != kNoBody) islands_.join(indexOf(first.body), indexOf(second.body));
        }
        stirred_.resize(bodies_.size());
        for (std::size_t index = 0; index < bodies_.size(); ++index) {
            if (given_.bodies[index]->awake) stirred_[islands_.find(index)] = true;
        }
    }

    void record() {
        recycled::Vector<std::optional<Motion>> motions(bodies_.size());
        forEachBody([](const RigidBody* body) { fetchList(body->neighbours); },
                    [&](std::size_t index) {
                        motions[index] = motionAfter(*bodies_[index], given_.bodies[index]->motion);
                    });
        contacts_.findAfterStep(world_);
        contacts_.dropPointsOf([&](std::size_t index) { return !motions[index]; });
        contacts_.recordImpacts();
        if (given_.swift && (limiter_.ranOut() || !world_.GetContinuousPhysics()))
            clampMotions(world_, given_.bodies, origin_, motions);
        recycled::Vector<Fate> fates(bodies_.size(), Fate::Sound);
        for (std::size_t index = 0; index < bodies_.size(); ++index) {
            RigidBody& body = *given_.bodies[index];
            body.awake = !body.frozen && bodies_[index]->IsAwake();
            if (body.awake) fates[index] = recordMotion(motions[index], body.motion);
        }
        contacts_.recordImpulses();
        recordJoints(fates);
    }

    /// Of the joints that the solver fails on even from rest, the one that gapes most snaps.
    void recordJoints(std::span<const Fate> fates) {
        Joint* worst = nullptr;
        for (std::size_t index = 0; index < joints_.size(); ++index) {
            Joint& joint = *given_.joints[index];
            const auto& [first, second] = joint.ends;
            if (given_.bodies[indexOf(first.body)]->awake) recordJoint(*joints_[index], joint);
            const Fate fate =
                std::max(fates[indexOf(first.body)],
                         second.body != kNoBody ? fates[indexOf(second.body)] : Fate::Sound);
            if (fate != Fate::Sound) joint.impulses = {};
            if (fate == Fate::Stuck && (worst == nullptr || gapOf(joint) > gapOf(*worst)))
                worst = &joint;
        }
        if (worst != nullptr) worst->strain = std::numeric_limits<double>::infinity();
    }

    /// How much farther apart its ends are than it allows, in cells.
    double gapOf(const Joint& joint) const {
        const auto placeOf = [&](const JointEnd& end) {
            if (end.body == kNoBody) return end.anchor;
            const RigidBody& body = *given_.bodies[indexOf(end.body)];
            return body.motion.position +
                   rotate(end.anchor - body.massData.centre, direction(body.motion.angle));
        };
        return length(placeOf(joint.ends[0]) - placeOf(joint.ends[1])) - joint.length;
    }

    /// Returns nothing if the solver diverged. Only the change is read back from Box2D's floats, so
    /// that a position keeps its precision.
    std::optional<Motion> motionAfter(const b2Body& solved, const Motion& before) const {
        const Vec2 step = toCells(solved.GetPosition() - toMetres(before.position - origin_));
        const double turn = solved.GetAngle() - static_cast<float>(withinATurn(before.angle));
        const Vec2 velocity = toCells(solved.GetLinearVelocity());
        const double spin = solved.GetAngularVelocity();
        const bool sound = length(step) < kWildStep && std::abs(turn) < kWildTurn &&
                           std::isfinite(length(velocity) + spin);
        if (!sound) return std::nullopt;
        return Motion{before.position + atMost(step, kLongestStep), before.angle + turn,
                      atMost(velocity, kMaxBodySpeed),
                      std::clamp(spin, -kMaxBodySpin, kMaxBodySpin)};
    }

    static Fate recordMotion(const std::optional<Motion>& solved, Motion& motion) {
        const bool wasStill = motion.velocity == Vec2{} && motion.spin == 0;
        motion = solved.value_or(Motion{motion.position, motion.angle});
        if (solved) return Fate::Sound;
        return wasStill ? Fate::Stuck : Fate::Stopped;
    }

    const Neighbourhood& given_;
    Linkage linkage_ = findLinkage(given_);
    Vec2 origin_;
    Box2dMemory memory_;
    b2World& world_;  ///< It lives in `memory_`, and goes with that.
    PairFilter filter_{world_, given_.bodies};
    SweepLimiter limiter_{world_};
    Contacts contacts_;
    b2Body* anchorage_ = nullptr;
    // In the order given.
    recycled::Vector<b2Body*> bodies_;
    recycled::Vector<b2Joint*> joints_;
    int bearings_ = 0;
    DisjointSets islands_;
    recycled::Vector<bool> stirred_;  ///< By island: whether any of its bodies is awake.
};

}  // namespace

void solve(const Neighbourhood& neighbourhood) {
    SCREE_ASSERT(!neighbourhood.bodies.empty() && neighbourhood.crowd > 0);
    Solver(neighbourhood).run();
}

}  // namespace scree
