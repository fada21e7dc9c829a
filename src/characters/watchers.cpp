#include "characters/watchers.hpp"

namespace scree {

void Watchers::move(Character& character, Rect from, Rect to) {
    const Rect oldChunks = chunksUnder(from);
    const Rect newChunks = chunksUnder(to);
    if (oldChunks == newChunks) return;
    forEachChunkIn(from, [&](Point chunk, Rect /*part*/) {
        if (contains(newChunks, chunk)) return;
        const auto found = byChunk_.find(chunk);
        std::erase(found->second, &character);
        if (found->second.empty()) byChunk_.erase(found);
    });
    forEachChunkIn(to, [&](Point chunk, Rect /*part*/) {
        if (!contains(oldChunks, chunk)) byChunk_[chunk].push_back(&character);
    });
}

}  // namespace scree
