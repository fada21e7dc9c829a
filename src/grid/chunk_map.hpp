// The Chunks that exist, by position. A direct-mapped table, in which neighbours lie together,
// stands before the hash map, whose every lookup misses the CPU's cache two or three times.
#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "base/assert.hpp"
#include "base/compiler.hpp"
#include "base/mix.hpp"
#include "base/slabs.hpp"
#include "grid/chunk.hpp"

namespace scree {

class ChunkMap {
public:
    using Map = recycled::HashMap<Point, Slabs<Chunk>::Owner, PointHash>;

    static constexpr std::uint32_t kSlots = 4096;

    /// Rows begin a golden section of the table apart, so they seldom meet in a region of any
    /// shape.
    static std::uint32_t slotOf(Point position) {
        constexpr std::uint32_t kRowStep = 1565;
        const auto column = static_cast<std::uint32_t>(position.x);
        return (column + kRowStep * static_cast<std::uint32_t>(position.y)) % kSlots;
    }

    /// Returns null if there is no Chunk at `position`.
    Chunk* find(Point position) const {
        const Slot& slot = slots_[slotOf(position)];
        if (slot.chunk != nullptr && slot.position == position) return slot.chunk;
        return slot.others > 0 ? search(position) : nullptr;
    }

    /// The new Chunk keeps its address until it is erased.
    Chunk& add(Point position, const std::shared_ptr<CellBlock>& cells) {
        SCREE_ASSERT(find(position) == nullptr);
        Chunk& made =
            *all_.emplace(position, slabs_.make(position, cells, ++serial_)).first->second;
        Slot& slot = slots_[slotOf(position)];
        slot = {&made, position, slot.others + (slot.chunk != nullptr ? 1 : 0)};
        return made;
    }

    void erase(Point position) {
        SCREE_ASSERT(find(position) != nullptr);
        Slot& slot = slots_[slotOf(position)];
        if (slot.chunk != nullptr && slot.position == position) {
            slot.chunk = nullptr;
        } else {
            --slot.others;
        }
        all_.erase(position);
    }

    /// In no fixed order.
    const Map& all() const { return all_; }

private:
    /// The newest of the chunks whose positions fall on it, and how many more there are.
    struct Slot {
        Chunk* chunk = nullptr;
        Point position;
        int others = 0;
    };

    SCREE_NEVER_INLINE Chunk* search(Point position) const {
        const auto found = all_.find(position);
        return found != all_.end() ? found->second.get() : nullptr;
    }

    /// Every pass visits each awake Chunk, so Chunks are allocated together, apart from their
    /// cells.
    Slabs<Chunk> slabs_;
    Map all_;
    std::uint32_t serial_ = 0;
    std::vector<Slot> slots_ = std::vector<Slot>(kSlots);
};

}  // namespace scree
