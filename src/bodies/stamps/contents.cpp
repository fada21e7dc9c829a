#include "bodies/stamps/contents.hpp"

#include <cstdlib>

#include "bodies/tuning.hpp"

namespace scree {
namespace {

/// The last cell before any terrain, on a way of side-by-side cells that keeps close to a line.
Point stopAtTerrain(Point from, Point to, CellReader& cells) {
    const Point whole = to - from;
    while (from != to) {
        const bool across = from.y == to.y || std::abs((to.x - from.x) * whole.y) >
                                                  std::abs((to.y - from.y) * whole.x);
        const Point next =
            from + (across ? Point{whole.x > 0 ? 1 : -1, 0} : Point{0, whole.y > 0 ? 1 : -1});
        if (cells.get(next).terrain()) break;
        from = next;
    }
    return from;
}

Point turnedAlong(Point cell, const Frame& from, const Frame& to) {
    return cellUnder(to.toWorld(from.toLocal(centreOf(cell))));
}

Interior chambersOf(const Hull& hull, CellReader& cells) {
    Interior interior(hull.parts());
    interior.divide(hull.parts(), cells);
    return interior;
}

/// A narrow cavity may not show at all when it is turned. Its contents then wait at its home.
bool waitsIn(const Body& body, int cavity, bool cavityShows, Point pile) {
    if (!body.stamp.shows(pile)) return body.cavityAt(pile) == cavity;
    const auto& [pixels, home] = body.pixels.topology().cavities[cavity];
    return !cavityShows && pile == body.stamp.cellOf(home);
}

}  // namespace

Contents::Contents(const Hull& hull, Workspace& space, bool leaps) : leaps_(leaps) {
    bool hasOtherWalls = hull.parts().size() > 1;
    for (const Body* part : hull.parts()) {
        if (area(part->stamp.box()) == 0 || !part->pixels.hasCavities()) continue;
        for (int cavity = 0; cavity < std::ssize(part->pixels.topology().cavities); ++cavity)
            hasOtherWalls |= !takeCavity(*part, cavity, space);
    }
    if (hasOtherWalls) takeChambers(hull, space);
}

bool Contents::takeCavity(const Body& body, int cavity, Workspace& space) {
    const auto& [pixels, home] = body.pixels.topology().cavities[cavity];
    const Rect box = cellsOfCavity(body, cavity);
    Batch batch{&body, body.stamp.frame(), middleOf(pixels), cavity};
    bool shows = false;
    for (int y = box.y; y < box.y + box.height; ++y) {
        for (int x = box.x; x < box.x + box.width; ++x) {
            const std::uint8_t rank = space.cells.rank({x, y});
            if ((shows && rank == kEmptyRank) || body.cavityAt({x, y}) != cavity) continue;
            if (rank == kSolidRank && !body.stamp.shows({x, y})) return false;
            shows = shows || rank != kSolidRank;
            if (rank != kSolidRank && rank != kEmptyRank) batch.cells.push_back({{x, y}});
        }
    }
    for (Carried& carried : batch.cells) carried.matter = space.cells.take(carried.cell);
    for (const Point pile : space.particles.waiting.pilesIn(box)) {
        if (!waitsIn(body, cavity, shows, pile)) continue;
        for (const Matter matter : space.particles.waiting.take(pile))
            batch.cells.push_back({pile, matter});
    }
    if (!batch.cells.empty()) cavities_.push_back(std::move(batch));
    return true;
}

void Contents::takeChambers(const Hull& hull, Workspace& space) {
    const Interior& interior = before_.emplace(chambersOf(hull, space.cells));
    const Body& body = *hull.parts().front();
    const Frame& frame = body.stamp.frame();
    Waiting& waiting = space.particles.waiting;
    const recycled::Vector<Point> piles = waiting.pilesIn(interior.box());
    for (int chamber = 0; chamber < interior.chamberCount(); ++chamber) {
        if (interior.sizeOf(chamber) < kSmallestChamber) continue;
        Batch batch{&body, frame, frame.toLocal(middleOf(interior.box())), chamber};
        interior.forEachCellOf(chamber, [&](Point cell) {
            if (space.cells.rank(cell) != kEmptyRank)
                batch.cells.push_back({cell, space.cells.take(cell)});
        });
        for (const Point pile : piles) {
            if (interior.chamberAt(pile) != chamber) continue;
            for (const Matter matter : waiting.take(pile)) batch.cells.push_back({pile, matter});
        }
        if (!batch.cells.empty()) chambers_.push_back(std::move(batch));
    }
}

int Contents::findSuccessor(const Batch& batch, const Interior& after) const {
    SCREE_ASSERT(before_.has_value());
    recycled::Vector<int> shared(after.chamberCount());
    before_->forEachCellOf(batch.number, [&](Point cell) {
        const int chamber =
            after.chamberAt(turnedAlong(cell, batch.from, batch.body->stamp.frame()));
        if (chamber != Interior::kNone) ++shared[chamber];
    });
    const auto most = std::ranges::max_element(shared);
    return most != shared.end() && *most > 0 ? static_cast<int>(most - shared.begin())
                                             : Interior::kNone;
}

void Contents::putBack(const Hull& hull, Workspace& space) const {
    if (cavities_.empty() && chambers_.empty()) return;
    for (const Batch& batch : cavities_) {
        const Body& body = *batch.body;
        const auto isInside = [&](Point cell) { return body.cavityAt(cell) == batch.number; };
        const auto& [pixels, home] = body.pixels.topology().cavities[batch.number];
        putBack(batch, cellsOfCavity(body, batch.number), isInside, body.stamp.cellOf(home), space);
    }
    if (!chambers_.empty()) {
        const Interior after = chambersOf(hull, space.cells);
        for (const Batch& batch : chambers_) {
            const int successor = findSuccessor(batch, after);
            // With no successor the hull has come apart, and kNone stands for all that is open.
            const auto isInside = [&](Point cell) { return after.chamberAt(cell) == successor; };
            putBack(batch, after.box(), isInside, std::nullopt, space);
        }
    }
    space.particles.land(space.cells);
}

template <class IsInside>
void Contents::putBack(const Batch& batch, Rect within, const IsInside& isInside,
                       std::optional<Point> home, Workspace& space) const {
    CellEditor& cells = space.cells;
    const Frame& to = batch.body->stamp.frame();
    Rect box;
    for (const Carried& carried : batch.cells)
        box = unite(box, {carried.cell.x, carried.cell.y, 1, 1});
    const Point shift = shiftBetween(batch.from, to, batch.middle);
    const bool clear = leaps_ || !cells.holdsTerrain(unite(box, within));
    const auto travel = [&](Point from, Point target) {
        return clear ? target : stopAtTerrain(from, target, cells);
    };
    const auto isOpen = [&](Point cell) {
        return isInside(cell) && cells.rank(cell) != kSolidRank;
    };
    bool shows = true;
    for (const auto& [from, matter] : batch.cells) {
        const Point shifted = travel(from, from + shift);
        if (isInside(shifted) && cells.rank(shifted) == kEmptyRank) {
            cells.put(shifted, matter);
            continue;
        }
        // The walls have turned away from this cell, and so push it along.
        const Point turned = travel(from, turnedAlong(from, batch.from, to));
        std::optional<Point> place = isOpen(turned) ? std::optional(turned) : std::nullopt;
        if (!place && shows) place = findNearestCell(turned, grow(within, 1), cells, isOpen);
        shows = shows && (place || !clear);
        space.particles.bury(matter, place ? *place : travel(turned, home.value_or(turned)));
    }
}

}  // namespace scree
