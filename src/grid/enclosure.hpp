// The one rule for walls: a cell can get only to where a path of side-by-side cells leads that no
// solid closes. This finds all such places, by a scanline flood fill over 64 cells at a time.
#pragma once

#include <queue>

#include "base/recycled.hpp"
#include "grid/cursor.hpp"

namespace scree {

/// It grows a chunk at a time, upwards first, so a caller can stop once it has seen enough.
class Enclosure {
public:
    /// What the flood passes through.
    enum class Medium : std::uint8_t {
        Open,        ///< All but solids.
        OpenOrBody,  ///< All but terrain.
        Matter,      ///< Powder, liquid and gas.
        Gas,
    };

    /// It keeps to `within`, which must lie inside the world.
    Enclosure(Point seed, Medium medium, Rect within);

    /// Resumes the flood at a bordering cell that may have become passable.
    void enter(Point cell);
    /// Floods one more chunk and returns its position, or nothing once the enclosure is whole.
    std::optional<Point> grow(CellReader& cells);
    void growFully(CellReader& cells) {
        while (grow(cells)) {
        }
    }

    bool contains(Point cell) const;
    /// A rectangle that holds the enclosure's cells and those that border it.
    Rect bounds() const { return bounds_; }
    /// How many of its cells are empty. The media Matter and Gas never include an empty cell.
    std::int64_t emptyCount() const { return emptyCount_; }
    /// Whether some rows of a chunk are still as the finished flood found them: matter fills the
    /// same cells, and solids border them.
    bool isStillFull(Point chunk, Bits rows, CellReader& cells) const;

    /// The empty cells at which the flood has stopped. The caller may take them out.
    recycled::Vector<Point> gaps;

private:
    using Rows = std::array<Bits, kChunkSide>;
    struct Patch {
        Rows reached{};
        Rows touched{};  ///< The cells that are reached, and those beside them.
        Rows pending{};  ///< Touched, but not yet looked at.
        Bits pendingRows = 0;
        bool queued = false;
    };
    /// A chunk's distance from the seed, and then its y and x. The least comes first.
    using Lead = std::array<int, 3>;

    /// Floods a uniform chunk at once. Returns false if it must be flooded row by row.
    bool floodWhole(Point chunk, Patch& patch, CellReader& cells);
    void floodRow(Point chunk, Patch& patch, int y, CellReader& cells);
    void touch(Point chunk, Patch& patch, int y, Bits columns);
    void touch(Point chunk, int y, Bits columns) { touch(chunk, patches_[chunk], y, columns); }

    Point origin_;  ///< The seed's chunk.
    Medium medium_;
    Rect within_;
    Rect bounds_;
    std::int64_t emptyCount_ = 0;
    recycled::HashMap<Point, Patch, PointHash> patches_;
    std::priority_queue<Lead, recycled::Vector<Lead>, std::greater<>> leads_;
};

}  // namespace scree
