#include "bodies/stamps/compartments.hpp"

#include "base/sorting.hpp"

namespace scree {

Rect cellsOfCavity(const Body& body, int cavity) {
    const Rect pixels = body.pixels.topology().cavities[cavity].box;
    return body.stamp.frame()
        .from(cornerOf({pixels.x, pixels.y}))
        .cover(cornerOf({pixels.width, pixels.height}));
}

Compartments::Compartments(const Bodies& bodies, Rect near) : closed_(bodies.near(near)) {
    std::erase_if(closed_, [](const Body* body) { return !body->pixels.hasCavities(); });
    stableSort(closed_, {}, [](const Body* body) { return area(body->pixels.box()); });
}

Compartment Compartments::at(Point cell, const Body* ignored) const {
    for (const Body* body : closed_) {
        if (body == ignored) continue;
        const int cavity = body->cavityAt(cell);
        if (cavity != Topology::kOutside) return {body, cavity};
    }
    return {};
}

std::optional<Point> Compartments::findNearest(Compartment wanted, Point from,
                                               CellReader& cells) const {
    const Body* around = wanted.body != nullptr ? wanted.body : at(from).body;
    if (around == nullptr) return from;
    const Rect near = wanted.body != nullptr ? grow(cellsOfCavity(*around, wanted.cavity), 1)
                                             : around->surroundings();
    return findNearestCell(from, near, cells, [&](Point cell) {
        return at(cell) == wanted && (wanted.body == nullptr || !cells.get(cell).solid());
    });
}

}  // namespace scree
