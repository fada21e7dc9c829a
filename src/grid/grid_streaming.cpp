// The members of Grid that say which chunks run.
#include "base/assert.hpp"
#include "grid/grid.hpp"

namespace scree {

void Grid::streamLike(const Grid& other) {
    era_ = other.era_;
    running_ = other.running_;
    if (streamed()) history_.forget();
}

bool Grid::runsAll(Rect cells) const {
    if (!streamed()) return true;
    const Rect chunks = chunksUnder(intersect(cells, limits_));
    for (int y = chunks.y; y < chunks.y + chunks.height; ++y) {
        for (int x = chunks.x; x < chunks.x + chunks.width; ++x) {
            if (frozen({x, y})) return false;
        }
    }
    return true;
}

bool Grid::runsAny(Rect cells) const {
    const Rect inside = intersect(cells, limits_);
    bool found = false;
    forEachChunkIn(inside, [&](Point chunk, Rect /*part*/) { found = found || !frozen(chunk); });
    return found;
}

void Grid::thaw(Point chunk) {
    SCREE_ASSERT(streamed());
    startEra();
    running_.insert(chunk);
    fill(chunk, kEmpty);
}

void Grid::freeze(Point chunk) {
    SCREE_ASSERT(streamed());
    startEra();
    running_.erase(chunk);
    fills_.set(chunk, kEmpty);
    if (Chunk* found = find(chunk)) {
        found->share(barrierBlock_);
        found->now = found->next = {};
        found->changed = found->warmed = found->reshaped = {};
        found->incidents.clear();
        doze(*found);
    }
}

/// The history would keep frozen chunks in memory.
void Grid::startEra() {
    era_ = std::make_shared<char>();
    history_.forget();
}

}  // namespace scree
