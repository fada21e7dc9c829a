// Finds the characters near some cells without looking at the rest.
#pragma once

#include "base/recycled.hpp"
#include "characters/character.hpp"
#include "coupling/bodies.hpp"

namespace scree {

class Watchers {
public:
    /// Either rectangle may have no area.
    void move(Character& character, Rect from, Rect to);
    void clear() { byChunk_.clear(); }

    /// Calls `visit(character, chunk)` for each chunk under `cells` that a character watches, in no
    /// fixed order.
    template <class Visit>
    void forEach(Rect cells, const Visit& visit) const {
        const Rect chunks = chunksUnder(cells);
        if (area(chunks) > std::ssize(byChunk_)) {
            for (const auto& [chunk, watchers] : byChunk_) {
                if (!contains(chunks, chunk)) continue;
                for (Character* character : watchers) visit(*character, chunk);
            }
            return;
        }
        forEachChunkIn(cells, [&](Point chunk, Rect /*part*/) {
            const auto found = byChunk_.find(chunk);
            if (found == byChunk_.end()) return;
            for (Character* character : found->second) visit(*character, chunk);
        });
    }

private:
    recycled::HashMap<Point, recycled::Vector<Character*>, PointHash> byChunk_;
};

}  // namespace scree
