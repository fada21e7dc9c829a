#include "rigid/box2d/contacts.hpp"

#include <algorithm>

#include "base/mix.hpp"
#include "base/prefetch.hpp"
#include "base/sorting.hpp"
#include "rigid/box2d/fixtures.hpp"
#include "rigid/box2d/sweeps.hpp"
#include "rigid/tuning.hpp"

namespace scree {
namespace {

bool precedes(const ContactImpulse& a, const ContactImpulse& b) {
    return a.other != b.other ? a.other < b.other : a.key < b.key;
}

const ContactImpulse* findImpulse(const recycled::Vector<ContactImpulse>& impulses,
                                  const ContactImpulse& wanted) {
    const auto found = std::ranges::lower_bound(impulses, wanted, precedes);
    return found != impulses.end() && !precedes(wanted, *found) ? &*found : nullptr;
}

std::size_t indexOf(b2Fixture& fixture) {
    return fixture.GetBody()->GetUserData().index;
}

/// Returns 0 for what cannot move.
double massOf(const RigidBody* body) {
    return body != nullptr && body->movable() ? body->massData.mass : 0;
}

/// A light body cannot deal a heavy one its full speed.
double shareDealt(const RigidBody* by, const RigidBody& to) {
    return massOf(by) > 0 ? std::sqrt(std::min(massOf(by) / to.massData.mass, 1.0)) : 1;
}

double speedAlong(const RigidBody* body, Vec2 point, Vec2 normal) {
    return body != nullptr ? dot(body->motion.velocityAt(point - body->motion.position), normal)
                           : 0;
}

double surfaceSpeedAt(const RigidBody& body, Vec2 point) {
    const auto distance = [&](const Belt& belt) { return length(belt.point - point); };
    const auto nearest = std::ranges::min_element(body.belts, {}, distance);
    return nearest != body.belts.end() && distance(*nearest) < kBeltReach ? nearest->speed : 0;
}

}  // namespace

ContactImpulse Contacts::Contact::impulseAt(int point) const {
    const b2ManifoldPoint& found = solved->GetManifold()->points[point];
    return {other != nullptr ? other->id : kNoBody, key + found.id.key, found.normalImpulse,
            found.tangentImpulse};
}

void Contacts::findBeforeStep(b2World& world) {
    contacts_.reserve(world.GetContactCount());
    unlistUnswept(world, [&](b2Contact& contact) { add(contact); });
    unswept_ = contacts_.size();
    addListed(world);
}

void Contacts::findAfterStep(b2World& world) {
    contacts_.resize(unswept_);
    for (Contact& contact : contacts_) contact.locate();
    addListed(world);
}

void Contacts::addListed(b2World& world) {
    for (b2Contact* each = world.GetContactList(); each != nullptr; each = each->GetNext())
        add(*each);
}

void Contacts::add(b2Contact& solved) {
    if (!solved.IsTouching()) return;
    b2Fixture* own = solved.GetFixtureA();
    b2Fixture* other = solved.GetFixtureB();
    const bool swapped = indexOf(*own) > indexOf(*other);
    if (swapped) std::swap(own, other);
    contacts_.push_back({&solved, bodies_[indexOf(*own)],
                         indexOf(*other) != kTerrain ? bodies_[indexOf(*other)] : nullptr,
                         indexOf(*own), indexOf(*other),
                         mix64(mix64(own->GetUserData().key + 1) + other->GetUserData().key),
                         solved.GetManifold()->pointCount, swapped});
    contacts_.back().locate();
}

template <class Visit>
void Contacts::forEachWithImpulses(const Visit& visit) const {
    forEachFetched(
        contacts_,
        [](const Contact& contact) {
            fetchAhead(&contact.own->impulses);
            fetchAhead(contact.solved->GetManifold());
        },
        [](const Contact& contact) { fetchList(contact.own->impulses); }, visit);
}

void Contacts::restoreImpulses() const {
    forEachWithImpulses([](const Contact& contact) {
        b2Manifold& manifold = *contact.solved->GetManifold();
        for (int point = 0; point < manifold.pointCount; ++point) {
            if (const ContactImpulse* last =
                    findImpulse(contact.own->impulses, contact.impulseAt(point))) {
                manifold.points[point].normalImpulse = last->normal;
                manifold.points[point].tangentImpulse = last->tangent;
            }
        }
    });
}

void Contacts::setSurfaceSpeeds() const {
    for (const Contact& contact : contacts_) {
        const Vec2 point = origin_ + toCells(contact.where.points[0]);
        double speed = surfaceSpeedAt(*contact.own, point);
        if (contact.other != nullptr) {
            speed += surfaceSpeedAt(*contact.other, point);
        } else if (const Prop* prop = contact.prop()) {
            speed += prop->speed * contact.normal().y;
        } else {
            speed += contact.otherFixture().GetUserData().surfaceSpeed;
        }
        // Box2D's tangent runs anticlockwise.
        if (speed != 0) contact.solved->SetTangentSpeed(toMetres(-speed));
    }
}

void Contacts::resistRolling() const {
    for (const Contact& contact : contacts_) {
        const float radius = toMetres(std::max(
            contact.own->roundRadius, contact.other != nullptr ? contact.other->roundRadius : 0));
        if (radius == 0) continue;
        b2Body& own = *contact.ownFixture().GetBody();
        b2Body& other = *contact.otherFixture().GetBody();
        // What rolls turns about the point of contact.
        const auto mobility = [&](const b2Body& body) {
            const float arm = b2DistanceSquared(body.GetPosition(), contact.where.points[0]);
            return body.GetInertia() > 0 ? 1 / (body.GetInertia() + body.GetMass() * arm) : 0;
        };
        const float both = mobility(own) + mobility(other);
        if (both == 0) continue;
        const float most = kRollingResistance * radius * contact.impulseAt(0).normal;
        const float impulse =
            std::clamp((other.GetAngularVelocity() - own.GetAngularVelocity()) / both, -most, most);
        own.ApplyAngularImpulse(impulse, false);
        other.ApplyAngularImpulse(-impulse, false);
    }
}

recycled::Vector<ContactLoad> Contacts::contactLoads() const {
    recycled::Vector<ContactLoad> found;
    for (const Contact& contact : contacts_) {
        found.push_back({contact.ownIndex, contact.normal(), massOf(contact.other)});
        if (contact.other != nullptr)
            found.push_back({contact.otherIndex, contact.normal() * -1, massOf(contact.own)});
    }
    return found;
}

void Contacts::joinIslands(DisjointSets& islands) const {
    for (const Contact& contact : contacts_) {
        if (contact.other != nullptr) islands.join(contact.ownIndex, contact.otherIndex);
    }
}

void Contacts::recordImpacts() const {
    for (const Contact& contact : contacts_) {
        RigidBody* own = contact.own;
        RigidBody* other = contact.other;
        for (const b2Vec2 local : contact.points()) {
            const Vec2 point = origin_ + toCells(local);
            const double closing = speedAlong(own, point, contact.normal()) -
                                   speedAlong(other, point, contact.normal());
            const Prop* prop = other == nullptr ? contact.prop() : nullptr;
            own->impact.keepHarder(
                {point, closing * shareDealt(other, *own), other != nullptr ? other->id : kNoBody,
                 prop != nullptr ? prop->character : CharacterId{}, contact.normal()});
            if (other != nullptr)
                other->impact.keepHarder({point, closing * shareDealt(own, *other), own->id});
        }
    }
}

void Contacts::recordImpulses() const {
    for (RigidBody* body : bodies_) body->contactForces.clear();
    for (const Contact& contact : contacts_) {
        if (contact.other == nullptr) recordContactForces(contact);
    }
    for (RigidBody* body : bodies_) {
        if (!body->awake) continue;
        body->impulses.clear();
        body->neighbours.clear();
    }
    forEachWithImpulses([](const Contact& contact) {
        RigidBody& own = *contact.own;
        for (int point = 0; own.awake && point < std::ssize(contact.points()); ++point) {
            const ContactImpulse stored = contact.impulseAt(point);
            if (isSound(stored.normal) && isSound(stored.tangent)) own.impulses.push_back(stored);
        }
        if (contact.other == nullptr) return;
        if (own.awake) own.neighbours.push_back(contact.other->id);
        if (contact.other->awake) contact.other->neighbours.push_back(own.id);
    });
    for (RigidBody* each : bodies_) {
        RigidBody& body = *each;
        if (!body.awake) continue;
        stableSort(body.impulses, precedes);
        std::ranges::sort(body.neighbours);
        body.neighbours.erase(std::unique(body.neighbours.begin(), body.neighbours.end()),
                              body.neighbours.end());
    }
}

/// An impact lasts one tick, so the lesser of two ticks' impulses is the steady force.
void Contacts::recordContactForces(const Contact& contact) const {
    RigidBody& body = *contact.own;
    b2Fixture& first = *contact.solved->GetFixtureA();
    for (int point = 0; point < std::ssize(contact.points()); ++point) {
        const ContactImpulse now = contact.impulseAt(point);
        const ContactImpulse* last = findImpulse(body.impulses, now);
        const double impulse = last != nullptr ? std::min(last->normal, now.normal) : 0;
        if (impulse <= 0 || !isSound(now.normal)) continue;
        ContactForce steady{origin_ + toCells(contact.points()[point]), contact.normal(),
                            contact.normal() * (impulse / (kMetresPerCell * kTickSeconds))};
        if (first.GetType() == b2Shape::e_circle) {
            const std::uint64_t key = first.GetUserData().key & ~kBearingKey;
            const auto bearing = std::ranges::find(body.bearings, key, &Bearing::key);
            if (bearing == body.bearings.end()) continue;
            steady = {centreOf(bearing->ground), {0, 1}, {0, steady.force.y}};
        }
        body.contactForces.push_back(steady);
    }
}

}  // namespace scree
