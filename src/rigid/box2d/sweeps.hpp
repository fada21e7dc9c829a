// Continuous collision. Box2D sweeps a body along its path only against terrain and bodies that are
// fast or immovable. Each sweep searches all of a world's contacts, so this file limits them.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <utility>

#include "rigid/box2d/internals.hpp"
#include "rigid/box2d/units.hpp"
#include "rigid/solver.hpp"
#include "rigid/tuning.hpp"

namespace scree {

/// Whether Box2D tests the two against each other along their way, and not only at its start.
inline bool areSwept(const b2Fixture& first, const b2Fixture& second) {
    const auto stops = [](const b2Body& body) {
        return body.GetType() != b2_dynamicBody || body.IsBullet();
    };
    return stops(*first.GetBody()) || stops(*second.GetBody());
}

/// Box2D walks its list of contacts to find their points, which for these it has done already, and
/// again for each sweep. It solves them through their bodies' lists, so they can leave the world's,
/// for one step. Calls `visit(contact)` for each that does.
template <class Visit>
void unlistUnswept(b2World& world, const Visit& visit) {
    b2Internals::unlistIf(world, [&](b2Contact& contact) {
        if (areSwept(*contact.GetFixtureA(), *contact.GetFixtureB())) return false;
        visit(contact);
        return true;
    });
}

/// Refuses the contacts that filters forbid, and those that Box2D would make for nothing.
class PairFilter : public b2ContactFilter {
public:
    PairFilter(b2World& world, std::span<RigidBody* const> bodies)
        : world_(world), bodies_(bodies) {}

    bool ShouldCollide(b2Fixture* first, b2Fixture* second) override {
        if (inRange(*first->GetBody()) && inRange(*second->GetBody()))
            return (!moving || areSwept(*first, *second)) &&
                   b2ContactFilter::ShouldCollide(first, second) &&
                   meet(first->GetBody()->GetUserData(), second->GetBody()->GetUserData());
        // Joints that cannot all be met may make the solver diverge. Box2D would then sweep a body
        // of NaNs against everything, for a good part of a second.
        world_.SetContinuousPhysics(false);
        return false;
    }

    /// A contact that is found once the bodies move serves only to sweep them.
    bool moving = false;

private:
    bool meet(b2BodyUserData first, b2BodyUserData second) const {
        if (first.index == kTerrain) std::swap(first, second);
        const RigidBody& body = *bodies_[first.index];
        if (second.prop != nullptr) return body.isStoppedBy(*second.prop);
        return second.index == kTerrain
                   ? body.meetsTerrain()
                   : body.settings.filter.meets(bodies_[second.index]->settings.filter);
    }

    static bool inRange(const b2Body& body) {
        constexpr float kFarthest = 1e5;  // Metres, or radians.
        return b2Abs(body.GetPosition().x) + b2Abs(body.GetPosition().y) + b2Abs(body.GetAngle()) <
               kFarthest;
    }

    b2World& world_;
    std::span<RigidBody* const> bodies_;
};

/// Keeps the cost of a step's sweeps within bounds. Where it ends them, bodies have to be clamped.
class SweepLimiter : public b2ContactListener {
public:
    explicit SweepLimiter(b2World& world) : world_(world) {}

    bool ranOut() const { return work_ > kMostSweepWork; }

    /// The first call after a solve begins a sweep. Ragged bodies that overlap could take minutes.
    void PreSolve(b2Contact* contact, const b2Manifold* /*before*/) override {
        if (!std::exchange(solved_, false)) return;
        work_ += workOfSweep(*contact);
        // Box2D then ends its step after this sweep.
        if (ranOut()) world_.SetSubStepping(true);
    }

    /// Box2D sweeps a body that is pressed into the ground even if it lies still, and searches all
    /// of the listed contacts each time. For a wide heap that grows with the square of its width.
    /// This comes between the move and the sweeps. The next step enables each contact again.
    void PostSolve(b2Contact* contact, const b2ContactImpulse* /*impulse*/) override {
        solved_ = true;
        b2Body& first = *contact->GetFixtureA()->GetBody();
        b2Body& second = *contact->GetFixtureB()->GetBody();
        // A bullet's sweep strikes all that it touches, and enables the contacts of only one.
        if (first.IsBullet()) enableContactsOf(second);
        if (second.IsBullet()) enableContactsOf(first);
        if (first.GetType() != b2_staticBody || !isSlow(second)) return;
        b2WorldManifold where;
        contact->GetWorldManifold(&where);
        for (int point = 0; point < contact->GetManifold()->pointCount; ++point) {
            if (where.separations[point] < -toMetres(kShallow)) return;
        }
        contact->SetEnabled(false);
    }

private:
    /// A sweep finds each contact of a body that it has moved again, and may bring on one for each.
    static std::int64_t workOfSweep(b2Contact& contact) {
        std::int64_t moved = 0;
        std::int64_t longest = 0;
        for (b2Body* body : {contact.GetFixtureA()->GetBody(), contact.GetFixtureB()->GetBody()}) {
            if (body->GetType() == b2_staticBody) continue;
            std::int64_t count = 0;
            for (b2ContactEdge* edge = body->GetContactList(); edge != nullptr; edge = edge->next)
                ++count;
            if (body->GetType() == b2_dynamicBody) moved += count;
            longest = std::max(longest, count);
        }
        return moved * longest;
    }

    static void enableContactsOf(b2Body& body) {
        if (body.GetType() != b2_dynamicBody) return;
        for (b2ContactEdge* edge = body.GetContactList(); edge != nullptr; edge = edge->next)
            edge->contact->SetEnabled(true);
    }

    static bool isSlow(const b2Body& body) {
        // Half the length of a rod with its mass and inertia.
        const float radius = std::sqrt(3 * body.GetInertia() / body.GetMass());
        return body.GetLinearVelocity().Length() + radius * std::abs(body.GetAngularVelocity()) <
               toMetres(kSlowTravel / kTickSeconds);
    }

    b2World& world_;
    bool solved_ = false;
    std::int64_t work_ = 0;
};

}  // namespace scree
