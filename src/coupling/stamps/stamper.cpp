#include "coupling/stamps/stamper.hpp"

#include <cstdlib>
#include <utility>

namespace scree {
namespace {

/// In cells. In longer steps a thin hull could jump over liquid, and so take it aboard.
constexpr double kLongestWetStep = 0.9;
constexpr int kMostSteps = 32;

/// A share of the way from `from` to where the body is.
Frame partWay(const Body& body, const Frame& from, double share) {
    const Vec2 start = from.toWorld(body.bulk.centre);
    const Vec2 axis = unit(from.axis + (body.frame().axis - from.axis) * share);
    return {start + (body.motion.position - start) * share - rotate(body.bulk.centre, axis), axis};
}

}  // namespace

void Stamper::expect(const Body& body, const Frame& to) {
    const Vec2 size = body.pixels.size();
    if (to.distanceTo(body.stamp.frame(), size) < Body::kStampSlack) {
        for (const Point cell : body.stamp.hidden) fetchAhead(&space_.cells.row(cell).rank);
        return;
    }
    while (!expected_.empty()) fetchExpectedRow();
    const Rect cells = intersect(unite(body.stamp.box(), to.cover(size)), space_.cells.limits());
    forEachChunkIn(cells, [&](Point chunk, Rect part) {
        const CellRow* top =
            &space_.cells.row({chunk.x * kChunkSide, chunk.y * kChunkSide + part.y});
        for (int y = part.height; y-- > 0;) expected_.push_back(top + y);
    });
}

void Stamper::fetchExpectedRow() {
    if (expected_.empty()) return;
    expected_.back()->fetch();
    expected_.pop_back();
}

void Stamper::follow(const Hull& hull) {
    double distance = 0;
    for (const Body* part : hull.parts()) {
        distance =
            std::max(distance, part->frame().distanceTo(part->stamp.frame(), part->pixels.size()));
    }
    if (distance < Body::kStampSlack) {
        for (Body* part : hull.parts()) mend(*part);
        return;
    }
    const bool wet = std::ranges::any_of(hull.parts(), [&](const Body* part) {
        const Rect swept = unite(part->stamp.box(), part->frame().cover(part->pixels.size()));
        return space_.cells.holdsLoose(grow(swept, 1));
    });
    if (wet)
        return wade(hull, std::min(static_cast<int>(distance / kLongestWetStep) + 1, kMostSteps));
    for (Body* part : hull.parts()) makeWay(Hull(*part), move(*part, part->frame()), Passage::Dry);
}

void Stamper::wade(const Hull& hull, int steps) {
    recycled::Vector<Frame> starts;
    for (const Body* part : hull.parts()) starts.push_back(part->stamp.frame());
    for (int step = 1; step <= steps; ++step) {
        Rect changed;
        for (auto start = starts.begin(); Body * part : hull.parts()) {
            const Frame next = step < steps
                                   ? partWay(*part, *start++, static_cast<double>(step) / steps)
                                   : part->frame();
            cargo_.pickUp(*part, next);
            changed = unite(changed, move(*part, next));
            cargo_.putDown();
        }
        if (hull.parts().size() > 1) closeSeams(hull);
        makeWay(hull, changed, Passage::Forced);
    }
}

/// A part may have moved into another that was yet to move.
void Stamper::closeSeams(const Hull& hull) {
    for (Body* part : hull.parts()) showHidden(*part);
    std::erase_if(displacement_.vacated, [&](Point cell) { return hull.shows(cell); });
}

void Stamper::stamp(Body& body, const Frame& frame) {
    makeWay(Hull(body), move(body, frame), Passage::Gentle);
}

Rect Stamper::move(Body& body, const Frame& frame) {
    readHeat(body);
    next_.reset(frame, body.pixels.size(), space_.cells.limits());
    next_.cover(body.pixels);
    // In a plain, cold body only the rim changes.
    const bool varied = body.pixels.sole == kEmpty || !body.pixels.heat.empty();
    const Rect both = unite(body.stamp.box(), next_.box());
    forEachRowIn(both, [&](Point first) {
        fetchExpectedRow();
        restampRow(body, first, varied);
    });
    space_.cells.redraw(both);
    std::swap(body.stamp, next_);
    space_.bodies.watch(body, body.surroundings());
    return both;
}

void Stamper::makeWay(const Hull& hull, Rect changed, Passage passage) {
    displacement_.resolve(hull, changed, passage);
    // At once, while it is still known on which side of the hull they belong.
    space_.particles.land(space_.cells);
}

void Stamper::restampRow(const Body& body, Point first, bool varied) {
    const Bits before = body.stamp.row(first);
    const Bits after = next_.row(first);
    if (before == after && (!varied || after == 0)) return;
    Site site = space_.cells.site(first);
    const Cell air = space_.materials()[kEmpty].cell;
    for (Bits left = before & ~after; left != 0;) {
        const int x = popLowest(left);
        site.chunk->restamp(x, site.y, air, 0);
        displacement_.vacated.push_back({first.x + x, first.y});
    }
    const Matter plain{space_.materials().stampedCell(body.pixels.sole)};
    for (Bits covered = varied ? after : after & ~before; covered != 0;) {
        site.x = popLowest(covered);
        const Point cell{first.x + site.x, first.y};
        const Matter shown = varied ? shownBy(body.pixels, next_.pixelAt(cell)) : plain;
        if (hasBit(before, site.x) && site.chunk->row(site.y).id(site.x) == shown.cell.id()) {
            site.chunk->setHeat(site.x, site.y, shown.heat);
        } else if (hasBit(before, site.x)) {
            site.chunk->restamp(site.x, site.y, shown.cell, shown.heat);
        } else if (!occupy(site, cell, shown)) {
            next_.flip(cell);
            next_.hidden.push_back(cell);
        }
    }
}

bool Stamper::occupy(Site site, Point cell, Matter shown) {
    const std::uint8_t rank = site.chunk->row(site.y).rank[site.x];
    if (rank == kSolidRank) return false;
    if (rank != kEmptyRank) displacement_.displaced.push_back({cell, {site.get(), site.heat()}});
    site.chunk->restamp(site.x, site.y, shown.cell, shown.heat);
    return true;
}

Matter Stamper::shownBy(const Pixels& pixels, Point pixel) const {
    return {space_.materials().stampedCell(pixels.at(pixel)), pixels.heatAt(pixel)};
}

void Stamper::lift(Body& body) {
    readHeat(body);
    const Cell air = space_.materials()[kEmpty].cell;
    body.stamp.forEachCell(body.stamp.box(), [&](Point cell) {
        const Site site = space_.cells.site(cell);
        site.chunk->restamp(site.x, site.y, air, 0);
    });
    std::ranges::fill(body.stamp.rows, 0);
    body.stamp.hidden.clear();
}

void Stamper::withdraw(Body& body, std::span<const Rect> parts) {
    readHeat(body);
    const Cell air = space_.materials()[kEmpty].cell;
    for (const Rect part : parts) {
        body.stamp.forEachCell(part, [&](Point cell) {
            const Site site = space_.cells.site(cell);
            site.chunk->restamp(site.x, site.y, air, 0);
            body.stamp.flip(cell);
            body.stamp.hidden.push_back(cell);
        });
    }
}

void Stamper::mend(Body& body) {
    if (body.stamp.hidden.empty()) return;
    showHidden(body);
    displacement_.resolve(Hull(body), body.stamp.box(), Passage::Gentle);
}

void Stamper::showHidden(Body& body) {
    std::erase_if(body.stamp.hidden, [&](Point cell) {
        if (space_.cells.rank(cell) == kSolidRank) return false;
        const Point pixel = body.stamp.pixelAt(cell);
        if (body.pixels.at(pixel) == kEmpty) return true;
        occupy(space_.cells.site(cell), cell, shownBy(body.pixels, pixel));
        body.stamp.flip(cell);
        return true;
    });
}

void Stamper::refresh(Body& body, Point cell, Point pixel) {
    const bool gone = body.pixels.at(pixel) == kEmpty;
    const Matter shown =
        gone ? Matter{space_.materials()[kEmpty].cell} : shownBy(body.pixels, pixel);
    body.stamp.forEachCell(grow({cell.x, cell.y, 1, 1}, 1), [&](Point near) {
        if (body.stamp.pixelAt(near) != pixel) return;
        const Site site = space_.cells.site(near);
        site.chunk->restamp(site.x, site.y, shown.cell, shown.heat);
        if (gone) body.stamp.flip(near);
    });
}

void Stamper::erase(Body& body, Point pixel) {
    body.pixels.set(pixel, kEmpty);
    refresh(body, body.stamp.cellOf(pixel), pixel);
}

void Stamper::readHeat(Body& body) {
    Pixels& pixels = body.pixels;
    const Stamp& stamp = body.stamp;
    const auto heatAt = [&](Point cell) {
        const HeatRow* row = space_.cells.heatRow(cell);
        return row != nullptr ? (*row)[cell.x & kChunkLast] : Heat{0};
    };
    bool warm = !pixels.heat.empty();
    if (!warm && space_.cells.mayHoldHeat(stamp.box())) {
        stamp.forEachCell(stamp.box(), [&](Point cell) { warm = warm || heatAt(cell) != 0; });
    }
    if (!warm) return;

    read_.assign(pixels.materials.size(), 0);
    stamp.forEachCell(stamp.box(), [&](Point cell) {
        // Of two cells that show one pixel, the one that has caught fire counts.
        const Point pixel = stamp.pixelAt(cell);
        const bool twice = std::exchange(read_[pixels.index(pixel)], 1) != 0;
        if (!twice || std::abs(heatAt(cell)) > std::abs(pixels.heatAt(pixel))) {
            pixels.setHeat(pixel, heatAt(cell));
        }
    });
    const MaterialTable& table = space_.materials();
    pixels.forEach([&](Point pixel, MaterialId material) {
        if (read_[pixels.index(pixel)] != 0) return;
        const Point cell = stamp.cellOf(pixel);
        if (!stamp.shows(cell)) return;
        const MaterialId beside = space_.cells.get(cell).id();
        const Heat heat = heatAt(cell);
        pixels.setHeat(pixel,
                       heat == 0 ? heat : table.heatAt(material, table.temperature(beside, heat)));
    });
    if (std::ranges::all_of(pixels.heat, [](Heat heat) { return heat == 0; })) pixels.heat.clear();
}

}  // namespace scree
