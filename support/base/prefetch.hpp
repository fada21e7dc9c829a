#pragma once

#include <algorithm>
#include <cstddef>
#include <ranges>

#include "base/compiler.hpp"

namespace scree {

inline constexpr std::size_t kCacheLine = 64;

/// Calls fetchAhead() for all the lines of some bytes.
SCREE_ALWAYS_INLINE inline void fetchBytes(const void* first, std::size_t count) {
    if (count == 0) return;
    const auto* bytes = static_cast<const std::byte*>(first);
    for (std::size_t at = 0; at < count; at += kCacheLine) fetchAhead(bytes + at);
    fetchAhead(bytes + count - 1);
    keepFetches();
}

template <class Record>
SCREE_ALWAYS_INLINE inline void fetchWhole(const Record& record) {
    fetchBytes(&record, sizeof record);
}

/// Prefetches only the start of a long list, since the hardware prefetcher soon takes over.
template <class List>
SCREE_ALWAYS_INLINE inline void fetchList(const List& list) {
    fetchBytes(list.data(), std::min(list.size() * sizeof *list.data(), 8 * kCacheLine));
}

/// Calls `visit` for each item in turn, with software pipelining: some turns ahead, `early` can
/// prefetch the item's record, and then `late` can prefetch what that points to.
template <class Items, class Early, class Late, class Visit>
void forEachFetched(Items&& items, const Early& early, const Late& late, const Visit& visit) {
    constexpr std::ptrdiff_t kLead = 6;
    const std::ptrdiff_t count = std::ranges::ssize(items);
    for (std::ptrdiff_t turn = -2 * kLead; turn < count; ++turn) {
        if (turn + 2 * kLead < count) early(items[turn + 2 * kLead]);
        if (turn + kLead >= 0 && turn + kLead < count) late(items[turn + kLead]);
        if (turn >= 0) visit(items[turn]);
    }
}

}  // namespace scree
