// What load does to the cell that bears it: packing, yielding and crushing.
#pragma once

#include "base/recycled.hpp"
#include "grid/cursor.hpp"
#include "grid/event_log.hpp"
#include "stress/loads.hpp"

namespace scree {

/// All chunks are judged before any cell changes, so their order does not matter.
class Compaction {
public:
    Compaction(CellEditor& cells, bool crushes) : cells_(cells), crushes_(crushes) {}

    void judge(Point chunk, const LoadPlane& loads);
    void apply(EventLog& events);
    bool crushedAny() const { return !crushed_.empty(); }

private:
    /// Whether a solid lies close over liquid.
    bool isCrust(Point cell);
    bool grounded(Point cell);

    CellEditor& cells_;
    bool crushes_;
    recycled::Vector<Point> toggled_;
    recycled::Vector<Point> crushed_;
};

}  // namespace scree
