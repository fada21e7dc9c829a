#pragma once

#include <vector>

#include "grid/grid.hpp"

namespace scree {

/// What must be drawn again in the view that a game last asked about. It costs nothing until then.
class DirtyMap {
public:
    /// How far a cell affects the picture: all round by haze, and farther down by shade.
    static constexpr int kReach = 3;
    static constexpr int kReachDown = 8;

    void add(Point chunk, Extent extent) {
        if (!contains(chunks_, chunk)) return;
        Extent& known = extents_[indexIn(chunks_, chunk)];
        known = {known.rows | extent.rows, known.columns | extent.columns};
    }
    void add(Point cell) {
        add(chunkOf(cell), {bit(cell.y & kChunkLast), bit(cell.x & kChunkLast)});
    }
    void add(Rect cells);

    /// Returns what is dirty or new in `view`, and watches that from now on.
    std::vector<Rect> take(Rect view);

private:
    Rect view_;
    Rect chunks_;  ///< Those that can affect the view.
    std::vector<Extent> extents_;
};

}  // namespace scree
