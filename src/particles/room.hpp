// Finds room in the grid for cells whose own place has been taken.
#pragma once

#include <optional>
#include <queue>
#include <span>

#include "base/recycled.hpp"
#include "grid/cell_set.hpp"

namespace scree {

class Burial {
public:
    enum class Outcome : std::uint8_t {
        Placed,
        Trapped,
        PutOff,  ///< Failed searches have taken long enough for now.
    };

    explicit Burial(CellEditor& cells) : cells_(cells) {}

    /// Puts as many of `pending` as it can into the grid, and leaves the rest. They go up through
    /// the liquid and powder round `from`, and past bodies if they must, but never through terrain
    /// that they are not already in.
    /// Unless it `searches`, it looks only straight up.
    Outcome unearth(Point from, recycled::Vector<Matter>& pending, bool searches);

    /// Holds every cell at which a failed search has looked.
    Rect searched;

private:
    struct Lead {
        int height;
        std::size_t order;
        Point cell;

        /// The highest comes first, and of those the oldest.
        bool operator<(const Lead& other) const {
            return height != other.height ? height < other.height : order > other.order;
        }
    };

    bool isRoom(Point cell, Cell mover);
    /// With the last of `pending`. A gas that was there takes its turn.
    void fill(Point cell, recycled::Vector<Matter>& pending);
    Point rollDown(Point cell, Cell mover);
    void riseStraight(Point from, recycled::Vector<Matter>& pending);
    std::optional<Point> leaveSolid(Point from);
    void search(Point from, recycled::Vector<Matter>& pending);

    CellEditor& cells_;
    /// Cells from which a search has failed. Searching again would be as slow, and as vain.
    CellSet hopeless_;
    std::size_t wasted_ = 0;  ///< Cells.
    unsigned rolled_ = 0;
};

}  // namespace scree
