#include "coupling/stamps/compartments.hpp"

#include "base/sorting.hpp"
#include "grid/cell_set.hpp"

namespace scree {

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
    const Rect within = unite(around->surroundings(), {from.x, from.y, 1, 1});
    CellSet seen;
    seen.insert(from);
    recycled::Vector<Point> queue{from};
    for (std::size_t next = 0; next < queue.size(); ++next) {
        const Point cell = queue[next];
        if (at(cell) == wanted && (wanted.body == nullptr || !cells.get(cell).solid())) return cell;
        for (const Point side : kSidesUpFirst) {
            const Point beside = cell + side;
            if (!contains(within, beside) || cells.get(beside).terrain() || seen.contains(beside))
                continue;
            seen.insert(beside);
            queue.push_back(beside);
        }
    }
    return std::nullopt;
}

}  // namespace scree
