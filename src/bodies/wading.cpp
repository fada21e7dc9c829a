// The members of Dynamics that move stamps through matter, and hold back a body that finds no room.
#include <algorithm>
#include <utility>

#include "bodies/dynamics.hpp"
#include "bodies/forces/plugs.hpp"
#include "bodies/tuning.hpp"

namespace scree {
namespace {

std::size_t countWaitingIn(const Enclosure& enclosure, const Waiting& waiting) {
    std::size_t count = 0;
    for (const Point pile : waiting.pilesIn(enclosure.bounds()))
        count += enclosure.contains(pile) ? waiting.countAt(pile) : 0;
    return count;
}

}  // namespace

Wader Dynamics::startWading(Hull hull) {
    recycled::Vector<Pose> starts;
    for (const Body* part : hull.parts()) starts.push_back(actors_[indexOf(part->id)].start);
    return {std::move(hull), std::move(starts), space_};
}

/// All waders advance together, or one would plough into a stamp that is about to move away.
void Dynamics::wade(std::span<Wader> waders) {
    if (waders.empty()) return;
    const int rounds = std::ranges::max(waders, {}, &Wader::steps).steps();
    for (int round = 1; round <= rounds; ++round) {
        for (Wader& wader : waders) {
            if (wader.stepsTaken() * rounds < wader.steps() * round) wader.stepForward(stamper_);
        }
    }
    space_.particles.settle(space_.cells);
    // Leaks move no stamp, so all can share what is found of the chinks.
    Chinks chinks(space_.bodies, space_.cells);
    for (Wader& wader : waders) {
        if (wader.spilt() && !space_.particles.waiting.empty())
            leakThroughChinks(wader.hull(), chinks);
    }
    for (Wader& wader : waders) {
        if (space_.particles.waiting.empty()) break;
        if (wader.spilt()) holdBack(wader);
        squeezeOut(wader.hull());
    }
    for (Wader& wader : waders) {
        wader.putContentsBack(space_);
        for (const Body* part : wader.hull().parts())
            actors_[indexOf(part->id)].frame = part->frame();
    }
}

void Dynamics::leakThroughChinks(const Hull& hull, Chinks& chinks) {
    Waiting& waiting = space_.particles.waiting;
    for (const Body* part : hull.parts()) {
        if (!part->movable()) continue;
        for (Point pile : waiting.pilesIn(grow(part->surroundings(), kWidestPocket))) {
            // Each turn fills one pocket, or places all.
            while (waiting.countAt(pile) > 0 && space_.cells.get(pile).kind() != kFixed) {
                Enclosure pocket(
                    pile, Enclosure::Medium::Open,
                    intersect(grow(part->surroundings(), kFarthestLeak), space_.cells.limits()));
                const std::optional<Point> beyond = chinks.growThrough(pocket, 1);
                if (!beyond || pocket.emptyCount() == 0) break;
                waiting.move(pile, *beyond);
                waiting.admitNew(space_.cells);
                pile = *beyond;
            }
        }
    }
}

void Dynamics::squeezeOut(const Hull& hull) {
    Waiting& waiting = space_.particles.waiting;
    Chinks chinks(space_.bodies, space_.cells);
    for (const Body* part : hull.parts()) {
        for (const Point pile : waiting.pilesIn(part->stamp.box())) {
            if (!part->movable() || !part->stamp.shows(pile) ||
                waiting.countAt(pile) > kMostSqueezed)
                continue;
            if (const std::optional<Point> open = chinks.findWayAlong(*part, pile))
                waiting.move(pile, *open);
        }
    }
    waiting.admitNew(space_.cells);
}

Rect Dynamics::findSqueezed(const Wader& wader, int allowed) {
    Rect squeezed;
    const recycled::Vector<Body*>& parts = wader.hull().parts();
    for (std::size_t part = 0; part < parts.size(); ++part) {
        for (const Plug& plug : surroundings_.plugsOf(*parts[part])) {
            if (dot(wader.travelOf(part, plug.arm), plug.normal) > 0 &&
                std::cmp_greater(countWaitingIn(plug.enclosure, space_.particles.waiting), allowed))
                squeezed = unite(squeezed, plug.enclosure.bounds());
        }
    }
    return squeezed;
}

/// Steps a wader back until all that it has displaced has room. From the next tick it is a plug.
void Dynamics::holdBack(Wader& wader) {
    const recycled::Vector<Body*>& parts = wader.hull().parts();
    if (!std::ranges::all_of(parts, &Body::movable)) return;
    Waiting& waiting = space_.particles.waiting;
    const int wanted = wader.stepsTaken();
    for (int allowed = kRoundingCells; wader.stepsTaken() > 0; allowed = 0) {
        const Rect squeezed = findSqueezed(wader, allowed);
        if (area(squeezed) == 0 && !wader.crushes()) break;
        wader.stepBack(stamper_);
        for (const Point pile : waiting.pilesIn(squeezed)) waiting.move(pile, pile);
        space_.particles.settle(space_.cells);
    }
    if (wader.stepsTaken() == wanted) return;
    const bool borne = std::ranges::any_of(
        parts, [&](const Body* part) { return !surroundings_.plugsOf(*part).empty(); });
    for (Body* part : parts) {
        actors_[indexOf(part->id)].plugs = true;
        // With nothing to stop it, it would gather speed while it stayed where it was.
        if (!borne) part->motion = {part->motion.position, part->motion.angle};
    }
}

}  // namespace scree
