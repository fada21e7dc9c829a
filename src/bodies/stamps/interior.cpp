#include "bodies/stamps/interior.hpp"

namespace scree {

Interior::Interior(std::span<const Body* const> parts) {
    SCREE_ASSERT(!parts.empty());
    for (const Body* part : parts) box_ = unite(box_, part->stamp.box());
    box_ = grow(box_, 1);
    Mask open{box_.width, box_.height, recycled::Vector<std::uint8_t>(cellCount(box_), 1)};
    const auto close = [&](Point cell) { open.cells[indexIn(box_, cell)] = 0; };
    for (const Body* part : parts) {
        part->stamp.forEachCell(box_, close);
        std::ranges::for_each(part->stamp.hidden, close);
    }
    chambers_ = findComponents(open, Adjacency::Sides);
    // The first component holds the margin, and so is the outside.
    chambers_.sizes.front() = 0;
}

void Interior::divide(std::span<const Body* const> parts, CellReader& cells) {
    if (empty()) return;
    Mask open{box_.width, box_.height, recycled::Vector<std::uint8_t>(cellCount(box_))};
    for (int chamber = 1; chamber < chamberCount(); ++chamber) {
        forEachCellOf(chamber, [&](Point cell) {
            open.cells[indexIn(box_, cell)] = cells.rank(cell) != kSolidRank ? 1 : 0;
        });
    }
    chambers_ = findComponents(open, Adjacency::Sides);
    recycled::Vector<int> kept(chambers_.sizes.size());
    for (const Body* part : parts) {
        part->stamp.forEachCell(box_, [&](Point wall) {
            for (const Point side : kSidesUpFirst) {
                if (const int chamber = chamberAt(wall + side); chamber != kNone)
                    kept[chamber] = sizeOf(chamber);
            }
        });
    }
    chambers_.sizes = std::move(kept);
}

}  // namespace scree
