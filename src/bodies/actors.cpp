// Sweep and prune: actors are sorted by their left edge, so that only neighbours in x are compared.
#include "bodies/actors.hpp"

#include "base/sorting.hpp"
#include "bodies/tuning.hpp"

namespace scree {
namespace {

/// The separating axis test: whether one's box lies wholly beyond a side of the other's.
bool liesBeyond(const Actor& one, const Actor& other) {
    const Vec2 half = one.size * 0.5;
    const Vec2 otherHalf = other.size * 0.5;
    const Vec2 offset = other.frame.toLocal(one.frame.toWorld(half)) - otherHalf;
    const Vec2 turn = unrotate(one.frame.axis, other.frame.axis);
    const Vec2 extent{std::abs(turn.x) * half.x + std::abs(turn.y) * half.y,
                      std::abs(turn.y) * half.x + std::abs(turn.x) * half.y};
    return std::max(std::abs(offset.x) - extent.x - otherHalf.x,
                    std::abs(offset.y) - extent.y - otherHalf.y) > kTouchingGap;
}

bool meet(const Actor& first, const Actor& second) {
    return first.swept || second.swept || !(liesBeyond(first, second) || liesBeyond(second, first));
}

}  // namespace

recycled::Vector<Place> fromTheLeft(std::span<const Actor> actors) {
    recycled::Vector<Place> places;
    places.reserve(actors.size());
    for (const Actor& actor : actors) places.push_back({actor.reach, places.size(), actor.body});
    radixSort(places, [](const Place& place) { return place.reach.x; });
    return places;
}

void joinThoseThatMeet(std::span<const Actor> actors, DisjointSets& clusters) {
    const recycled::Vector<Place> places = fromTheLeft(actors);
    for (auto first = places.begin(); first != places.end(); ++first) {
        const int right = first->reach.x + first->reach.width;
        for (auto other = first + 1; other != places.end() && other->reach.x < right; ++other) {
            if (overlap(first->reach, other->reach) &&
                clusters.find(first->index) != clusters.find(other->index) &&
                meet(actors[first->index], actors[other->index]))
                clusters.join(first->index, other->index);
        }
    }
}

}  // namespace scree
