// Sweep and prune along one axis, which is several times faster than Box2D's search of its tree.
#include "rigid/box2d/pairs.hpp"

#include "base/sorting.hpp"
#include "rigid/box2d/sweeps.hpp"
#include "rigid/tuning.hpp"

namespace scree {
namespace {

/// A fixture in Box2D's tree.
struct Proxy {
    b2AABB box;  ///< With the margin within which it can move unnoticed.
    int number;  ///< In the order of their making.
    b2FixtureProxy* owner;
};

using Proxies = recycled::Vector<Proxy>;

/// Swaps the axes if need be, so that the proxies are most spread out along x.
void turnLengthwise(Proxies& proxies) {
    SCREE_ASSERT(!proxies.empty());
    b2AABB all = proxies.front().box;
    for (const Proxy& proxy : proxies) all.Combine(proxy.box);
    if (all.GetExtents().x >= all.GetExtents().y) return;
    for (Proxy& proxy : proxies) {
        std::swap(proxy.box.lowerBound.x, proxy.box.lowerBound.y);
        std::swap(proxy.box.upperBound.x, proxy.box.upperBound.y);
    }
}

int cellOf(float metres) {
    return static_cast<int>(metres / static_cast<float>(kMetresPerCell));
}

/// A pair that is not swept matters only if it touches already.
bool matters(const b2FixtureProxy& first, const b2FixtureProxy& second) {
    return first.fixture->GetBody() != second.fixture->GetBody() &&
           (b2TestOverlap(first.aabb, second.aabb) || areSwept(*first.fixture, *second.fixture));
}

}  // namespace

void addFirstPairs(b2World& world) {
    if (world.GetProxyCount() == 0 || world.GetProxyCount() > kMostSorted) return;
    Proxies proxies;
    proxies.reserve(world.GetProxyCount());
    b2Internals::takeNewProxies(world, [&](const b2AABB& box, b2FixtureProxy* owner) {
        proxies.push_back({box, static_cast<int>(proxies.size()), owner});
    });
    turnLengthwise(proxies);
    radixSort(proxies, [](const Proxy& proxy) { return cellOf(proxy.box.lowerBound.x); });
    for (auto one = proxies.begin(); one != proxies.end(); ++one) {
        const int end = cellOf(one->box.upperBound.x);
        for (auto other = one + 1; other != proxies.end() && cellOf(other->box.lowerBound.x) <= end;
             ++other) {
            if (!b2TestOverlap(one->box, other->box) || !matters(*one->owner, *other->owner))
                continue;
            // The keys of a contact's points depend on which comes first.
            const bool inOrder = one->number < other->number;
            b2Internals::addPair(world, (inOrder ? one : other)->owner,
                                 (inOrder ? other : one)->owner);
        }
    }
}

}  // namespace scree
