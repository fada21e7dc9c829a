// What the stamps of some bodies close off between them, as it shows in the grid.
#pragma once

#include <span>

#include "bodies/body.hpp"
#include "geometry/components.hpp"

namespace scree {

class Interior {
public:
    static constexpr int kNone = -1;

    /// Only the stamps of `parts` count as walls.
    explicit Interior(std::span<const Body* const> parts);

    /// Splits it into chambers along all other solids, and keeps those that touch `parts`. The rest
    /// lie inside or between other bodies.
    void divide(std::span<const Body* const> parts, CellReader& cells);

    Rect box() const { return box_; }
    int chamberCount() const { return static_cast<int>(chambers_.sizes.size()); }
    /// In cells, or 0 for a chamber that is no part of the interior.
    int sizeOf(int chamber) const { return chambers_.sizes[chamber]; }
    int chamberAt(Point cell) const {
        const int found = contains(box_, cell) ? chambers_.ofCell[indexIn(box_, cell)] : kNone;
        return found != kNone && sizeOf(found) > 0 ? found : kNone;
    }
    bool empty() const { return std::ranges::count(chambers_.sizes, 0) == chamberCount(); }

    /// Calls `visit(cell)` for each cell of a chamber.
    template <class Visit>
    void forEachCellOf(int chamber, const Visit& visit) const {
        const Rect part = chambers_.boxes[chamber];
        for (int y = box_.y + part.y; y < box_.y + part.y + part.height; ++y) {
            for (int x = box_.x + part.x; x < box_.x + part.x + part.width; ++x) {
                if (chamberAt({x, y}) == chamber) visit(Point{x, y});
            }
        }
    }

private:
    Rect box_;
    Components chambers_;
};

}  // namespace scree
