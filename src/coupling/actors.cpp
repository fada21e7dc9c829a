#include "coupling/actors.hpp"

#include "base/sorting.hpp"

namespace scree {
namespace {

/// In cells. It is more than the gap across which the solver makes a contact.
constexpr double kTouchingGap = 0.5;

/// Whether all of one's box lies beyond a side of the other's.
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

recycled::Vector<std::size_t> fromTheLeft(std::span<const Actor> actors) {
    recycled::Vector<std::size_t> order(actors.size());
    std::iota(order.begin(), order.end(), 0);
    radixSort(order, [&](std::size_t index) { return actors[index].reach.x; });
    return order;
}

void joinThoseThatMeet(std::span<const Actor> actors, DisjointSets& clusters) {
    recycled::Vector<std::pair<Rect, std::size_t>> sweep;
    sweep.reserve(actors.size());
    for (const std::size_t index : fromTheLeft(actors))
        sweep.emplace_back(actors[index].reach, index);
    for (auto first = sweep.begin(); first != sweep.end(); ++first) {
        const auto [reach, index] = *first;
        for (auto other = first + 1; other != sweep.end() && other->first.x < reach.x + reach.width;
             ++other) {
            if (overlap(reach, other->first) && meet(actors[index], actors[other->second]))
                clusters.join(index, other->second);
        }
    }
}

}  // namespace scree
