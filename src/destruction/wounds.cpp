#include "destruction/wounds.hpp"

#include <algorithm>
#include <tuple>

#include "destruction/tuning.hpp"

namespace scree {
namespace {

struct Hit {
    Body* body;
    Point pixel;
    Point cell;

    auto order() const { return std::tuple(body->id, pixel.y, pixel.x, cell.y, cell.x); }
};

void sortOnce(std::vector<Point>& pixels) {
    std::ranges::sort(pixels, TopDown());
    pixels.erase(std::unique(pixels.begin(), pixels.end()), pixels.end());
}

/// Widens a sorted cut where it runs diagonally, or its two sides would still touch at a corner.
void addBridges(const Pixels& pixels, std::vector<Point>& cut) {
    const auto isCut = [&](Point pixel) {
        return std::ranges::binary_search(cut, pixel, TopDown());
    };
    const auto stays = [&](Point pixel) { return pixels.at(pixel) != kEmpty && !isCut(pixel); };
    std::vector<Point> bridges;
    for (const Point pixel : cut) {
        const Point below{pixel.x, pixel.y + 1};
        if (!stays(below)) continue;
        for (const Point side : {Point{-1, 0}, Point{1, 0}}) {
            if (isCut(below + side) && stays(pixel + side)) bridges.push_back(below);
        }
    }
    cut.insert(cut.end(), bridges.begin(), bridges.end());
}

}  // namespace

void absorbHits(Workspace& space, Stamper& stamper, std::span<const Point> cells) {
    recycled::Vector<Hit> hits;
    for (const Point cell : cells) {
        if (Body* body = space.bodies.shownAt(cell))
            hits.push_back({body, body->pixelAt(cell), cell});
    }
    std::ranges::sort(hits, {}, &Hit::order);
    for (auto hit = hits.begin(); hit != hits.end(); ++hit) {
        Body& body = *hit->body;
        if (hit != hits.begin() && hit[-1].body == &body && hit[-1].pixel == hit->pixel) continue;
        // A fillet goes with either of its pixels.
        if (!body.stamp.shows(hit->cell)) continue;
        const Site site = space.cells.site(hit->cell);
        if (site.get().solid()) {
            body.pixels.set(hit->pixel, site.get().id(), site.heat(),
                            body.pixels.artAt(hit->pixel));
        } else {
            // What it has become stays in the grid.
            body.pixels.set(hit->pixel, kEmpty);
            body.stamp.flip(hit->cell);
        }
        stamper.refresh(body, hit->pixel);
        std::uint64_t& due =
            space.bodies.damaged.try_emplace(body.id, space.tick + kTicksToRemesh).first->second;
        if (body.pixels.count < body.fewestCells) due = space.tick;
    }
}

std::vector<Point> findPixels(const Body& body, Rect within,
                              const std::function<bool(Point, MaterialId)>& covers) {
    std::vector<Point> found;
    if (!overlap(within, body.stamp.box())) return found;
    body.stamp.forEachCell(within, [&](Point cell) {
        const Point pixel = body.pixelAt(cell);
        if (covers(cell, body.pixels.at(pixel))) found.push_back(pixel);
    });
    const Vec2 half = cornerOf({within.width, within.height}) * 0.5;
    const Vec2 middle = body.stamp.frame().toLocal(cornerOf({within.x, within.y}) + half);
    const Rect near = body.pixels.around(middle, length(half));
    body.pixels.forEachIn(near, [&](Point pixel, MaterialId material) {
        const Point cell = body.stamp.cellOf(pixel);
        if (contains(within, cell) && covers(cell, material)) found.push_back(pixel);
    });
    sortOnce(found);
    return found;
}

std::vector<Point> findCovered(const Body& body, Rect within,
                               const std::function<bool(Point, MaterialId)>& covers) {
    std::vector<Point> found = findPixels(body, within, covers);
    addBridges(body.pixels, found);
    sortOnce(found);
    return found;
}

}  // namespace scree
