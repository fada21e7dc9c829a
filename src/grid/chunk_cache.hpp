// What a room has worked out about chunks, kept until their cells change. It is direct-mapped:
// chunks that lie far apart may take each other's place, which only costs time.
#pragma once

#include <vector>

#include "grid/chunk_map.hpp"

namespace scree {

/// One cache must serve only one grid, since revisions are unique only within a grid.
template <class Value>
class ChunkCache {
public:
    /// The chunk's value, which `make()` gives if there is none for its present cells.
    template <class Make>
    Value& of(const Chunk& chunk, const Make& make) {
        if (slots_.empty()) slots_.resize(ChunkMap::kSlots);
        Slot& slot = slots_[ChunkMap::slotOf(chunk.position())];
        if (slot.revision != chunk.revision()) slot = {chunk.revision(), make()};
        return slot.value;
    }

private:
    struct Slot {
        std::uint64_t revision = 0;
        Value value{};
    };

    std::vector<Slot> slots_;
};

}  // namespace scree
