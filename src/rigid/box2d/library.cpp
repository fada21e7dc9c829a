// Compiles all of Box2D, as one unit.
#include "rigid/box2d/box2d.hpp"

#include <utility>

namespace scree {
inline namespace box2d {

// NOLINTBEGIN(readability-identifier-naming): they stand among Box2D's names.
struct b2Partner {
    const b2FixtureProxy* own;
    const b2FixtureProxy* other;
    b2Partner* next;
};

/// A world lasts for one tick, in which it drops no contact. So no pair need be tried twice.
static bool b2IsNewPair(b2FixtureProxy* own, b2FixtureProxy* other) {
    // One of the two keeps the list, and never the terrain, which has too many partners.
    const auto rankOf = [](const b2FixtureProxy* proxy) {
        return std::pair(proxy->fixture->GetBody()->GetType() == b2_staticBody, proxy->proxyId);
    };
    if (rankOf(other) < rankOf(own)) std::swap(own, other);
    b2Partner*& first = own->fixture->GetUserData().partners;
    for (const b2Partner* each = first; each != nullptr; each = each->next) {
        if (each->own == own && each->other == other) return false;
    }
    first = new (b2Alloc(sizeof(b2Partner))) b2Partner{own, other, first};
    return true;
}
// NOLINTEND(readability-identifier-naming)

#include <box2d/sources.inc>

// Nobody reads Box2D's profile, so it need not ask the system for the time.
b2Timer::b2Timer() = default;
void b2Timer::Reset() {}
float b2Timer::GetMilliseconds() const {
    return 0;
}

}  // namespace box2d
}  // namespace scree
