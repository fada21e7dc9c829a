#include "coupling/stamps/contents.hpp"

#include <cstdlib>

namespace scree {
namespace {

Rect cellsUnder(Rect pixels, const Frame& frame) {
    return frame.from(cornerOf({pixels.x, pixels.y}))
        .cover(cornerOf({pixels.width, pixels.height}));
}

/// The last cell before any terrain, on a way of side-by-side cells that keeps close to a line.
Point stopAtTerrain(Point from, Point to, CellReader& cells) {
    const Point whole{to.x - from.x, to.y - from.y};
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

}  // namespace

Contents::Contents(Body& body, Workspace& space) : body_(&body), from_(body.stamp.frame()) {
    if (area(body.stamp.box()) == 0 || !body.pixels.hasCavities()) return;
    recycled::Vector<Point> filled;
    for (int cavity = 0; cavity < std::ssize(body.pixels.topology().cavities); ++cavity) {
        filled.clear();
        if (!findFilled(cavity, space.cells, filled)) continue;
        Load load{cavity};
        load.cells.reserve(filled.size());
        for (const Point cell : filled) load.cells.push_back({cell, space.cells.take(cell)});
        takeWaiting(load, space);
        if (!load.cells.empty()) loads_.push_back(std::move(load));
    }
}

bool Contents::findFilled(int cavity, CellReader& cells, recycled::Vector<Point>& filled) const {
    const Rect box = cellsUnder(body_->pixels.topology().cavities[cavity].box, from_);
    for (int y = box.y; y < box.y + box.height; ++y) {
        for (int x = box.x; x < box.x + box.width; ++x) {
            const std::uint8_t rank = cells.rank({x, y});
            if (rank == kEmptyRank || body_->cavityAt({x, y}) != cavity) continue;
            if (rank != kSolidRank) {
                filled.push_back({x, y});
            } else if (!body_->stamp.shows({x, y})) {
                return false;
            }
        }
    }
    return true;
}

/// A narrow cavity may not show at all when it is turned. Its contents then wait at its home.
void Contents::takeWaiting(Load& load, Workspace& space) const {
    const Topology::Cavity& cavity = body_->pixels.topology().cavities[load.cavity];
    const Rect box = cellsUnder(cavity.box, from_);
    const auto shows = [&] {
        for (int y = box.y; y < box.y + box.height; ++y) {
            for (int x = box.x; x < box.x + box.width; ++x) {
                if (body_->cavityAt({x, y}) == load.cavity && !space.cells.get({x, y}).solid())
                    return true;
            }
        }
        return false;
    };
    Waiting& waiting = space.particles.waiting;
    for (const Point pile : waiting.pilesIn(box)) {
        const bool own = body_->stamp.shows(pile)
                             ? pile == body_->stamp.cellOf(cavity.home) && !shows()
                             : body_->cavityAt(pile) == load.cavity;
        if (!own) continue;
        for (const Matter matter : waiting.take(pile)) load.cells.push_back({pile, matter});
    }
}

void Contents::putBack(Workspace& space) {
    if (loads_.empty()) return;
    const Compartments compartments(space.bodies, body_->stamp.box());
    for (const Load& load : loads_) putBack(load, compartments, space);
    space.particles.land(space.cells);
}

void Contents::putBack(const Load& load, const Compartments& compartments, Workspace& space) const {
    CellEditor& cells = space.cells;
    const Frame& to = body_->stamp.frame();
    const auto& [box, home] = body_->pixels.topology().cavities[load.cavity];
    const Vec2 middle = cornerOf({box.x, box.y}) + cornerOf({box.width, box.height}) * 0.5;
    const Point shift = shiftBetween(from_, to, middle);
    const bool clear = !cells.holdsTerrain(unite(cellsUnder(box, from_), cellsUnder(box, to)));
    const auto travel = [&](Point from, Point target) {
        return clear ? target : stopAtTerrain(from, target, cells);
    };
    const auto isInside = [&](Point cell) {
        return body_->cavityAt(cell) == load.cavity && cells.rank(cell) != kSolidRank;
    };
    bool shows = true;
    for (const auto& [from, matter] : load.cells) {
        const Point shifted = travel(from, from + shift);
        if (isInside(shifted) && cells.rank(shifted) == kEmptyRank) {
            cells.put(shifted, matter);
            continue;
        }
        // The cavity has turned away from this cell, and so pushes it along.
        const Point turned = travel(from, cellUnder(to.toWorld(from_.toLocal(centreOf(from)))));
        std::optional<Point> place = isInside(turned) ? std::optional(turned) : std::nullopt;
        if (!place && shows) place = compartments.findNearest({body_, load.cavity}, turned, cells);
        shows = shows && (place || !clear);
        space.particles.bury(matter, place ? *place : travel(turned, body_->stamp.cellOf(home)));
    }
}

}  // namespace scree
