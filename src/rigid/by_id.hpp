// Searches lists that are sorted by id, which each joint does several times in a tick.
#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>

#include <scree/bodies.hpp>

namespace scree {

/// Returns the index of the item whose `key` is `id`, or the list's size if there is none.
template <class List, class Key>
std::size_t indexById(const List& list, BodyId id, const Key& key) {
    const auto idAt = [&](std::size_t index) { return std::invoke(key, list[index]); };
    if (list.empty() || id < idAt(0)) return list.size();
    // Ids are distinct, so it lies no later than this. It lies here if none before it is missing.
    const std::uint64_t offset =
        static_cast<std::uint64_t>(id) - static_cast<std::uint64_t>(idAt(0));
    const auto latest = static_cast<std::size_t>(std::min<std::uint64_t>(offset, list.size() - 1));
    if (idAt(latest) == id) return latest;
    // A binary search whose comparisons do not branch, since the CPU cannot predict them.
    std::size_t first = 0;
    for (std::size_t count = latest; count > 1; count -= count / 2)
        first += idAt(first + count / 2) <= id ? count / 2 : 0;
    return idAt(first) == id ? first : list.size();
}

}  // namespace scree
