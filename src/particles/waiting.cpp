#include "particles/waiting.hpp"

#include <algorithm>
#include <ranges>
#include <utility>

#include "base/assert.hpp"
#include "particles/room.hpp"

namespace scree {
namespace {

/// If a pile's own cell has frozen or set, it goes on from an open one beside it.
Point seedOf(Point pile, CellReader& cells) {
    if (!cells.get(pile).terrain()) return pile;
    for (const Point side : kSidesUpFirst) {
        if (!cells.get(pile + side).solid()) return pile + side;
    }
    return pile;
}

Enclosure enclosureOf(Point seed, CellReader& cells) {
    Enclosure enclosure(seed, Enclosure::Medium::Matter, cells.limits());
    // It is walled in, and has to learn of an opening on any side.
    if (cells.get(seed).terrain()) {
        for (const Point side : kSidesUpFirst) enclosure.enter(seed + side);
    }
    return enclosure;
}

}  // namespace

Waiting::Pile& Waiting::require(Point cell) {
    auto found = piles_.find(cell);
    const bool known = found != piles_.end();
    if (!known) found = piles_.emplace(cell, Pile{cell}).first;
    if (!known || found->second.full) forgetEnclosure(found->second);
    return found->second;
}

void Waiting::forgetEnclosure(Pile& pile) {
    if (pile.full) watchers_.move(pile, pile.full->bounds(), {});
    pile.full.reset();
    stirred_.insert(pile.cell);
}

void Waiting::readmit(Point cell, Matter matter) {
    require(cell).cells.push_back(matter);
    ++count_;
}

void Waiting::add(Point cell, Matter matter) {
    readmit(cell, matter);
    if (new_.empty() || new_.back() != cell) new_.push_back(cell);
}

recycled::Vector<Matter> Waiting::take(Point cell) {
    recycled::Vector<Matter> taken = std::move(require(cell).cells);
    piles_.erase(cell);
    stirred_.erase(cell);
    count_ -= taken.size();
    return taken;
}

/// The smaller pile is the one that is copied, so that a large one moves at no cost.
void Waiting::merge(Point from, Point to) {
    recycled::Vector<Matter> moved = take(from);
    count_ += moved.size();
    recycled::Vector<Matter>& cells = require(to).cells;
    if (moved.size() > cells.size()) cells.swap(moved);
    cells.insert(cells.end(), moved.begin(), moved.end());
}

void Waiting::move(Point from, Point to) {
    merge(from, to);
    new_.push_back(to);
}

void Waiting::clear() {
    *this = {};
}

void Waiting::admitNew(CellEditor& cells) {
    // From the lowest, whose search meets those above it on its way up.
    std::ranges::sort(new_, TopDown());
    for (const Point cell : std::views::reverse(new_)) {
        if (stirred_.contains(cell)) admit(cell, cells);
    }
    new_.clear();
}

void Waiting::admitStirred(CellEditor& cells) {
    while (!stirred_.empty()) admit(*stirred_.rbegin(), cells);
}

/// One flood fill serves every pile that it meets, so a crowd of piles costs a single search.
void Waiting::admit(Point start, CellEditor& cells) {
    const Point cell = seedOf(start, cells);
    if (cell != start) merge(start, cell);
    Enclosure enclosure = enclosureOf(cell, cells);
    Filler filler(cells, enclosure, cell);
    recycled::Vector<Pile*> served{&require(cell)};
    recycled::Set<Point, ByChunk> met{cell};
    while (const std::optional<Point> chunk = enclosure.grow(cells)) {
        for (const Point other : pilesIn(cellsOf(*chunk))) {
            if (enclosure.contains(other) && met.insert(other).second)
                served.push_back(&piles_.at(other));
        }
        for (; !served.empty(); served.pop_back()) {
            Pile& pile = *served.back();
            count_ -= filler.fill(pile.cell, pile.cells);
            if (!pile.cells.empty()) break;
            take(pile.cell);
        }
        if (served.empty()) return;
    }
    leaveWaiting(served, std::move(enclosure), cells.materials());
}

void Waiting::leaveWaiting(std::span<Pile* const> piles, Enclosure full,
                           const MaterialTable& materials) {
    SCREE_ASSERT(!piles.empty() && !piles.front()->full);
    Pile& kept = *piles.front();
    for (const Pile* other : piles.subspan(1)) merge(other->cell, kept.cell);
    count_ -= std::erase_if(kept.cells,
                            [&](Matter matter) { return isFleeting(matter.cell, materials); });
    if (kept.cells.empty()) {
        take(kept.cell);
        return;
    }
    stirred_.erase(kept.cell);
    watchers_.move(kept, {}, full.bounds());
    kept.full = std::move(full);
}

void Waiting::notice(Point chunk, Bits rows, CellReader& cells) {
    recycled::Vector<Pile*> changed;
    for (Pile* pile : watchers_.of(chunk)) {
        if (!pile->full->isStillFull(chunk, rows, cells)) changed.push_back(pile);
    }
    for (Pile* pile : changed) forgetEnclosure(*pile);
}

void Waiting::stir(Rect cells) {
    recycled::Vector<Pile*> near;
    watchers_.forEach(cells, [&](Pile& pile, Point /*chunk*/) { near.push_back(&pile); });
    for (Pile* pile : near) forgetEnclosure(*pile);
}

bool Waiting::hasRoom(CellReader& cells) const {
    std::optional<Enclosure> last;
    return std::ranges::any_of(stirred_, [&](Point pile) {
        if (last && last->contains(pile)) return false;
        last = enclosureOf(seedOf(pile, cells), cells);
        while (last->gaps.empty() && last->grow(cells)) {
        }
        return !last->gaps.empty();
    });
}

std::size_t Waiting::countAt(Point cell) const {
    const auto found = piles_.find(cell);
    return found != piles_.end() ? found->second.cells.size() : 0;
}

recycled::Vector<Point> Waiting::pilesIn(Rect cells) const {
    recycled::Vector<Point> found;
    if (piles_.empty()) return found;
    const Rect chunks = chunksUnder(cells);
    auto pile = piles_.lower_bound({chunks.x * kChunkSide, chunks.y * kChunkSide});
    while (pile != piles_.end() && chunkOf(pile->first).y < chunks.y + chunks.height) {
        const Point chunk = chunkOf(pile->first);
        if (contains(chunks, chunk)) {
            if (contains(cells, pile->first)) found.push_back(pile->first);
            ++pile;
        } else {
            const int row = chunk.x < chunks.x ? chunk.y : chunk.y + 1;
            pile = piles_.lower_bound({chunks.x * kChunkSide, row * kChunkSide});
        }
    }
    return found;
}

}  // namespace scree
