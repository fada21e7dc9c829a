#include "bodies/topology.hpp"

#include <algorithm>

#include "base/rect.hpp"
#include "geometry/components.hpp"

namespace scree {
namespace {

std::vector<Point> findPinches(const Mask& pixels) {
    std::vector<Point> pinches;
    for (int y = 1; y < pixels.height; ++y) {
        const std::uint8_t* below = &pixels.cells[static_cast<std::size_t>(y) * pixels.width];
        const std::uint8_t* above = below - pixels.width;
        for (int x = 1; x < pixels.width; ++x) {
            if (above[x - 1] != above[x] && above[x - 1] == below[x] && above[x] == below[x - 1])
                pinches.push_back({x, y});
        }
    }
    return pinches;
}

}  // namespace

Topology::Topology(const Mask& pixels)
    : pinches(findPinches(pixels)), box{0, 0, pixels.width, pixels.height} {
    Mask empties = pixels;
    for (std::uint8_t& cell : empties.cells) cell = cell == 0 ? 1 : 0;
    Components parts = findComponents(empties, Adjacency::Sides);
    std::vector<int> cavityOfPart(parts.boxes.size(), kOutside);
    for (std::size_t part = 0; part < parts.boxes.size(); ++part) {
        const Rect own = parts.boxes[part];
        if (intersect(grow(own, 1), box) != grow(own, 1)) continue;
        Point home{own.x, own.y};
        while (parts.ofCell[indexIn(box, home)] != static_cast<int>(part)) ++home.x;
        cavityOfPart[part] = static_cast<int>(cavities.size());
        cavities.push_back({own, home});
    }
    if (cavities.empty()) return;
    cavityOfPixel = std::move(parts.ofCell);
    for (int& part : cavityOfPixel) part = part >= 0 ? cavityOfPart[part] : kOutside;
}

int Topology::cavityAt(Point pixel) const {
    return !cavities.empty() && contains(box, pixel) ? cavityOfPixel[indexIn(box, pixel)]
                                                     : kOutside;
}

}  // namespace scree
