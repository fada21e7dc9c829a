// What touches what in Box2D, and the records that come of it.
#pragma once

#include <span>

#include "base/disjoint_sets.hpp"
#include "base/recycled.hpp"
#include "rigid/box2d/units.hpp"
#include "rigid/mass_scaling.hpp"

namespace scree {

/// A Box2D body's user data is its index among the bodies, or this.
inline constexpr std::size_t kTerrain = ~std::size_t{0};

class Contacts {
public:
    Contacts(std::span<RigidBody* const> bodies, Vec2 origin) : bodies_(bodies), origin_(origin) {}

    /// Lists those that touch, and leaves only those that can be swept in the world's own list.
    void findBeforeStep(b2World& world);
    /// All have moved, and sweeps may have made or ended some.
    void findAfterStep(b2World& world);

    /// Starts each from its impulses of the last tick.
    void restoreImpulses() const;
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
    /// Goes by how fast two were closing, so the bodies must still hold their motion from before
    /// the step.
    void recordImpacts() const;
    /// Replaces the touches, neighbours and thrusts of the bodies that are awake.
    void recordImpulses() const;

private:
    struct Contact {
        /// From where its bodies are now.
        void locate() { solved->GetWorldManifold(&where); }
        /// Out of `own`.
        Vec2 normal() const { return Vec2{where.normal.x, where.normal.y} * (swapped ? -1 : 1); }
        ContactImpulse impulseAt(int point) const;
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

    /// Calls `visit(contact)`, having asked ahead for the touches of its `own`.
    template <class Visit>
    void forEachWithImpulses(const Visit& visit) const;
    void addListed(b2World& world);
    void add(b2Contact& solved);
    void recordContactForces(const Contact& contact) const;

    std::span<RigidBody* const> bodies_;
    Vec2 origin_;
    recycled::Vector<Contact> contacts_;
    std::size_t unswept_ = 0;  ///< They come first.
};

}  // namespace scree
