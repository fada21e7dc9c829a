// What Scree needs of Box2D's private parts. Our patch makes this struct their friend.
#pragma once

#include <array>
#include <span>
#include <utility>

#include "rigid/box2d/box2d.hpp"

namespace scree {
inline namespace box2d {

/// Those that a kind lacks are null.
using JointImpulses = std::array<float*, 5>;

// NOLINTNEXTLINE(readability-identifier-naming): it stands among Box2D's names.
struct b2Internals {
    /// A joint starts each tick from the impulses of its last, and Box2D has no setters for them.
    /// The file of each kind of joint defines this for its own class.
    template <class Solved>
    static JointImpulses impulsesOf(b2Joint& joint);

    // A new world's contacts are found faster by sorting than by Box2D's search of its tree.

    /// The world must have no fixtures yet, and none may be destroyed.
    static void doWithoutTree(b2World& world) {
        world.m_contactManager.m_broadPhase.m_tree.m_flat = true;
    }
    /// Calls `visit(box, proxy)` for each fixture that waits for that search, which then skips it.
    template <class Visit>
    static void takeNewProxies(b2World& world, const Visit& visit) {
        b2BroadPhase& phase = world.m_contactManager.m_broadPhase;
        for (const int32 id : std::span(phase.m_moveBuffer, std::exchange(phase.m_moveCount, 0))) {
            visit(phase.GetFatAABB(id), static_cast<b2FixtureProxy*>(phase.GetUserData(id)));
            phase.m_tree.ClearMoved(id);
        }
    }
    static void addPair(b2World& world, b2FixtureProxy* first, b2FixtureProxy* second) {
        world.m_contactManager.AddPair(first, second);
    }

    /// Each sweep walks the world's list of contacts. This takes those for which `leaves(contact)`
    /// holds off that list. They stay in their bodies' lists, through which they are solved.
    template <class Leaves>
    static void unlistIf(b2World& world, const Leaves& leaves) {
        b2Contact** link = &world.m_contactManager.m_contactList;
        b2Contact* last = nullptr;
        for (b2Contact* each = *link; each != nullptr; each = each->m_next) {
            if (leaves(*each)) continue;
            each->m_prev = std::exchange(last, each);
            *std::exchange(link, &each->m_next) = each;
        }
        *link = nullptr;
    }
};

}  // namespace box2d
}  // namespace scree
