#include "grid/wake.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "base/assert.hpp"

namespace scree {
namespace {

/// A movement rule reads this many rows below its cell: the drop that a steep powder needs.
constexpr int kRowsSeenBelow = 2;

/// How far ahead in the list spread() prefetches.
constexpr std::size_t kChunksAhead = 12;

/// A set of rows, spilt into the chunks above and below.
using RowSpill = std::array<Bits, 3>;

RowSpill dilate(Bits rows, int up, int down) {
    RowSpill spill{0, rows, 0};
    if (rows == 0) return spill;
    for (int step = 1; step <= up; ++step) {
        spill[0] |= rows << (kChunkSide - step);
        spill[1] |= rows >> step;
    }
    for (int covered = 0; covered < down;) {
        const int step = std::min(covered + 1, down - covered);
        spill[2] |= spill[2] << step | spill[1] >> (kChunkSide - step);
        spill[1] |= spill[1] << step;
        covered += step;
    }
    return spill;
}

/// Whether any of `columns` is within `reach` of the neighbour on side `dx`.
bool reaches(Bits columns, int dx, int reach) {
    if (dx == 0) return true;
    return (dx < 0 ? columns << (kChunkSide - reach) : columns >> (kChunkSide - reach)) != 0;
}

void setListed(Chunk& chunk, bool listed) {
    SCREE_ASSERT(chunk.listed != listed);
    chunk.listed = listed;
    for (int side = 0; side < 9; ++side) {
        std::uint8_t& count = chunk.neighbour(side % 3 - 1, side / 3 - 1)->listedNear;
        listed ? ++count : --count;
    }
}

}  // namespace

void AwakeList::spread() {
    if (!pending_) return;
    // The list grows as this runs.
    for (std::size_t done = 0; done < chunks_.size();) {
        if (done + kChunksAhead < chunks_.size()) chunks_[done + kChunksAhead]->fetchState();
        Chunk& chunk = *chunks_[done++];
        // Passes write into sleeping neighbours, which they cannot list while they run.
        for (int side = 0; side < 9 && chunk.listedNear < 9; ++side) {
            Chunk& other = *chunk.neighbour(side % 3 - 1, side / 3 - 1);
            if (!other.listed && other.touched()) list(other);
        }
        if (chunk.touched()) wakeAround(chunk);
    }
    if (!std::exchange(sorted_, true)) sortNewcomers();
    pending_ = false;
}

void AwakeList::report() {
    spread();
    if (reported_ == stirred.size() || readers_.empty()) return;
    const std::span<const Stirred> all = stirred;
    const Disturbances changes(all.subspan(std::exchange(reported_, all.size())));
    for (Disturbances* reader : readers_) reader->add(changes);
}

void AwakeList::forgetChanges() {
    report();
    stirred.clear();
    reported_ = 0;
}

void AwakeList::sortNewcomers() {
    const auto before = [](const Chunk* a, const Chunk* b) {
        return std::pair(a->position().x, a->position().y) <
               std::pair(b->position().x, b->position().y);
    };
    const recycled::Vector<Chunk*> older(chunks_.begin(),
                                         std::ranges::is_sorted_until(chunks_, before));
    recycled::Vector<Chunk*> newer(chunks_.begin() + std::ssize(older), chunks_.end());
    std::ranges::sort(newer, before);
    std::ranges::merge(older, newer, chunks_.begin(), before);
}

void AwakeList::endTick() {
    std::erase_if(chunks_, [&](Chunk* chunk) {
        chunk->now = std::exchange(chunk->next, {});
        if (chunk->now.any()) return false;
        setListed(*chunk, false);
        grid_.doze(*chunk);
        return true;
    });
}

void AwakeList::clear() {
    for (Chunk* chunk : chunks_) {
        chunk->now = chunk->next = {};
        chunk->changed = chunk->warmed = chunk->reshaped = {};
        chunk->incidents.clear();
        setListed(*chunk, false);
        grid_.doze(*chunk);
    }
    chunks_.clear();
    stirred.clear();
    reported_ = 0;
}

void AwakeList::list(Chunk& chunk) {
    const Point position = chunk.position();
    for (int dy = -1; dy <= 1; ++dy) {
        for (int dx = -1; dx <= 1; ++dx) {
            if (chunk.neighbour(dx, dy) == nullptr)
                grid_.require({position.x + dx, position.y + dy});
        }
    }
    grid_.noteChange(position);
    chunks_.push_back(&chunk);
    setListed(chunk, true);
    sorted_ = false;
}

void AwakeList::wakeAround(Chunk& chunk) {
    const Extent changed = std::exchange(chunk.changed, {});
    const Extent warmed = std::exchange(chunk.warmed, {});
    if (changed.rows != 0) stirred.push_back({chunk.position(), changed});
    dirty.add(chunk.position(), {changed.rows | warmed.rows, changed.columns | warmed.columns});
    const RowSpill motion = dilate(changed.rows, kRowsSeenBelow, kMaxCover);
    const RowSpill thermal = dilate(changed.rows | warmed.rows, 1, 1);
    for (int dx = -1; dx <= 1; ++dx) {
        const bool moves = reaches(changed.columns, dx, kMaxReach);
        const bool touches = reaches(changed.columns | warmed.columns, dx, 1);
        if (!moves && !touches) continue;
        for (int dy = -1; dy <= 1; ++dy) {
            wake(*chunk.neighbour(dx, dy),
                 {moves ? motion[dy + 1] : 0, touches ? thermal[dy + 1] : 0});
        }
    }
}

void AwakeList::wake(Chunk& chunk, Awake rows) {
    // A chunk of one solid, of nothing or of barrier has no cell that could move.
    if (chunk.shared() && chunk.get(0, 0).kind() == kFixed) {
        rows.motion = 0;
        if (chunk.row(0).id(0) == kEmpty) rows.thermal = 0;
    }
    if (!rows.any()) return;
    chunk.now.motion |= rows.motion;
    chunk.now.thermal |= rows.thermal;
    chunk.next.motion |= rows.motion;
    chunk.next.thermal |= rows.thermal;
    add(chunk);
}

}  // namespace scree
