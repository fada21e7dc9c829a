// Finds room in the grid for cells whose own place is taken. Room is an empty cell, and the way to
// it never crosses a solid.
#pragma once

#include <optional>
#include <queue>

#include "base/recycled.hpp"
#include "grid/enclosure.hpp"

namespace scree {

/// Puts matter at a cell or a little way straight above it, where most finds room. Returns false if
/// there is none. It rolls off a heap towards `side` if it can go either way.
bool placeNearby(Matter matter, Point cell, int side, CellEditor& cells);

/// For matter that was made inside a solid, and so is on neither side of it: the nearest open cell
/// in its row or its column.
std::optional<Point> findWayOut(Point cell, CellReader& cells);

/// Whether it is a gas that decays to nothing, as fire and smoke do. Such gas never waits for room.
bool isFleeting(Cell cell, const MaterialTable& materials);

/// Fills the gaps round an enclosure of matter as its flood finds them, in a mound.
class Filler {
public:
    /// The mound begins at the gap that is nearest to `source`.
    Filler(CellEditor& cells, Enclosure& enclosure, Point source)
        : cells_(cells), enclosure_(enclosure), source_(source) {}

    /// Places cells from the back of the pile at `from`, while room is known. Returns how many.
    std::size_t fill(Point from, recycled::Vector<Matter>& pile);

private:
    /// A gap's rank, and then its -y and x. The least comes first.
    using Lead = std::array<std::int64_t, 3>;

    std::optional<Point> nextGap(Cell mover);
    void offer(Point gap);
    /// Finds room beside the pocket of gas that holds `from`: `preferred`, if that borders it.
    std::optional<Point> findGapInPocket(Point from, Point preferred);

    CellEditor& cells_;
    Enclosure& enclosure_;
    Point source_;
    std::optional<Enclosure> pocket_;  ///< The last pocket that gas was put into.
    Point focus_;
    std::uint8_t kind_ = kFixed;  ///< The kind of the matter that began the mound.
    std::priority_queue<Lead, recycled::Vector<Lead>, std::greater<>> leads_;
};

}  // namespace scree
