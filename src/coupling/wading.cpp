// The members of Dynamics that move stamps through matter, and hold back a body that finds no room.
#include <algorithm>

#include "coupling/dynamics.hpp"
#include "coupling/forces/plugs.hpp"

namespace scree {
namespace {

/// Whether more than `allowed` cells of liquid and powder wait in an enclosure. Gas can be
/// squeezed.
bool isOverfull(const Enclosure& enclosure, const Waiting& waiting, int allowed) {
    for (const Point pile : waiting.pilesIn(enclosure.bounds())) {
        if (!enclosure.contains(pile)) continue;
        for (const Matter matter : waiting.pileAt(pile)) {
            if (matter.cell.falls() && --allowed < 0) return true;
        }
    }
    return false;
}

}  // namespace

Wader Dynamics::startWading(Hull hull) {
    recycled::Vector<Pose> starts;
    for (const Body* part : hull.parts()) starts.push_back(actors_[indexOf(part->id)].start);
    return {std::move(hull), starts, space_};
}

/// All keep pace, or one would plough into the stamp of another that only seems to be in its way.
void Dynamics::wade(std::span<Wader> waders) {
    if (waders.empty()) return;
    const int rounds = std::ranges::max(waders, {}, &Wader::steps).steps();
    for (int round = 1; round <= rounds; ++round) {
        for (Wader& wader : waders) {
            if (wader.stepsTaken() * rounds < wader.steps() * round) wader.stepForward(stamper_);
        }
    }
    space_.particles.settle(space_.cells);
    for (Wader& wader : waders) {
        if (wader.spilt() && !space_.particles.waiting.empty()) holdBack(wader);
    }
    for (Wader& wader : waders) {
        wader.putContentsBack(space_);
        for (const Body* part : wader.hull().parts())
            actors_[indexOf(part->id)].frame = part->frame();
    }
}

Rect Dynamics::findSqueezed(const Wader& wader, int allowed) {
    Rect squeezed;
    const recycled::Vector<Body*>& parts = wader.hull().parts();
    for (std::size_t part = 0; part < parts.size(); ++part) {
        for (const Plug& plug : surroundings_.plugsOf(*parts[part])) {
            if (dot(wader.travelOf(part, plug.arm), plug.normal) > 0 &&
                isOverfull(plug.enclosure, space_.particles.waiting, allowed))
                squeezed = unite(squeezed, plug.enclosure.bounds());
        }
    }
    return squeezed;
}

/// It goes back until all that it has pushed has room. From the next tick, footings bear it.
void Dynamics::holdBack(Wader& wader) {
    const recycled::Vector<Body*>& parts = wader.hull().parts();
    if (!std::ranges::all_of(parts, &Body::movable)) return;
    Waiting& waiting = space_.particles.waiting;
    for (int allowed = kRoundingCells; wader.stepsTaken() > 0; allowed = 0) {
        const Rect squeezed = findSqueezed(wader, allowed);
        if (area(squeezed) == 0 && !wader.crushes()) return;
        wader.stepBack(stamper_);
        for (const Point pile : waiting.pilesIn(squeezed)) waiting.move(pile, pile);
        space_.particles.settle(space_.cells);
        for (const Body* part : parts) actors_[indexOf(part->id)].plugs = true;
    }
}

}  // namespace scree
