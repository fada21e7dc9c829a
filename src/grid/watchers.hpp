// Finds the things near some cells without looking at the rest.
#pragma once

#include "base/assert.hpp"
#include "base/recycled.hpp"
#include "grid/grid.hpp"

namespace scree {

template <class Watcher>
class Watchers {
public:
    /// `from` must be what `watcher` watches now. Either rectangle may have no area.
    void move(Watcher& watcher, Rect from, Rect to) {
        const Rect oldChunks = chunksUnder(from);
        const Rect newChunks = chunksUnder(to);
        if (oldChunks == newChunks) return;
        forEachChunkIn(from, [&](Point chunk, Rect /*part*/) {
            if (contains(newChunks, chunk)) return;
            const auto found = byChunk_.find(chunk);
            SCREE_ASSERT(found != byChunk_.end());
            std::erase(found->second, &watcher);
            if (found->second.empty()) byChunk_.erase(found);
        });
        forEachChunkIn(to, [&](Point chunk, Rect /*part*/) {
            if (!contains(oldChunks, chunk)) byChunk_[chunk].push_back(&watcher);
        });
    }
    void clear() { byChunk_.clear(); }

    /// In no fixed order.
    std::span<Watcher* const> of(Point chunk) const {
        const auto found = byChunk_.find(chunk);
        if (found == byChunk_.end()) return {};
        return found->second;
    }

    /// Calls `visit(watcher, chunk)` for each chunk under `cells` that one watches, in no fixed
    /// order.
    template <class Visit>
    void forEach(Rect cells, const Visit& visit) const {
        const Rect chunks = chunksUnder(cells);
        if (area(chunks) > std::ssize(byChunk_)) {
            for (const auto& [chunk, watchers] : byChunk_) {
                if (!contains(chunks, chunk)) continue;
                for (Watcher* watcher : watchers) visit(*watcher, chunk);
            }
            return;
        }
        forEachChunkIn(cells, [&](Point chunk, Rect /*part*/) {
            for (Watcher* watcher : of(chunk)) visit(*watcher, chunk);
        });
    }

private:
    recycled::HashMap<Point, recycled::Vector<Watcher*>, PointHash> byChunk_;
};

}  // namespace scree
