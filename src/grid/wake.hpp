// Which chunks are awake, and how changes wake the rows around them.
#pragma once

#include <span>
#include <vector>

#include "grid/dirty_map.hpp"
#include "grid/disturbances.hpp"
#include "grid/grid.hpp"

namespace scree {

class AwakeList {
public:
    explicit AwakeList(Grid& grid) : grid_(grid) {}

    /// By columns from the left, each from the top. Valid after spread().
    std::span<Chunk* const> chunks() const { return chunks_; }

    /// Like chunks(), for a pass that will write to them and to their neighbours.
    std::span<Chunk* const> chunksToEdit() {
        SCREE_ASSERT(sorted_);
        pending_ |= !chunks_.empty();
        return chunks_;
    }

    /// Lists a chunk that is about to change or has changed, and makes its neighbours.
    void add(Chunk& chunk) {
        pending_ = true;
        if (!chunk.listed) list(chunk);
    }
    /// Whether a chunk may have changed since the last spread().
    bool pending() const { return pending_; }
    /// Wakes, for this tick and the next, every row whose rules can see a noted change.
    void spread();

    /// From now on, report() adds each change to `reader`, which must outlive this list.
    void subscribe(Disturbances& reader) { readers_.push_back(&reader); }
    /// Spreads the wake, and tells the subscribers of the changes that they have not yet heard of.
    void report();
    /// Reports the changes in `stirred`, and then empties it.
    void forgetChanges();

    /// Begins the next tick's rows, and drops the chunks that have none.
    void endTick();
    /// Puts every chunk to sleep, and forgets their changes.
    void clear();

    /// Every change that spread() has seen since forgetChanges().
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
    bool pending_ = false;
    std::vector<Disturbances*> readers_;
    std::size_t reported_ = 0;  ///< How many of `stirred` the readers have heard of.
};

}  // namespace scree
