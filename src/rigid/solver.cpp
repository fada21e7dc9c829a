// Box2D hides state that a save could not hold, such as the order of its contacts. So its world is
// built afresh from our records for every tick, about an origin near the bodies.
#include "rigid/solver.hpp"

#include <algorithm>
#include <memory>
#include <mutex>
#include <numbers>
#include <span>

#include "base/disjoint_sets.hpp"
#include "base/mix.hpp"
#include "rigid/ballast.hpp"
#include "rigid/solver_joints.hpp"

namespace scree {
namespace {

/// Each passes a force about one body further, so too few let a falling stack telescope. They are
/// shared among a crowd, but chains always need the most.
constexpr int kFewestIterations = 10;
constexpr int kMostIterations = 40;
constexpr int kIterationsToShare = 4000;
/// In cells/s. Anything slower does not bounce, so that bouncing ends.
constexpr double kSlowestBounce = 40;
constexpr float kPowderFriction = 0.8F;
constexpr float kFootingRadius = 0.25F;  ///< m
/// Half of the gap that Box2D keeps between shapes, in cells. Without taking it off them, a body
/// would jam in a shaft of its own width.
constexpr double kSkin = (b2_polygonRadius - b2_linearSlop / 2) / kMetresPerCell;
/// In cells. No sound step is as long.
constexpr double kLongestStep = 56;
/// Marks a fixture's key as that of a footing.
constexpr std::uint64_t kFootingKey = 1U << 31;

/// Box2D counts its calls in globals.
std::mutex& box2dLock() {
    static std::mutex lock;
    return lock;
}

bool precedes(const Touch& a, const Touch& b) {
    return a.other != b.other ? a.other < b.other : a.key < b.key;
}

const Touch* findTouch(const std::vector<Touch>& touches, const Touch& wanted) {
    const auto found = std::ranges::lower_bound(touches, wanted, precedes);
    return found != touches.end() && !precedes(wanted, *found) ? &*found : nullptr;
}

/// Maps a body's mesh into Box2D, shrunk so that its extent with Box2D's skin is its true one.
class Shaper {
public:
    explicit Shaper(const RigidBody& body) {
        Point far;
        for (const Polygon& piece : body.pieces) {
            for (const Point point : std::span(piece.points.data(), piece.count))
                far = {std::max(far.x, point.x), std::max(far.y, point.y)};
        }
        const auto scale = [](int extent) {
            return 1.0 / kMeshUnit - 2 * kSkin / std::max(extent, 1);
        };
        scale_ = {scale(far.x), scale(far.y)};
        offset_ = Vec2{kSkin, kSkin} - body.bulk.centre;
    }

    /// The mesher has made sure of all that b2PolygonShape::Set() would spend its time on.
    b2PolygonShape operator()(const Polygon& piece) const {
        b2PolygonShape shape;
        shape.m_count = piece.count;
        Vec2 sum;
        for (int index = 0; index < piece.count; ++index) {
            const Vec2 point = place(piece.points[index]);
            const Vec2 side = unit(place(piece.points[(index + 1) % piece.count]) - point);
            shape.m_vertices[index] = toMetres(point);
            shape.m_normals[index] = {static_cast<float>(side.y), static_cast<float>(-side.x)};
            sum += point;
        }
        shape.m_centroid = toMetres(sum * (1.0 / piece.count));
        return shape;
    }

private:
    Vec2 place(Point point) const { return Vec2{point.x * scale_.x, point.y * scale_.y} + offset_; }

    Vec2 scale_;
    Vec2 offset_;
};

Vec2 findOrigin(const std::vector<RigidBody*>& bodies) {
    Vec2 sum;
    for (const RigidBody* body : bodies) sum += body->motion.position;
    return cornerOf(cellUnder(sum * (1 / static_cast<double>(bodies.size()))));
}

class Solver {
public:
    explicit Solver(const Neighbourhood& given)
        : given_(given), origin_(findOrigin(given.bodies)), world_({0, 0}) {}

    void run() {
        world_.SetAllowSleeping(false);
        world_.SetContinuousPhysics(given_.swift);
        // A world that has never stepped scales all warm starts to nothing.
        world_.Step(static_cast<float>(kTickSeconds), 0, 0);
        addTerrain();
        for (const RigidBody* body : given_.bodies) addBody(*body);
        for (const Joint* joint : given_.joints) {
            const auto [first, second] =
                joint->kind == JointKind::Weld ? centred(*joint) : joint->ends;
            joints_.push_back(addJoint(world_, *joint, endOf(first), endOf(second)));
        }
        // This finds the contacts, and moves nothing.
        world_.Step(0, 0, 0);
        forEachContact([](const Contact& contact) { restoreImpulses(contact); });
        addBallast();
        pushOrLeaveAsleep();

        const int fair = given_.joints.empty()
                             ? kIterationsToShare / static_cast<int>(bodies_.size())
                             : kMostIterations;
        const int iterations = std::clamp(fair, kFewestIterations, kMostIterations);
        world_.Step(static_cast<float>(kTickSeconds), iterations, iterations / 2);
        record();
    }

private:
    /// Stands for the index of a body that is the terrain.
    static constexpr std::size_t kTerrain = ~std::size_t{0};

    struct Contact {
        b2Contact& solved;
        RigidBody& own;  ///< The one that keeps the record.
        std::size_t ownIndex;
        std::size_t otherIndex;
        BodyId other;
        std::uint64_t key;

        Touch touch(const b2ManifoldPoint& point) const {
            return {other, key + point.id.key, point.normalImpulse, point.tangentImpulse};
        }
    };

    std::size_t indexOf(BodyId id) const {
        return std::ranges::lower_bound(given_.bodies, id, {}, &RigidBody::id) -
               given_.bodies.begin();
    }

    b2Body* addStatic() {
        b2BodyDef def;
        def.userData.pointer = kTerrain;
        return world_.CreateBody(&def);
    }

    void addTerrain() {
        terrain_ = addStatic();
        // Bodies do not collide with what they are joined to, so this must be another.
        anchorage_ = addStatic();
        for (const TerrainEdge& edge : given_.terrain) {
            const Vec2 inset = tangent(unit(edge.points[2] - edge.points[1])) * kSkin;
            const auto at = [&](int index) {
                return toMetres(edge.points[index] - origin_ + inset);
            };
            b2EdgeShape shape;
            shape.SetOneSided(at(0), at(1), at(2), at(3));
            b2FixtureDef def;
            def.shape = &shape;
            def.friction = static_cast<float>(edge.friction);
            def.restitutionThreshold = toMetres(kSlowestBounce);
            def.userData.pointer = edge.key;
            terrain_->CreateFixture(&def);
        }
    }

    static float angleWithinATurn(const Motion& motion) {
        return static_cast<float>(std::remainder(motion.angle, 2 * std::numbers::pi));
    }

    void addBody(const RigidBody& body) {
        b2BodyDef def;
        def.type = body.movable() ? b2_dynamicBody : b2_kinematicBody;
        def.position = toMetres(body.motion.position - origin_);
        def.angle = angleWithinATurn(body.motion);
        def.linearVelocity = toMetres(body.motion.velocity);
        def.angularVelocity = static_cast<float>(body.motion.spin);
        def.bullet = body.fast;
        def.userData.pointer = bodies_.size();
        b2Body* made = bodies_.emplace_back(world_.CreateBody(&def));

        const Shaper shaper(body);
        b2FixtureDef fixture;
        fixture.friction = static_cast<float>(body.bulk.friction);
        fixture.restitution = static_cast<float>(body.bulk.bounce);
        fixture.restitutionThreshold = toMetres(kSlowestBounce);
        for (const Polygon& piece : body.pieces) {
            const b2PolygonShape shape = shaper(piece);
            fixture.shape = &shape;
            made->CreateFixture(&fixture);
            ++fixture.userData.pointer;
        }
        for (const Footing& footing : body.footings) addFooting(*made, footing);
        setMass(*made, body, 0);
    }

    static void setMass(b2Body& solved, const RigidBody& body, double least) {
        const double mass = body.bulk.mass + body.push.carriedMass;
        const double inertia = body.bulk.inertia + body.push.carriedInertia;
        const double gain = std::max(least / mass, 1.0);
        const b2MassData data{static_cast<float>(mass * gain), b2Vec2_zero,
                              toMetres(inertia * gain * kMetresPerCell)};
        solved.SetMassData(&data);
    }

    void addBallast() {
        const auto massOf = [](const RigidBody& body) {
            return body.movable() ? body.bulk.mass : 0;
        };
        std::vector<Lean> leans;
        forEachContact([&](const Contact& contact) {
            b2WorldManifold where;
            contact.solved.GetWorldManifold(&where);
            const Vec2 normal = outwardNormal(contact, where);
            const bool terrain = contact.otherIndex == kTerrain;
            leans.push_back({contact.ownIndex, normal,
                             terrain ? 0 : massOf(*given_.bodies[contact.otherIndex])});
            if (!terrain) leans.push_back({contact.otherIndex, normal * -1, massOf(contact.own)});
        });
        std::vector<Tie> ties;
        std::vector<double> greatest(bodies_.size());
        std::vector<double> strains(bodies_.size());
        for (const Joint* joint : given_.joints) {
            for (const JointEnd& end : joint->ends) {
                if (end.body == kNoBody) continue;
                const std::size_t index = indexOf(end.body);
                strains[index] = std::max(strains[index], std::min(greatest[index], joint->strain));
                greatest[index] = std::max(greatest[index], joint->strain);
                ties.push_back({indexOf(joint->ends[0].body), index});
            }
        }
        const std::vector<double> least =
            findBallast(given_.bodies, std::move(leans), ties, strains);
        for (std::size_t index = 0; index < bodies_.size(); ++index) {
            if (least[index] > 0) setMass(*bodies_[index], *given_.bodies[index], least[index]);
        }
    }

    /// Two circles that just touch, and collide with nothing but each other.
    void addFooting(b2Body& body, const Footing& footing) {
        const b2Vec2 point = body.GetPosition() + toMetres(footing.arm);
        const b2Vec2 reach =
            (kFootingRadius - b2_linearSlop / 4) *
            b2Vec2(static_cast<float>(footing.normal.x), static_cast<float>(footing.normal.y));
        b2CircleShape circle;
        circle.m_radius = kFootingRadius;
        b2FixtureDef def;
        def.shape = &circle;
        def.friction = kPowderFriction;
        def.filter.maskBits = 0;
        def.filter.groupIndex = static_cast<int16>(footings_++ % INT16_MAX + 1);
        def.userData.pointer = kFootingKey | footing.key;
        circle.m_p = point + reach;
        terrain_->CreateFixture(&def);
        circle.m_p = body.GetLocalPoint(point - reach);
        body.CreateFixture(&def);
    }

    /// A weld holds the same anywhere, and is best conditioned at the lighter body's centre.
    std::array<JointEnd, 2> centred(const Joint& weld) const {
        const auto massAt = [&](const JointEnd& end) {
            const RigidBody* body =
                end.body != kNoBody ? given_.bodies[indexOf(end.body)] : nullptr;
            return body != nullptr && !body->kinematic ? body->bulk.mass : kMaxForce;
        };
        std::array<JointEnd, 2> ends = weld.ends;
        const int light = massAt(ends[0]) <= massAt(ends[1]) ? 0 : 1;
        const Vec2 arm = given_.bodies[indexOf(ends[light].body)]->bulk.centre - ends[light].anchor;
        ends[light].anchor += arm;
        ends[1 - light].anchor += rotate(arm, direction(light == 0 ? weld.angle : -weld.angle));
        return ends;
    }

    SolverEnd endOf(const JointEnd& end) const {
        if (end.body == kNoBody) return {anchorage_, toMetres(end.anchor - origin_), 0};
        const std::size_t index = indexOf(end.body);
        const RigidBody& body = *given_.bodies[index];
        return {bodies_[index], toMetres(end.anchor - body.bulk.centre), body.motion.angle};
    }

    /// Visits those that touch.
    template <class Visit>
    void forEachContact(const Visit& visit) {
        for (b2Contact* each = world_.GetContactList(); each != nullptr; each = each->GetNext()) {
            if (!each->IsTouching()) continue;
            b2Fixture* own = each->GetFixtureA();
            b2Fixture* other = each->GetFixtureB();
            if (indexOf(*own) > indexOf(*other)) std::swap(own, other);
            const BodyId id =
                indexOf(*other) == kTerrain ? kNoBody : given_.bodies[indexOf(*other)]->id;
            const std::uint64_t key =
                mix64(mix64(own->GetUserData().pointer + 1) + other->GetUserData().pointer);
            visit(Contact{*each, *given_.bodies[indexOf(*own)], indexOf(*own), indexOf(*other), id,
                          key});
        }
    }

    static std::size_t indexOf(b2Fixture& fixture) {
        return fixture.GetBody()->GetUserData().pointer;
    }

    static void restoreImpulses(const Contact& contact) {
        b2Manifold& manifold = *contact.solved.GetManifold();
        for (b2ManifoldPoint& point : std::span(manifold.points, manifold.pointCount)) {
            if (const Touch* last = findTouch(contact.own.touches, contact.touch(point))) {
                point.normalImpulse = last->normal;
                point.tangentImpulse = last->tangent;
            }
        }
    }

    /// Box2D finds no contacts between sleepers, so until now all were awake.
    void pushOrLeaveAsleep() {
        for (std::size_t index = 0; index < bodies_.size(); ++index) {
            const RigidBody& body = *given_.bodies[index];
            b2Body& solved = *bodies_[index];
            if (!body.awake && !reachedFromAwake(index)) solved.SetAwake(false);
            solved.ApplyForceToCenter(toMetres(body.push.force), false);
            solved.ApplyTorque(toMetres(body.push.torque * kMetresPerCell), false);
        }
    }

    bool reachedFromAwake(std::size_t index) {
        if (stirred_.empty()) findStirredIslands();
        return stirred_[islands_.find(index)];
    }

    void findStirredIslands() {
        islands_.reset(bodies_.size());
        forEachContact([&](const Contact& contact) {
            if (contact.otherIndex != kTerrain) islands_.join(contact.ownIndex, contact.otherIndex);
        });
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
        forEachContact([&](const Contact& contact) { recordBlows(contact); });
        std::vector<std::vector<Touch>> touches(bodies_.size());
        for (std::size_t index = 0; index < bodies_.size(); ++index) {
            RigidBody& body = *given_.bodies[index];
            body.awake = bodies_[index]->IsAwake();
            if (body.awake) recordMotion(*bodies_[index], body);
        }
        forEachContact(
            [&](const Contact& contact) { recordContact(contact, touches[contact.ownIndex]); });
        for (std::size_t index = 0; index < bodies_.size(); ++index) {
            RigidBody& body = *given_.bodies[index];
            if (!body.awake) continue;
            std::ranges::stable_sort(touches[index], precedes);
            body.touches = std::move(touches[index]);
            std::ranges::sort(body.neighbours);
            body.neighbours.erase(std::unique(body.neighbours.begin(), body.neighbours.end()),
                                  body.neighbours.end());
        }
        for (std::size_t index = 0; index < joints_.size(); ++index) {
            Joint& joint = *given_.joints[index];
            if (given_.bodies[indexOf(joint.ends[0].body)]->awake)
                recordJoint(*joints_[index], joint);
        }
    }

    /// Goes by how fast the two were closing, so the records must still hold the motion from before
    /// the step. A light body cannot deal a heavy one its full speed.
    void recordBlows(const Contact& contact) const {
        RigidBody& own = contact.own;
        RigidBody* other =
            contact.otherIndex != kTerrain ? given_.bodies[contact.otherIndex] : nullptr;
        const auto dealt = [](const RigidBody* by, const RigidBody& to) {
            return by != nullptr && by->movable() ? std::min(by->bulk.mass / to.bulk.mass, 1.0) : 1;
        };
        b2WorldManifold where;
        contact.solved.GetWorldManifold(&where);
        const Vec2 normal = outwardNormal(contact, where);
        for (const b2Vec2 local :
             std::span(where.points, contact.solved.GetManifold()->pointCount)) {
            const Vec2 point = origin_ + toCells(local);
            const auto speedOf = [&](const RigidBody& body) {
                return dot(body.motion.velocityAt(point - body.motion.position), normal);
            };
            const double closing = speedOf(own) - (other != nullptr ? speedOf(*other) : 0);
            own.blow.keepHarder({point, closing * std::sqrt(dealt(other, own))});
            if (other != nullptr)
                other->blow.keepHarder({point, closing * std::sqrt(dealt(&own, *other))});
        }
    }

    /// Out of the body that keeps the record.
    static Vec2 outwardNormal(const Contact& contact, const b2WorldManifold& where) {
        const bool first = indexOf(*contact.solved.GetFixtureA()) == contact.ownIndex;
        return Vec2{where.normal.x, where.normal.y} * (first ? 1 : -1);
    }

    /// Only the change comes back, so that a position keeps its precision.
    void recordMotion(const b2Body& solved, RigidBody& body) const {
        Motion& motion = body.motion;
        body.neighbours.clear();
        body.thrusts.clear();
        const Vec2 step = toCells(solved.GetPosition() - toMetres(motion.position - origin_));
        const double turn = solved.GetAngle() - angleWithinATurn(motion);
        const Vec2 velocity = toCells(solved.GetLinearVelocity());
        const double spin = solved.GetAngularVelocity();
        // Joints that cannot all be met may make the solver diverge. The body then stays put.
        const bool sound = length(step) < kLongestStep && std::abs(turn) < kLongestStep &&
                           std::isfinite(length(velocity) + spin);
        motion = sound ? Motion{motion.position + step, motion.angle + turn,
                                atMost(velocity, kMaxBodySpeed),
                                std::clamp(spin, -kMaxBodySpin, kMaxBodySpin)}
                       : Motion{motion.position, motion.angle};
    }

    void recordContact(const Contact& contact, std::vector<Touch>& touches) const {
        const b2Manifold& manifold = *contact.solved.GetManifold();
        for (int point = 0; point < manifold.pointCount; ++point) {
            const Touch touch = contact.touch(manifold.points[point]);
            if (isSound(touch.normal) && isSound(touch.tangent)) touches.push_back(touch);
        }
        if (contact.otherIndex == kTerrain) {
            if (contact.own.awake) recordThrusts(contact);
            return;
        }
        RigidBody& other = *given_.bodies[contact.otherIndex];
        if (contact.own.awake) contact.own.neighbours.push_back(other.id);
        if (other.awake) other.neighbours.push_back(contact.own.id);
    }

    /// A blow lasts one tick, so the lesser of two ticks' impulses is what a body weighs.
    void recordThrusts(const Contact& contact) const {
        const b2Manifold& manifold = *contact.solved.GetManifold();
        b2WorldManifold where;
        contact.solved.GetWorldManifold(&where);
        b2Fixture& first = *contact.solved.GetFixtureA();
        const Vec2 normal = outwardNormal(contact, where);
        for (int point = 0; point < manifold.pointCount; ++point) {
            const Touch now = contact.touch(manifold.points[point]);
            const Touch* last = findTouch(contact.own.touches, now);
            const double impulse = last != nullptr ? std::min(last->normal, now.normal) : 0;
            if (impulse <= 0 || !isSound(now.normal) || !where.points[point].IsValid()) continue;
            Thrust thrust{origin_ + toCells(where.points[point]), normal,
                          normal * (impulse / (kMetresPerCell * kTickSeconds))};
            if (first.GetType() == b2Shape::e_circle) {
                const std::uint64_t key = first.GetUserData().pointer & ~kFootingKey;
                const auto footing = std::ranges::find(contact.own.footings, key, &Footing::key);
                if (footing == contact.own.footings.end()) continue;
                thrust = {centreOf(footing->ground), {0, 1}, {0, thrust.force.y}};
            }
            contact.own.thrusts.push_back(thrust);
        }
    }

    const Neighbourhood& given_;
    Vec2 origin_;
    b2World world_;
    b2Body* terrain_ = nullptr;
    b2Body* anchorage_ = nullptr;
    // In the order given.
    std::vector<b2Body*> bodies_;
    std::vector<b2Joint*> joints_;
    int footings_ = 0;
    DisjointSets islands_;
    std::vector<bool> stirred_;  ///< By island.
};

}  // namespace

void solve(const Neighbourhood& neighbourhood) {
    const std::scoped_lock lock(box2dLock());
    // A b2World holds 100 KB, too much for a game's stack.
    std::make_unique<Solver>(neighbourhood)->run();
}

}  // namespace scree
