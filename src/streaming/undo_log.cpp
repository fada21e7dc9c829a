#include "streaming/undo_log.hpp"

#include <algorithm>
#include <ranges>

namespace scree {
namespace {

/// A paused game may move its areas for ever. One that steps and moves them once a tick stays below
/// this.
constexpr std::size_t kErasPerTick = 8;
constexpr std::size_t kSpareEras = 64;

}  // namespace

void UndoLog::add(const Era& ended, std::uint64_t tick, Deed deed) {
    if (!enabled()) return;
    if (entries_.empty() || entries_.back().ended != ended) entries_.push_back({ended, tick});
    entries_.back().deeds.push_back(std::move(deed));
    if (entries_.size() > ticks_ * kErasPerTick + kSpareEras) entries_.pop_front();
}

void UndoLog::trim(std::uint64_t tick) {
    while (!entries_.empty() && entries_.front().tick + ticks_ < tick) entries_.pop_front();
}

std::optional<std::vector<UndoLog::Deed>> UndoLog::since(const Era& era) const {
    std::vector<Deed> deeds;
    for (const Entry& entry : std::views::reverse(entries_)) {
        deeds.insert(deeds.end(), entry.deeds.rbegin(), entry.deeds.rend());
        if (entry.ended == era) return deeds;
    }
    return std::nullopt;
}

void UndoLog::cut(const Era& era) {
    entries_.erase(std::ranges::find(entries_, era, &Entry::ended), entries_.end());
}

}  // namespace scree
