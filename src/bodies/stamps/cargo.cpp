#include "bodies/stamps/cargo.hpp"

#include <algorithm>
#include <cstdlib>

#include "base/sorting.hpp"
#include "bodies/tuning.hpp"

namespace scree {

void Cargo::pickUp(const Body& body, const Frame& next) {
    const Stamp& stamp = body.stamp;
    Point shift = shiftBetween(stamp.frame(), next, body.massData.centre);
    // When the body moves down, its powder is left to fall.
    shift.y = std::min(shift.y, 0);
    if (shift == Point{} || std::abs(shift.x) > 1 || shift.y < -1) return;
    CellEditor& cells = space_.cells;
    stamp.forEachTop([&](Point top) {
        int height = 0;
        while (height <= kTallestHeap && cells.get({top.x, top.y - height - 1}).kind() == kPowder)
            ++height;
        for (int y = top.y - 1; y >= top.y - height && height <= kTallestHeap; --y) {
            if (cells.get({top.x, y}).speed() > 0) break;
            grains_.push_back({{top.x, y}, shift, cells.take({top.x, y})});
        }
    });
}

void Cargo::putDown(Swath& swath) {
    // The leading grains first, so that those behind a blocked one stay too.
    stableSort(grains_, {}, [&](const Grain& grain) {
        return std::pair(-grain.shift.x * grain.cell.x, grain.cell.y);
    });
    CellEditor& cells = space_.cells;
    for (const Grain& grain : grains_) {
        const Point cell = grain.cell;
        const std::array places = {cell + grain.shift, cell + Point{0, grain.shift.y}, cell,
                                   cell + Point{0, -1}, cell + Point{grain.shift.x, -1}};
        const auto free = std::ranges::find_if(places, [&](Point place) {
            return cells.rank(place) == kEmptyRank && swath.leads(cell, place);
        });
        if (free != places.end()) {
            cells.put(*free, grain.matter);
        } else if (const int index = swath.coveredAt(cell); index >= 0) {
            swath.covered[index].matter = grain.matter;
        } else {
            space_.particles.bury(grain.matter, cell);
        }
    }
    grains_.clear();
}

}  // namespace scree
