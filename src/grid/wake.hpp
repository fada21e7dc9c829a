// Which chunks are awake, and how changes wake the rows around them.
#pragma once

#include <span>
#include <vector>

#include "grid/dirty_map.hpp"
#include "grid/grid.hpp"

namespace scree {

/// Cells of a chunk that have changed.
struct Stirred {
    Point chunk;
    Extent extent;
};

class AwakeList {
public:
    explicit AwakeList(Grid& grid) : grid_(grid) {}

    /// By columns from the left, each from the top. Valid after spread().
    std::span<Chunk* const> chunks() const { return chunks_; }

    /// Lists a chunk that is about to change or has changed, and makes its neighbours.
    void add(Chunk& chunk) {
        if (!chunk.listed) list(chunk);
    }
    /// Wakes, for this tick and the next, every row whose rules can see a noted change.
    void spread();
    /// Begins the next tick's rows, and drops the chunks that have none.
    void endTick();
    /// Puts every chunk to sleep, and forgets their changes.
    void clear();

    /// Every change that spread() has seen in this tick. Whoever ends the tick clears it.
    std::vector<Stirred> stirred;
    /// Learns of each change, heat included, when spread() does.
    DirtyMap dirty;

private:
    void list(Chunk& chunk);
    void sortNewcomers();
    void wakeAround(Chunk& chunk);
    void wake(Chunk& chunk, Awake rows);

    Grid& grid_;
    std::vector<Chunk*> chunks_;
    bool sorted_ = true;
};

}  // namespace scree
