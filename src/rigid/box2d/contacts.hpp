// What touches what in Box2D, and the records that come of it.
#pragma once

#include <span>

#include "base/disjoint_sets.hpp"
#include "base/recycled.hpp"
#include "rigid/box2d/units.hpp"
#include "rigid/mass_scaling.hpp"

namespace scree {

class Contacts {
public:
    Contacts(std::span<RigidBody* const> bodies, Vec2 origin) : bodies_(bodies), origin_(origin) {}

    /// Lists the touching contacts, and leaves only those that can be swept in the world's list.
    void findBeforeStep(b2World& world);
    /// Updates the list after the step, in which sweeps may have made or ended contacts.
    void findAfterStep(b2World& world);

    /// Warm-starts each contact from its impulses of the last tick.
    void restoreImpulses() const;
    /// Gives each contact the speed of the belts that meet in it.
    void setSurfaceSpeeds() const;
    /// Applies a tick of rolling resistance, by the impulses that have been restored.
    void resistRolling() const;
    recycled::Vector<ContactLoad> contactLoads() const;
    void joinIslands(DisjointSets& islands) const;

    /// The points of a contact mean nothing if the solver diverged for either of its bodies.
    template <class Diverged>
    void dropPointsOf(const Diverged& diverged) {
        for (Contact& contact : contacts_) {
            if (diverged(contact.ownIndex) ||
                (contact.other != nullptr && diverged(contact.otherIndex)))
                contact.pointCount = 0;
        }
    }
    /// Records closing speeds, so the bodies must still hold their motion from before the step.
    void recordImpacts() const;
    /// Replaces every body's contact forces, and the impulses and neighbours of the awake ones.
    void recordImpulses() const;

private:
    struct Contact {
        /// Finds its points and normal from where its bodies are now.
        void locate() { solved->GetWorldManifold(&where); }
        /// Points out of `own`.
        Vec2 normal() const { return Vec2{where.normal.x, where.normal.y} * (swapped ? -1 : 1); }
        ContactImpulse impulseAt(int point) const;
        b2Fixture& ownFixture() const {
            return *(swapped ? solved->GetFixtureB() : solved->GetFixtureA());
        }
        b2Fixture& otherFixture() const {
            return *(swapped ? solved->GetFixtureA() : solved->GetFixtureB());
        }
        const Prop* prop() const { return otherFixture().GetBody()->GetUserData().prop; }
        std::span<const b2Vec2> points() const { return {where.points, where.points + pointCount}; }

        b2Contact* solved;
        RigidBody* own;    ///< The one that keeps the record.
        RigidBody* other;  ///< Null for terrain.
        std::size_t ownIndex;
        std::size_t otherIndex;
        std::uint64_t key;
        int pointCount;
        bool swapped;  ///< `own` is Box2D's second.
        b2WorldManifold where{};
    };

    /// Calls `visit(contact)` for each contact, having prefetched the impulses of its `own`.
    template <class Visit>
    void forEachWithImpulses(const Visit& visit) const;
    void addListed(b2World& world);
    void add(b2Contact& solved);
    void recordContactForces(const Contact& contact) const;

    std::span<RigidBody* const> bodies_;
    Vec2 origin_;
    recycled::Vector<Contact> contacts_;
    std::size_t unswept_ = 0;  ///< How many of the first contacts cannot be swept.
};

}  // namespace scree
