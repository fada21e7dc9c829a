#include "bodies/forces/foundering.hpp"

#include <algorithm>

#include "bodies/tuning.hpp"
#include "grid/enclosure.hpp"

namespace scree {
namespace {

/// The first cell from `cell` on that the stamp does not show, or the last that was looked at.
Point pastWall(const Stamp& stamp, Point cell, int side) {
    for (int step = 0; step < kThickestWall && stamp.shows(cell); ++step) cell.x += side;
    return cell;
}

}  // namespace

bool isCutInLiquid(const Body& body, CellReader& cells) {
    const auto wet = [&](Point cell) {
        return std::ranges::any_of(kAround, [&](Point side) {
            return cells.get(cell + side).stillLiquid() ||
                   cells
                       .get({cell.x + kCutReach * side.x, cell.y + std::max(side.y, 0) * kCutReach})
                       .stillLiquid();
        });
    };
    for (int y = 0; y < body.shape.height; ++y) {
        const std::uint8_t* before = &body.shape.cells[body.pixels.index({0, y})];
        const MaterialId* now = &body.pixels.materials[body.pixels.index({0, y})];
        for (int x = 0; x < body.shape.width; ++x) {
            if (now[x] != kEmpty) {
                x += runLength(now + x, body.shape.width - x) - 1;
            } else if (before[x] != 0 && wet(body.stamp.cellOf({x, y}))) {
                return true;
            }
        }
    }
    return false;
}

bool seep(const Body& body, Workspace& space) {
    const Stamp& stamp = body.stamp;
    const Dice dice = space.dice(Purpose::Seep);
    std::optional<Enclosure> around;
    const auto areJoined = [&](Point from, Point to) {
        if (!around || !(around->contains(from) || around->contains(to))) {
            around.emplace(from, Enclosure::Medium::Open,
                           intersect(body.surroundings(), space.cells.limits()));
            around->growFully(space.cells);
        }
        return around->contains(from) && around->contains(to);
    };
    bool open = false;
    stamp.forEachCell(stamp.box(), [&](Point wall) {
        for (const int side : {-1, 1}) {
            const Point from{wall.x + side, wall.y};
            if (stamp.shows(from) || !space.cells.get(from).stillLiquid()) continue;
            const Point to = pastWall(stamp, wall, -side);
            // The top cell of a pool stays, or two level pools would trade it for ever.
            const Point over = pastWall(stamp, {from.x, from.y - 1}, side);
            if (!space.cells.get(to).airy() || !space.cells.get(over).stillLiquid() ||
                !areJoined(from, to))
                continue;
            open = true;
            if (dice.at(wall).between(0, 1) < kSeepChance) space.cells.exchange(from, to);
        }
    });
    return open;
}

}  // namespace scree
