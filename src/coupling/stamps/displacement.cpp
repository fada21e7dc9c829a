#include "coupling/stamps/displacement.hpp"

#include <algorithm>
#include <climits>

#include "base/sorting.hpp"

namespace scree {
namespace {

/// In cells/s: from the first, a body throws some of what it displaces; from the second, all.
constexpr double kSlowestSplash = 40;
constexpr double kFullSplash = 160;
constexpr int kSplashClearance = 3;
constexpr int kTallestLift = 256;
constexpr int kDeepestDive = 1024;

/// In cells/s.
Vec2 velocityOf(Cell cell) {
    return {0, cell.fallSpeed()};
}

bool touches(const Hull& hull, Point cell) {
    return std::ranges::any_of(kAround, [&](Point side) { return hull.shows(cell + side); });
}

}  // namespace

void Displacement::resolve(const Hull& hull, Rect box, Passage passage) {
    moveGases(hull);
    if (displaced.empty() && (vacated.empty() || passage == Passage::Dry)) {
        vacated.clear();
        return;
    }
    passage_ = passage;
    window_ = grow(box, 3);
    if (std::ssize(tags_) < area(window_)) tags_.resize(area(window_));
    for (int index = 0; index < std::ssize(displaced); ++index) {
        tag(displaced[index].cell).displaced = index;
    }
    for (const Point cell : vacated) tag(cell).vacated = true;

    for (const Displaced& each : displaced) flood(hull, each.cell);
    for (const Point cell : vacated) {
        for (const Point side : {Point{0, -1}, Point{-1, 0}, Point{1, 0}}) {
            if (!tag(cell).seen && space_.cells.get(cell + side).kind() == kLiquid)
                flood(hull, cell + side);
        }
    }
    if (passage == Passage::Forced) exchangeMomentum(hull);

    for (const Point cell : tagged_) tag(cell) = {};
    for (const Point cell : vacated) tag(cell) = {};
    tagged_.clear();
    vacated.clear();
    displaced.clear();
}

/// Gas is squeezed out at the two ends of the face that meets it.
void Displacement::moveGases(const Hull& hull) {
    const auto isGas = [](const Displaced& each) { return each.matter.cell.airy(); };
    if (std::ranges::none_of(displaced, isGas)) return;
    stableSort(displaced, {},
               [&](const Displaced& each) { return isGas(each) ? each.cell.x : INT_MIN; });
    const auto gases = std::ranges::find_if(displaced, isGas);
    const auto wayOut = [&](Point cell) {
        for (const Point side : {Point{-1, 0}, Point{1, 0}, Point{0, -1}, Point{0, 1}}) {
            const bool open = !hull.shows(cell + side) && !space_.cells.get(cell + side).solid();
            if (open && std::ranges::find(vacated, cell + side) == vacated.end())
                return cell + side;
        }
        return cell;
    };
    const std::array ends = {wayOut(gases->cell), wayOut(displaced.back().cell)};
    for (auto gas = gases; gas != displaced.end(); ++gas) {
        space_.particles.bury(gas->matter, ends[gas - gases < displaced.end() - gas ? 0 : 1]);
    }
    displaced.erase(gases, displaced.end());
}

/// Each cell leaves at the speed of the hull that struck it.
void Displacement::exchangeMomentum(const Hull& hull) const {
    for (const auto& [cell, matter] : displaced) {
        Body& body = hull.partAt(cell);
        if (!body.movable()) continue;
        const Vec2 arm = centreOf(cell) - body.motion.position;
        const Vec2 closing = body.motion.velocityAt(arm) - velocityOf(matter.cell);
        const double lever = cross(arm, unit(closing));
        const double give = 1 / space_.materials()[matter.cell.id()].mechanics.mass +
                            1 / body.bulk.mass + lever * lever / body.bulk.inertia;
        const Vec2 impulse = closing * (-1 / give);
        body.applyImpulse(impulse, cross(arm, impulse));
    }
}

void Displacement::flood(const Hull& hull, Point seed) {
    if (tag(seed).seen) return;
    skin_.cells = {seed};
    skin_.supply.clear();
    skin_.holes.clear();
    skin_.exits.clear();
    skin_.lids.clear();
    tag(seed).seen = true;
    if (tag(seed).displaced >= 0) skin_.supply.push_back(tag(seed).displaced);
    for (std::size_t next = 0; next < skin_.cells.size();) {
        const Point cell = skin_.cells[next++];
        for (const Point side : kSidesUpFirst) reach(hull, tag(cell), cell + side, side.y < 0);
    }
    tagged_.insert(tagged_.end(), skin_.cells.begin(), skin_.cells.end());
    share(hull);
}

/// A displaced cell was free before the move, and a vacated one is free after it. A step straight
/// from one to the other could cross the hull.
void Displacement::reach(const Hull& hull, Tag from, Point cell, bool upwards) {
    Tag& to = tag(cell);
    if (to.seen) return;
    if (to.displaced >= 0) {
        if (from.vacated) return;
        skin_.supply.push_back(to.displaced);
    } else if (to.vacated) {
        if (from.displaced >= 0 || (upwards && from.vacated)) return;
        if (upwards) return skin_.lids.push_back(cell);
        skin_.holes.push_back(cell);
    } else {
        const Cell found = space_.cells.get(cell);
        const bool bubble =
            found.airy() && space_.cells.get({cell.x, cell.y - 1}).kind() == kLiquid;
        if (found.airy() && !bubble && !from.vacated) skin_.exits.push_back(cell);
        if (!(found.falls() || bubble) || !touches(hull, cell)) return;
    }
    to.seen = true;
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
    for (; !supply.empty() && !skin_.holes.empty(); supply.pop_back(), skin_.holes.pop_back()) {
        putInAir(space_, skin_.holes.back(), displaced[supply.back()].matter);
    }
    std::erase_if(skin_.exits, [&](Point cell) { return !space_.cells.get(cell).airy(); });
    if (passage_ == Passage::Forced) splash(hull);
    std::erase_if(supply, [&](int index) { return liftColumn(displaced[index]); });

    recycled::Vector<Shore> shores;
    for (const auto& [cell, side] : outermostExits(hull, false))
        shores.emplace_back(space_, cell, side);
    // A turned stamp covers a few cells more or fewer at each step.
    const bool uneven = !supply.empty() || !skin_.holes.empty();
    if (const std::optional<Point> over = submerged && uneven ? findSurfaceAbove() : std::nullopt) {
        for (const int side : {-1, 1}) shores.emplace_back(space_, *over, side);
    }
    drawIn(shores);
    for (std::size_t turn = space_.tick; !supply.empty() && !shores.empty(); ++turn) {
        const std::size_t which = turn % shores.size();
        if (shores[which].give(displaced[supply.back()].matter)) {
            supply.pop_back();
        } else {
            shores.erase(shores.begin() + static_cast<std::ptrdiff_t>(which));
        }
    }
    if (supply.empty()) return;
    const auto open =
        std::ranges::find_if(skin_.cells, [&](Point cell) { return tag(cell).displaced < 0; });
    const Point start = open != skin_.cells.end() ? *open
                        : skin_.exits.empty()     ? skin_.cells.front()
                                                  : skin_.exits.front();
    for (const int index : supply) space_.particles.bury(displaced[index].matter, start);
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
    const auto runsOver = [&](Point cell) {
        return std::ranges::any_of(
            hull.parts(), [&](const Body* part) { return part->runsOver(part->frame(), cell); });
    };
    const Dice dice = space_.dice(Purpose::Splash);
    std::erase_if(skin_.supply, [&](int index) {
        const auto& [cell, matter] = displaced[index];
        const Motion& motion = hull.partAt(cell).motion;
        const Vec2 struck = motion.velocityAt(centreOf(cell) - motion.position);
        const double speed = length(struck - velocityOf(matter.cell));
        Rolls rolls = dice.at(cell);
        if (rolls.between(kSlowestSplash, kFullSplash) > speed) return false;
        const auto& [exit, side] = exits[rolls.below(static_cast<std::uint32_t>(exits.size()))];
        // Many slow drops, and a few that fly far.
        const double vigour = speed * (0.15 + 0.75 * rolls.between(0, 1) * rolls.between(0.3, 1));
        const Vec2 heading{side * rolls.between(0.1, 0.9), -1};
        // Clear of the hull and the surface, which may both move on within this tick.
        Vec2 start = centreOf(exit);
        for (int step = 0; step < kSplashClearance && isOpen(start, start + heading); ++step)
            start += heading;
        if (runsOver(cellUnder(start))) return false;
        space_.particles.launch(matter, start, heading * vigour + Vec2{struck.x / 2, 0});
        return true;
    });
}

std::optional<Point> Displacement::findSurfaceAbove() {
    Point cell = std::ranges::min(skin_.cells, TopDown());
    if (tag(cell).displaced >= 0 && !space_.cells.get({cell.x, cell.y - 1}).falls())
        return std::nullopt;
    const int highest = cell.y - kDeepestDive;
    do --cell.y;
    while (cell.y > highest && space_.cells.get(cell).kind() == kLiquid);
    return space_.cells.get(cell).airy() ? std::optional(cell) : std::nullopt;
}

/// Pushes what lies on a displaced grain up by one, if there is air over it.
bool Displacement::liftColumn(const Displaced& lowest) {
    if (lowest.matter.cell.kind() != kPowder) return false;
    CellEditor& cells = space_.cells;
    Point top{lowest.cell.x, lowest.cell.y - 1};
    while (top.y > lowest.cell.y - kTallestLift && cells.get(top).falls()) --top.y;
    if (!cells.get(top).airy() || (contains(window_, top) && tag(top).vacated)) return false;
    for (; top.y < lowest.cell.y - 1; ++top.y) cells.exchange(top, {top.x, top.y + 1});
    putInAir(space_, top, lowest.matter);
    return true;
}

/// A gap under a rising hull would cost the body its lift until liquid had run in.
void Displacement::drawIn(recycled::Vector<Shore>& shores) {
    std::size_t turn = space_.tick;
    for (std::size_t refusals = 0; !skin_.holes.empty() && refusals < shores.size();) {
        const Point hole = skin_.holes.back();
        const std::optional<Matter> taken = shores[turn++ % shores.size()].takeAbove(hole.y);
        refusals = taken ? 0 : refusals + 1;
        if (!taken) continue;
        putInAir(space_, hole, *taken);
        skin_.holes.pop_back();
    }
}

}  // namespace scree
