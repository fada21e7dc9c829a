// Tells which closed body, if any, a cell of the grid is inside.
#pragma once

#include <optional>

#include "base/recycled.hpp"
#include "bodies/bodies.hpp"
#include "grid/cell_set.hpp"

namespace scree {

/// The nearest cell for which `wanted(cell)` holds, by a breadth-first search through anything but
/// terrain. The search keeps to the least rectangle that holds `from` and `near`.
template <class Wanted>
std::optional<Point> findNearestCell(Point from, Rect near, CellReader& cells,
                                     const Wanted& wanted) {
    const Rect within = unite(near, {from.x, from.y, 1, 1});
    CellSet seen;
    seen.insert(from);
    recycled::Vector<Point> queue{from};
    for (std::size_t next = 0; next < queue.size(); ++next) {
        const Point cell = queue[next];
        if (wanted(cell)) return cell;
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

/// A rectangle that holds a cavity of a body's stamp.
Rect cellsOfCavity(const Body& body, int cavity);

/// One cavity of one body, or by default all that lies outside every cavity.
struct Compartment {
    const Body* body = nullptr;
    int cavity = Topology::kOutside;

    bool operator==(const Compartment&) const = default;
};

/// It knows the bodies that were near a rectangle when it was made, and follows their stamps.
class Compartments {
public:
    Compartments(const Bodies& bodies, Rect near);

    /// Returns the cell's compartment: the innermost, where one closed body lies in another.
    Compartment at(Point cell, const Body* ignored = nullptr) const;
    /// The nearest cell of a compartment, by a way through anything but terrain. In a cavity it
    /// must be open. This puts right what a moving wall has run over.
    std::optional<Point> findNearest(Compartment wanted, Point from, CellReader& cells) const;

private:
    recycled::Vector<const Body*> closed_;  ///< Sorted by area, smallest first.
};

}  // namespace scree
