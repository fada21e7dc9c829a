// The members of Coupling by which a game takes, warms and converts cells.
#include <map>

#include "coupling/damage/wounds.hpp"
#include "coupling/pass.hpp"
#include "grid/paint.hpp"
#include "particles/room.hpp"

namespace scree {
namespace {

/// How far a pixel that its stamp does not show may move, to a cell that shows another twice.
constexpr int kSettlingReach = 3;

/// The nearest of `cells` within that reach, which it removes.
std::optional<Point> takeNearest(std::set<Point, TopDown>& cells, Point from) {
    for (int reach = 0; reach <= kSettlingReach; ++reach) {
        for (int y = from.y - reach; y <= from.y + reach; ++y) {
            const auto found = cells.lower_bound({from.x - reach, y});
            if (found == cells.end() || found->y != y || found->x > from.x + reach) continue;
            return cells.extract(found).value();
        }
    }
    return std::nullopt;
}

/// Gives each pixel a cell of the stamp, as far as they last. Returns the pixels that are left
/// over.
std::vector<Point> matchPixels(const Body& body,
                               std::vector<std::pair<Point, Point>>& cellsAndPixels) {
    const Pixels& pixels = body.pixels;
    std::vector<bool> matched(pixels.materials.size());
    std::set<Point, TopDown> spare;
    body.stamp.forEachCell(body.stamp.box(), [&](Point cell) {
        const Point pixel = body.pixelAt(cell);
        if (matched[pixels.index(pixel)]) {
            spare.insert(cell);
        } else {
            matched[pixels.index(pixel)] = true;
            cellsAndPixels.emplace_back(cell, pixel);
        }
    });
    std::vector<Point> left;
    pixels.forEach([&](Point pixel, MaterialId /*material*/) {
        if (matched[pixels.index(pixel)]) return;
        if (const auto cell = takeNearest(spare, body.stamp.cellOf(pixel))) {
            cellsAndPixels.emplace_back(*cell, pixel);
        } else {
            left.push_back(pixel);
        }
    });
    for (; !spare.empty() && !left.empty(); left.pop_back()) {
        cellsAndPixels.emplace_back(spare.extract(spare.begin()).value(), left.back());
    }
    return left;
}

}  // namespace

std::vector<Amount> Coupling::dig(const DigDef& def) {
    Pass pass(*this);
    const MaterialTable& table = grid_.materials();
    const auto takes = [&](Cell cell) {
        if (cell.empty() || cell.barrier()) return false;
        if (cell.solid() && table[cell.id()].mechanics.hardness >= def.power) return false;
        return def.only.empty() ? cell.solid() || cell.kind() == kPowder
                                : allows(def.only, cell.id());
    };
    std::map<MaterialId, std::uint64_t> taken;

    const Rect cells = intersect(boundsOf(def.shape), grid_.limits());
    for (Body* body : bodies.near(cells)) {
        std::vector<Point> pixels = findCovered(*body, cells, [&](Point cell, MaterialId own) {
            return takes(table[own].cell) && covers(def.shape, cell) &&
                   !grid_.frozen(chunkOf(cell));
        });
        std::erase_if(pixels,
                      [&](Point pixel) { return !takes(table[body->pixels.at(pixel)].cell); });
        if (pixels.empty()) continue;
        for (const Point pixel : pixels) {
            ++taken[body->pixels.at(pixel)];
            pass.stamper.erase(*body, pixel);
        }
        pass.splitter.split(*body);
    }
    forEachCellOf(def.shape, grid_, takes, [&](Point cell) {
        if (!pass.space.cells.get(cell).stamped()) ++taken[pass.space.cells.take(cell).cell.id()];
    });
    pass.finish();
    collectIncidents();
    edited_ = !losses_.empty();
    return toAmounts(taken);
}

void Coupling::addHeat(const Shape& shape, double degrees) {
    CellEditor cells(grid_, awake_);
    const MaterialTable& table = grid_.materials();
    forEachCellOf(
        shape, grid_, [](Cell cell) { return !cell.empty(); },
        [&](Point cell) {
            const Site site = cells.site(cell);
            const MaterialId material = site.get().id();
            const double now = toCelsius(table.temperature(material, site.heat()));
            const double next = std::clamp(now + degrees, kMinTemperature, kMaxTemperature);
            site.chunk->setHeat(site.x, site.y, table.heatAt(material, fromCelsius(next)));
        });
}

std::optional<BodyId> Coupling::turnIntoBody(const Shape& shape) {
    Pass pass(*this);
    const Rect box = intersect(boundsOf(shape), grid_.limits());
    Pixels pixels = blankPixels(box);
    const auto isLoosened = [](Cell cell) { return cell.terrain() && !cell.immovable(); };
    forEachCellOf(shape, grid_, isLoosened,
                  [&](Point cell) { pixels.takeFrom(pass.space.cells, cell); });
    if (pixels.count == 0) return std::nullopt;
    const BodyId id = bodies.newBodyId();
    pass.splitter.create(id, std::move(pixels), {});
    pass.finish();
    collectIncidents();
    edited_ = !losses_.empty();
    return id;
}

void Coupling::turnIntoTerrain(Body& body) {
    Pass pass(*this);
    const MaterialTable& table = grid_.materials();
    std::vector<std::pair<Point, Point>> cellsAndPixels;
    const std::vector<Point> left = matchPixels(body, cellsAndPixels);
    pass.stamper.lift(body);
    Pixels& pixels = body.pixels;
    for (const auto& [cell, pixel] : cellsAndPixels) {
        const Site site = pass.space.cells.site(cell);
        site.chunk->set(site.x, site.y, table[pixels.at(pixel)].cell, pixels.heatAt(pixel));
        if (pixels.artAt(pixel) != kNoArt) site.chunk->setArt(site.x, site.y, pixels.artAt(pixel));
    }
    for (const Point pixel : left) {
        const Point cell = body.stamp.cellOf(pixel);
        const bool inSolid = pass.space.cells.get(cell).solid();
        particles.bury(pixels.take(pixel, table),
                       inSolid ? findWayOut(cell, pass.space.cells).value_or(cell) : cell);
    }
    particles.waiting.stir(body.stamp.box());
    bodies.remove(body);
    pass.finish();
    collectIncidents();
}

void Coupling::reweighBodies() {
    for (const auto& [id, known] : bodies.all()) {
        Body& body = *bodies.find(id);
        if (body.pixels.count == 0) continue;
        Bulk bulk = weigh(body.pixels, grid_.materials());
        if (body.kinematic) bulk.centre = body.bulk.centre;
        if (bulk.centre != body.bulk.centre)
            body.motion.position = body.frame().toWorld(bulk.centre);
        body.bulk = bulk;
        body.shattersAbove = findShatteringSpeed(body.pixels, grid_.materials());
        bodies.wake(body);
    }
}

}  // namespace scree
