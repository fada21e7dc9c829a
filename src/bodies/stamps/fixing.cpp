#include "bodies/stamps/fixing.hpp"

#include <set>

#include "bodies/tuning.hpp"
#include "particles/room.hpp"

namespace scree {
namespace {

/// Removes and returns the nearest of `cells` within kSettlingReach, if there is one.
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
    for (; !spare.empty() && !left.empty(); left.pop_back())
        cellsAndPixels.emplace_back(spare.extract(spare.begin()).value(), left.back());
    return left;
}

}  // namespace

void fixAsTerrain(Body& body, Workspace& space, Stamper& stamper) {
    const MaterialTable& table = space.materials();
    std::vector<std::pair<Point, Point>> cellsAndPixels;
    const std::vector<Point> left = matchPixels(body, cellsAndPixels);
    stamper.lift(body);
    Pixels& pixels = body.pixels;
    for (const auto& [cell, pixel] : cellsAndPixels) {
        const Site site = space.cells.site(cell);
        site.chunk->set(site.x, site.y, table[pixels.at(pixel)].cell, pixels.heatAt(pixel));
        if (pixels.artAt(pixel) != kNoArt) site.chunk->setArt(site.x, site.y, pixels.artAt(pixel));
    }
    for (const Point pixel : left) {
        const Point cell = body.stamp.cellOf(pixel);
        const bool inSolid = space.cells.get(cell).solid();
        space.particles.bury(pixels.take(pixel, table),
                             inSolid ? findWayOut(cell, space.cells).value_or(cell) : cell);
    }
    space.particles.waiting.stir(body.stamp.box());
    space.bodies.remove(body);
}

}  // namespace scree
