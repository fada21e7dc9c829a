#include "bodies/stamps/stamper.hpp"

#include <cstdlib>
#include <utility>

#include "bodies/stamps/contents.hpp"
#include "bodies/tuning.hpp"
#include "grid/cell_set.hpp"

namespace scree {

void Stamper::expect(const Body& body, const Frame& to) {
    const Vec2 size = body.pixels.size();
    if (to.distanceTo(body.stamp.frame(), size) < kStampSlack) {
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

bool Stamper::anyMatterIn(Rect cells) {
    return space_.cells.holdsMatter(cells) || space_.particles.anyIn(cells);
}

bool Stamper::follow(const Hull& hull, double slack) {
    const recycled::Vector<Body*>& parts = hull.parts();
    frames_.clear();
    bool moved = false;
    for (const Pose pose : hull.poses(space_.bodies, false)) {
        const Body& part = *parts[frames_.size()];
        const Frame& frame = frames_.emplace_back(part.frameAt(pose));
        moved = moved || frame.distanceTo(part.stamp.frame(), part.pixels.size()) >= slack;
    }
    if (!moved) {
        for (Body* part : parts) mend(*part);
        return true;
    }
    for (auto frame = frames_.begin(); const Body* part : parts) {
        const Frame& to = *frame++;
        // A turning rim bulges out of the two boxes by at most radius × (1 - cos(turn)) / 2.
        const double bulge = part->radius() * (1 - dot(to.axis, part->stamp.frame().axis)) / 2;
        const Rect swept = unite(part->stamp.box(), to.cover(part->pixels.size()));
        if (anyMatterIn(grow(swept, 1 + static_cast<int>(bulge)))) return false;
    }
    for (auto frame = frames_.begin(); Body * part : parts) move(*part, *frame++, false);
    return true;
}

Spill Stamper::step(const Hull& hull, std::span<const Frame> frames, Passage passage) {
    SCREE_ASSERT(frames.size() == hull.parts().size());
    const recycled::Vector<Body*>& parts = hull.parts();
    for (std::size_t part = 0; part < parts.size() && passage == Passage::Forced; ++part)
        cargo_.pickUp(*parts[part], frames[part]);
    Rect changed;
    for (std::size_t part = 0; part < parts.size(); ++part)
        changed = unite(changed, move(*parts[part], frames[part], true));
    closeSeams(changed);
    return makeWay(hull, changed, passage);
}

/// Where stamps overlap, the cells that one leaves go to the other, or its wall would have a gap.
void Stamper::closeSeams(Rect changed) {
    if (swath_.vacated.empty()) return;
    std::optional<CellSet> vacated;
    const auto isLeft = [&](Point cell) {
        if (!contains(changed, cell) || space_.cells.rank(cell) != kEmptyRank) return false;
        if (!vacated) {
            vacated.emplace();
            for (const Point each : swath_.vacated) vacated->insert(each);
        }
        return vacated->contains(cell);
    };
    for (const Body* near : std::as_const(space_.bodies).near(changed)) {
        if (std::ranges::any_of(near->stamp.hidden, isLeft))
            showHidden(*space_.bodies.find(near->id), isLeft, false);
    }
}

void Stamper::stamp(Body& body, const Frame& frame) {
    if (!anyMatterIn(grow(unite(body.stamp.box(), frame.cover(body.pixels.size())), 1))) {
        move(body, frame, false);
        return;
    }
    const Hull hull(body);
    const Contents contents(hull, space_);
    step(hull, std::span(&frame, 1), Passage::Gentle);
    contents.putBack(hull, space_);
}

void Stamper::teleport(Body& body) {
    const Hull hull(body);
    const Contents contents(hull, space_, true);
    lift(body);
    body.stamp.reset({}, {}, {});
    stamp(body, body.frame());
    contents.putBack(hull, space_);
}

Rect Stamper::move(Body& body, const Frame& frame, bool wet) {
    readHeat(body);
    next_.reset(frame, body.pixels.size(), space_.cells.limits());
    next_.cover(body.pixels);
    // A body of one cold material looks the same everywhere, so only its rim is rewritten.
    const bool varied = body.pixels.sole == kEmpty || !body.pixels.heat.empty();
    const Rect both = unite(body.stamp.box(), next_.box());
    forEachRowIn(both, [&](Point first) {
        fetchExpectedRow();
        restampRow(body, first, varied, wet);
    });
    space_.cells.redraw(both);
    std::swap(body.stamp, next_);
    space_.bodies.watch(body, body.surroundings());
    return both;
}

Spill Stamper::makeWay(const Hull& hull, Rect changed, Passage passage) {
    swath_.map(changed);
    cargo_.putDown(swath_);
    const Spill spill = displacement_.resolve(hull, passage);
    swath_.clear();
    // Land them at once, while it is still known on which side of the hull they belong.
    space_.particles.land(space_.cells);
    return spill;
}

void Stamper::restampRow(const Body& body, Point first, bool varied, bool wet) {
    const Bits before = body.stamp.row(first);
    const Bits after = next_.row(first);
    if (before == after && (!varied || after == 0)) return;
    Site site = space_.cells.site(first);
    const Cell air = space_.materials()[kEmpty].cell;
    site.chunk->restampAll(before & ~after, site.y, air);
    for (Bits left = wet ? before & ~after : 0; left != 0;)
        swath_.vacated.push_back({first.x + popLowest(left), first.y});
    const Matter plain{space_.materials().stampedCell(body.pixels.sole)};
    for (Bits covered = varied ? after : after & ~before; covered != 0;) {
        site.x = popLowest(covered);
        const Point cell{first.x + site.x, first.y};
        const Matter shown =
            varied ? shownBy(body.pixels, next_.pixelAt(cell, body.pixels)) : plain;
        if (hasBit(before, site.x) && site.chunk->row(site.y).id(site.x) == shown.cell.id()) {
            site.chunk->setHeat(site.x, site.y, shown.heat);
        } else if (hasBit(before, site.x)) {
            site.chunk->restamp(site.x, site.y, shown.cell, shown.heat);
        } else if (!occupy(body, site, cell, shown, wet)) {
            next_.flip(cell);
            next_.hidden.push_back(cell);
        }
    }
}

bool Stamper::occupy(const Body& body, Site site, Point cell, Matter shown, bool wet) {
    if (site.chunk->row(site.y).rank[site.x] == kSolidRank) return false;
    if (wet) {
        // Of a body that had no stamp, only the fillets lie in a cavity.
        const int cavity =
            (area(body.stamp.box()) > 0 ? body.stamp : next_).cavityAt(cell, body.pixels);
        const Compartment compartment{cavity != Topology::kOutside ? &body : nullptr, cavity};
        swath_.covered.push_back({cell, {site.get(), site.heat()}, &body, compartment});
    }
    site.chunk->restamp(site.x, site.y, shown.cell, shown.heat);
    return true;
}

Matter Stamper::shownBy(const Pixels& pixels, Point pixel) const {
    return {space_.materials().stampedCell(pixels.at(pixel)), pixels.heatAt(pixel)};
}

void Stamper::vacate(Point cell) {
    const Site site = space_.cells.site(cell);
    site.chunk->restamp(site.x, site.y, space_.materials()[kEmpty].cell, 0);
}

void Stamper::lift(Body& body) {
    readHeat(body);
    forEachRowIn(body.stamp.box(), [&](Point first) {
        const Bits shown = body.stamp.row(first);
        if (shown == 0) return;
        const Site site = space_.cells.site(first);
        site.chunk->restampAll(shown, site.y, space_.materials()[kEmpty].cell);
    });
    std::ranges::fill(body.stamp.rows, 0);
    body.stamp.hidden.clear();
}

void Stamper::withdraw(Body& body, std::span<const Rect> parts) {
    readHeat(body);
    for (const Rect part : parts) {
        body.stamp.forEachCell(part, [&](Point cell) {
            vacate(cell);
            body.stamp.flip(cell);
            body.stamp.hidden.push_back(cell);
        });
    }
}

void Stamper::mend(Body& body) {
    if (body.stamp.hidden.empty()) return;
    showHidden(
        body, [&](Point cell) { return space_.cells.rank(cell) != kSolidRank; }, true);
    if (swath_.covered.empty()) return;
    const auto isEmpty = [](const Swath::Covered& each) { return each.matter.cell.empty(); };
    if (std::ranges::all_of(swath_.covered, isEmpty) && !space_.particles.anyIn(body.stamp.box())) {
        swath_.covered.clear();
    } else {
        makeWay(Hull(body), body.stamp.box(), Passage::Gentle);
    }
}

template <class Wanted>
void Stamper::showHidden(Body& body, const Wanted& wanted, bool wet) {
    std::erase_if(body.stamp.hidden, [&](Point cell) {
        if (!wanted(cell)) return false;
        const Point pixel = body.pixelAt(cell);
        if (body.pixels.at(pixel) == kEmpty) return true;
        occupy(body, space_.cells.site(cell), cell, shownBy(body.pixels, pixel), wet);
        body.stamp.flip(cell);
        return true;
    });
}

void Stamper::refresh(Body& body, Point pixel) {
    const Pixels& pixels = body.pixels;
    const Point middle = body.stamp.cellOf(pixel);
    // The fillets round it may have gone, or may show another pixel now.
    body.stamp.forEachCell(grow({middle.x, middle.y, 1, 1}, 2), [&](Point cell) {
        const Point under = body.stamp.pixelUnder(cell);
        if (under != pixel && pixels.at(under) != kEmpty) return;
        const Point shown = under == pixel ? pixel : body.pixelAt(cell);
        const bool gone = pixels.at(shown) == kEmpty;
        const Site site = space_.cells.site(cell);
        // The cell holds a change to another pixel, which absorbHits() has yet to apply.
        if (!gone && shown != pixel && !site.get().stamped()) return;
        const Matter now = gone ? Matter{space_.materials()[kEmpty].cell} : shownBy(pixels, shown);
        site.chunk->restamp(site.x, site.y, now.cell, now.heat);
        if (gone) body.stamp.flip(cell);
    });
}

void Stamper::erase(Body& body, Point pixel) {
    body.pixels.set(pixel, kEmpty);
    refresh(body, pixel);
}

void Stamper::readHeat(Body& body) {
    Pixels& pixels = body.pixels;
    const Stamp& stamp = body.stamp;
    const auto heatAt = [&](Point cell) {
        const HeatRow* row = space_.cells.heatRow(cell);
        return row != nullptr ? (*row)[cell.x & kChunkLast] : Heat{0};
    };
    bool warm = !pixels.heat.empty();
    if (!warm && space_.cells.mayHoldHeat(stamp.box()))
        stamp.forEachCell(stamp.box(), [&](Point cell) { warm = warm || heatAt(cell) != 0; });
    if (!warm) return;

    read_.assign(pixels.materials.size(), 0);
    stamp.forEachCell(stamp.box(), [&](Point cell) {
        // Of two cells that show one pixel, the one that has caught fire counts.
        const Point pixel = body.pixelAt(cell);
        const bool twice = std::exchange(read_[pixels.index(pixel)], 1) != 0;
        if (!twice || std::abs(heatAt(cell)) > std::abs(pixels.heatAt(pixel)))
            pixels.setHeat(pixel, heatAt(cell));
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
