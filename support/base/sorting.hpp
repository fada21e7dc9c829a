// Stable sorts for the tick, on recycled memory. std::stable_sort would ask the heap for a buffer.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <functional>
#include <numeric>
#include <span>

#include "base/recycled.hpp"

namespace scree {

/// Merge sort, with insertion sort for short ranges.
template <class Range, class Less = std::ranges::less, class Key = std::identity>
void stableSort(Range&& range, const Less& less = {}, const Key& key = {}) {
    constexpr std::size_t kMostInserted = 12;
    const std::span<std::ranges::range_value_t<Range>> values(range);
    const auto before = [&](const auto& a, const auto& b) {
        return less(std::invoke(key, a), std::invoke(key, b));
    };
    if (values.size() <= kMostInserted) {
        for (std::size_t next = 1; next < values.size(); ++next) {
            for (std::size_t at = next; at > 0 && before(values[at], values[at - 1]); --at)
                std::swap(values[at], values[at - 1]);
        }
        return;
    }
    const auto half = static_cast<std::ptrdiff_t>(values.size() / 2);
    stableSort(values.first(half), less, key);
    stableSort(values.subspan(half), less, key);
    if (!before(values[half], values[half - 1])) return;
    const recycled::Vector<std::ranges::range_value_t<Range>> copy(values.begin(), values.end());
    std::merge(copy.begin(), copy.begin() + half, copy.begin() + half, copy.end(), values.begin(),
               before);
}

/// Least-significant-digit radix sort by an `int` key, in linear time.
template <class T, class Key>
void radixSort(recycled::Vector<T>& values, const Key& key) {
    if (values.size() < 2) return;
    int least = std::invoke(key, values.front());
    int most = least;
    for (const T& value : values) {
        least = std::min(least, std::invoke(key, value));
        most = std::max(most, std::invoke(key, value));
    }
    const auto above = [&](int number) {
        return static_cast<std::uint32_t>(number) - static_cast<std::uint32_t>(least);
    };
    const int digitBits = std::clamp(static_cast<int>(std::bit_width(values.size())) + 1, 5, 11);
    const std::uint32_t mask = (1U << digitBits) - 1;
    recycled::Vector<T> sorted(values.size());
    recycled::Vector<std::uint32_t> starts;
    for (int shift = 0; shift < static_cast<int>(std::bit_width(above(most))); shift += digitBits) {
        const auto digit = [&](const T& value) {
            return above(std::invoke(key, value)) >> shift & mask;
        };
        starts.assign(std::min(above(most) >> shift, mask) + 2, 0);
        for (const T& value : values) ++starts[digit(value) + 1];
        std::partial_sum(starts.begin(), starts.end(), starts.begin());
        for (const T& value : values) sorted[starts[digit(value)]++] = value;
        values.swap(sorted);
    }
}

}  // namespace scree
