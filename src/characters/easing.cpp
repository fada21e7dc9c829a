// A breadth-first search over the character's offsets finds the nearest one at which it fits.
#include "characters/easing.hpp"

#include <algorithm>
#include <cstdlib>

#include "characters/tuning.hpp"

namespace scree {
namespace {

/// Powder that gathers round its feet lifts it. The nearest way out would often be sideways, and
/// it would wander about in a rain of sand.
bool riseOntoHeap(Character& character, Obstacles& obstacles) {
    for (int rise = 0; rise <= kMostHeaped; ++rise) {
        const Point corner = character.corner + Point{0, -rise};
        if (!obstacles.clearOfSolids(character.figure, corner)) break;
        if (!obstacles.fits(character.figure, corner)) continue;
        character.corner = corner;
        character.fraction.y = 0;
        return true;
    }
    return false;
}

}  // namespace

bool easeOut(Character& character, Obstacles& obstacles, const Squeeze& squeeze) {
    const Figure& figure = character.figure;
    if (riseOntoHeap(character, obstacles)) return true;

    const bool underLight = std::ranges::any_of(squeeze.yielding, [&](const Stamp* stamp) {
        return obstacles.overlaps(figure, character.corner, *stamp);
    });
    const int reach = character.easingReach() + (underLight ? kThickestLight : 0);
    const Rect offsets = grow({0, 0, 1, 1}, reach);
    obstacles.focus(character.corner.x - reach, figure.width + 2 * reach);
    recycled::Vector<std::uint8_t> seen(cellCount(offsets));
    seen[indexIn(offsets, {})] = 1;
    recycled::Vector<Point> queue(1);
    for (std::size_t done = 0; done < queue.size();) {
        const Point from = queue[done++];
        for (const Point step : kSidesUpFirst) {
            const Point to = from + step;
            if (std::abs(to.x) + std::abs(to.y) > reach || seen[indexIn(offsets, to)] != 0 ||
                dot(cornerOf(to), squeeze.pressed) < -kRoundingSlack ||
                obstacles.entersSolid(figure, character.corner + from, step, squeeze.yielding))
                continue;
            if (obstacles.fits(figure, character.corner + to)) {
                character.corner = character.corner + to;
                if (to.y != 0) character.fraction.y = 0;
                return true;
            }
            seen[indexIn(offsets, to)] = 1;
            queue.push_back(to);
        }
    }
    return false;
}

}  // namespace scree
