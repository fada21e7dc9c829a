#include "bodies/stamps/displacement.hpp"

#include <algorithm>
#include <utility>

#include "bodies/tuning.hpp"
#include "particles/room.hpp"

namespace scree {
namespace {

/// Returns the velocity of a falling cell, in cells/s.
Vec2 velocityOf(Cell cell) {
    return {0, cell.fallSpeed()};
}

bool touches(const Hull& hull, Point cell) {
    return std::ranges::any_of(kAround, [&](Point side) { return hull.shows(cell + side); });
}

}  // namespace

Spill Displacement::resolve(const Hull& hull, Passage passage) {
    passage_ = passage;
    spill_ = {};
    if (std::ssize(seen_) < area(swath_.window())) seen_.resize(cellCount(swath_.window()));
    pushParticles();
    for (int index = 0; index < std::ssize(swath_.covered); ++index) {
        const Swath::Covered& each = swath_.covered[index];
        if (each.matter.cell.falls()) flood(hull, each.cell);
        if (each.matter.cell.kind() == kGas) bury(index);
    }
    for (const Point cell : swath_.vacated) {
        for (const Point side : {Point{0, -1}, Point{-1, 0}, Point{1, 0}}) {
            if (seen(cell) == 0 && space_.cells.get(cell + side).kind() == kLiquid)
                flood(hull, cell + side);
        }
    }
    if (passage == Passage::Forced) exchangeMomentum(hull);

    for (const Point cell : allSeen_) seen(cell) = 0;
    allSeen_.clear();
    crushed_.clear();
    return spill_;
}

void Displacement::bury(int index) {
    const Matter matter = swath_.covered[index].matter;
    const Swath::Outlet outlet = swath_.outletOf(index, space_.bodies);
    if (matter.cell.kind() == kGas && pushColumn(swath_.covered[index], outlet.cell)) return;
    space_.particles.bury(matter, outlet.cell);
    if (isFleeting(matter.cell, space_.materials())) return;
    ++spill_.buried;
    if (outlet.crushed) spill_.crushed = std::max(spill_.crushed, ++crushed_[outlet.cell]);
}

/// Gas goes straight on through the gas ahead of it, so that a bell pushes its gas along as a
/// level slab. Returns false if that way ends in anything but room.
bool Displacement::pushColumn(const Swath::Covered& pushed, Point outlet) {
    const Point way = outlet - pushed.cell;
    if (std::abs(way.x) + std::abs(way.y) != 1) return false;
    for (int step = 0; step < kTallestLift && space_.cells.get(outlet).kind() == kGas; ++step)
        outlet = outlet + way;
    if (space_.cells.rank(outlet) != kEmptyRank) return false;
    space_.cells.put(outlet, pushed.matter);
    return true;
}

/// Moves flying and waiting cells out of the swath, or they would pass through the hull.
void Displacement::pushParticles() {
    const auto outletAt = [&](Point cell) {
        const int index = swath_.coveredAt(cell);
        return index >= 0 ? std::optional(swath_.outletOf(index, space_.bodies).cell)
                          : std::nullopt;
    };
    space_.particles.ground(swath_.window(), outletAt);

    Waiting& waiting = space_.particles.waiting;
    const recycled::Vector<Point> piles = waiting.pilesIn(swath_.window());
    // What was crushed outside every closed body must not come to light inside one.
    for (const Point pile : piles) {
        if (!swath_.isVacated(pile)) continue;
        const Compartments compartments(space_.bodies, swath_.window());
        waiting.move(pile, compartments.findNearest({}, pile, space_.cells).value_or(pile));
    }
    for (const Point pile : piles) {
        if (const std::optional<Point> outlet = outletAt(pile)) waiting.move(pile, *outlet);
    }
}

/// Each cell leaves at the speed of the hull that struck it.
void Displacement::exchangeMomentum(const Hull& hull) const {
    for (const auto& [cell, matter, covering, compartment] : swath_.covered) {
        // What a body holds has its speed already.
        if (!matter.cell.falls() || !covering->movable() || compartment.body == covering) continue;
        Body& body = hull.partAt(cell);
        const Vec2 arm = centreOf(cell) - body.motion.position;
        const Vec2 closing = body.motion.velocityAt(arm) - velocityOf(matter.cell);
        const double lever = cross(arm, unit(closing));
        const double give = 1 / space_.materials()[matter.cell.id()].mechanics.mass +
                            1 / body.massData.mass + lever * lever / body.massData.inertia;
        const Vec2 impulse = closing * (-1 / give);
        body.applyImpulse(impulse, cross(arm, impulse));
    }
}

void Displacement::flood(const Hull& hull, Point seed) {
    if (std::exchange(seen(seed), 1) != 0) return;
    skin_.cells = {seed};
    skin_.supply.clear();
    skin_.holes.clear();
    skin_.exits.clear();
    skin_.lids.clear();
    if (const int index = swath_.coveredAt(seed); index >= 0) skin_.supply.push_back(index);
    for (std::size_t next = 0; next < skin_.cells.size();) {
        const Point cell = skin_.cells[next++];
        for (const Point side : kSidesUpFirst) reach(hull, cell, cell + side);
    }
    allSeen_.insert(allSeen_.end(), skin_.cells.begin(), skin_.cells.end());
    share(hull);
}

/// One step of the flood fill. It never joins a covered cell to a vacated one: see swath.hpp.
void Displacement::reach(const Hull& hull, Point from, Point cell) {
    if (!contains(swath_.window(), cell) || seen(cell) != 0) return;
    if (swath_.crossesNewWall(from, cell) || swath_.crossesNewWall(cell, from)) return;
    const bool upwards = cell.y < from.y;
    if (const int index = swath_.coveredAt(cell); index >= 0) {
        if (swath_.isVacated(from) || !swath_.covered[index].matter.cell.falls()) return;
        skin_.supply.push_back(index);
    } else if (swath_.isVacated(cell)) {
        if (swath_.coveredAt(from) >= 0 || (upwards && swath_.isVacated(from))) return;
        if (upwards) return skin_.lids.push_back(cell);
        skin_.holes.push_back(cell);
    } else {
        const Cell found = space_.cells.get(cell);
        const bool bubble =
            found.airy() && space_.cells.get({cell.x, cell.y - 1}).kind() == kLiquid;
        if (found.airy() && !bubble && !swath_.isVacated(from)) skin_.exits.push_back(cell);
        if (!(found.falls() || bubble) || !touches(hull, cell)) return;
    }
    seen(cell) = 1;
    skin_.cells.push_back(cell);
}

void Displacement::share(const Hull& hull) {
    recycled::Vector<int>& supply = skin_.supply;
    const bool submerged = skin_.exits.empty();
    recycled::Vector<Point>& lids = submerged ? skin_.holes : skin_.exits;
    lids.insert(lids.end(), skin_.lids.begin(), skin_.lids.end());
    std::erase_if(skin_.holes, [&](Point cell) { return !space_.cells.get(cell).empty(); });
    std::ranges::sort(skin_.holes, TopDown());
    skin_.holes.erase(std::unique(skin_.holes.begin(), skin_.holes.end()), skin_.holes.end());
    for (; !supply.empty() && !skin_.holes.empty(); supply.pop_back(), skin_.holes.pop_back())
        putInAir(space_, skin_.holes.back(), swath_.covered[supply.back()].matter);
    std::erase_if(skin_.exits, [&](Point cell) { return !space_.cells.get(cell).airy(); });
    if (passage_ == Passage::Forced) splash(hull);
    std::erase_if(supply, [&](int index) { return liftColumn(swath_.covered[index]); });

    recycled::Vector<Shore> shores;
    for (const auto& [cell, side] : outermostExits(hull, false))
        shores.emplace_back(space_, cell, side);
    // A turned stamp covers a few cells more or fewer at each step.
    const bool uneven = !supply.empty() || !skin_.holes.empty();
    if (const std::optional<Point> over = submerged && uneven ? findSurfaceAbove() : std::nullopt) {
        for (const int side : {-1, 1}) shores.emplace_back(space_, *over, side);
    }
    drawIn(shores);
    for (std::uint64_t turn = space_.tick; !supply.empty() && !shores.empty(); ++turn) {
        const auto which = static_cast<std::size_t>(turn % shores.size());
        // A narrow shore waits for the wide ones, or it would grow into a spike.
        if (shores[which].rise() > std::ranges::min(shores, {}, &Shore::rise).rise() + 1) continue;
        if (shores[which].give(swath_.covered[supply.back()].matter)) {
            supply.pop_back();
        } else {
            shores.erase(shores.begin() + static_cast<std::ptrdiff_t>(which));
        }
    }
    for (const int index : supply) bury(index);
}

recycled::Vector<std::pair<Point, int>> Displacement::outermostExits(const Hull& hull,
                                                                     bool highest) const {
    std::array<std::optional<Point>, 2> best;
    for (const Point cell : skin_.exits) {
        const bool hullOnLeft = hull.shows({cell.x - 1, cell.y});
        const bool hullOnRight = hull.shows({cell.x + 1, cell.y});
        const bool rightwards =
            hullOnLeft != hullOnRight ? hullOnLeft : cell.x + 0.5 > hull.middle();
        std::optional<Point>& known = best[rightwards ? 1 : 0];
        if (!known || (highest ? cell.y < known->y : cell.y > known->y)) known = cell;
    }
    recycled::Vector<std::pair<Point, int>> found;
    if (best[0]) found.emplace_back(*best[0], -1);
    if (best[1]) found.emplace_back(*best[1], 1);
    return found;
}

void Displacement::splash(const Hull& hull) {
    if (skin_.supply.empty()) return;
    const recycled::Vector<std::pair<Point, int>> exits = outermostExits(hull, true);
    if (exits.empty()) return;
    const auto isOpen = [&](Vec2 from, Vec2 to) {
        return space_.cells.get(cellUnder(to)).airy() &&
               space_.cells.get(cellUnder({to.x, from.y})).airy();
    };
    const Dice dice = space_.dice(Purpose::Splash);
    const double share = kMostSplashed / static_cast<double>(skin_.supply.size());
    std::erase_if(skin_.supply, [&](int index) {
        const Point cell = swath_.covered[index].cell;
        const Matter matter = swath_.covered[index].matter;
        const Motion& motion = hull.partAt(cell).motion;
        const Vec2 struck = motion.velocityAt(centreOf(cell) - motion.position);
        const double speed = length(struck - velocityOf(matter.cell));
        Rolls rolls = dice.at(cell);
        if (rolls.between(kSlowestSplash, kFullSplash) > speed) return false;
        if (share < 1 && rolls.between(0, 1) > share) return false;
        const auto& [exit, side] = exits[rolls.below(static_cast<std::uint32_t>(exits.size()))];
        // Many slow drops, and a few that fly far.
        const double chance = rolls.between(0, 1);
        const double vigour = speed * (0.15 + 0.75 * chance * rolls.between(0.3, 1));
        const Vec2 heading{side * rolls.between(0.1, 0.9), -1};
        // Clear of the hull and the surface, which may both move on within this tick.
        Vec2 start = centreOf(exit);
        for (int step = 0; step < kSplashClearance && isOpen(start, start + heading); ++step)
            start += heading;
        space_.particles.launch(matter, start, heading * vigour + Vec2{struck.x / 2, 0});
        return true;
    });
}

std::optional<Point> Displacement::findSurfaceAbove() {
    SCREE_ASSERT(!skin_.cells.empty());
    Point cell = std::ranges::min(skin_.cells, TopDown());
    const Point over{cell.x, cell.y - 1};
    if (swath_.coveredAt(cell) >= 0 &&
        !(space_.cells.get(over).falls() && swath_.leads(cell, over)))
        return std::nullopt;
    const int highest = cell.y - kDeepestDive;
    do --cell.y;
    while (cell.y > highest && space_.cells.get(cell).kind() == kLiquid);
    return space_.cells.get(cell).airy() ? std::optional(cell) : std::nullopt;
}

/// Pushes what lies on a displaced grain up by one, if there is air over it.
bool Displacement::liftColumn(const Swath::Covered& lowest) {
    if (lowest.matter.cell.kind() != kPowder) return false;
    CellEditor& cells = space_.cells;
    Point top{lowest.cell.x, lowest.cell.y - 1};
    if (!swath_.leads(lowest.cell, top)) return false;
    while (top.y > lowest.cell.y - kTallestLift && cells.get(top).falls()) --top.y;
    if (!cells.get(top).airy() || swath_.isVacated(top)) return false;
    for (; top.y < lowest.cell.y - 1; ++top.y) cells.exchange(top, {top.x, top.y + 1});
    putInAir(space_, top, lowest.matter);
    return true;
}

/// Fills the holes from the shores, since a gap under a rising hull would cost it its lift.
void Displacement::drawIn(recycled::Vector<Shore>& shores) {
    std::uint64_t turn = space_.tick;
    for (std::size_t refusals = 0; !skin_.holes.empty() && refusals < shores.size();) {
        const Point hole = skin_.holes.back();
        const std::optional<Matter> taken =
            shores[static_cast<std::size_t>(turn++ % shores.size())].takeAbove(hole.y);
        refusals = taken ? 0 : refusals + 1;
        if (!taken) continue;
        putInAir(space_, hole, *taken);
        skin_.holes.pop_back();
    }
}

}  // namespace scree
