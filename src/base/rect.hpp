#pragma once

#include <algorithm>
#include <cstdint>

#include <scree/types.hpp>

namespace scree {

constexpr std::int64_t area(Rect rect) {
    return std::int64_t{rect.width} * rect.height;
}

constexpr bool contains(Rect rect, Point point) {
    return point.x >= rect.x && point.y >= rect.y && std::int64_t{point.x} - rect.x < rect.width &&
           std::int64_t{point.y} - rect.y < rect.height;
}

/// Where a point of the rectangle lies in an array that holds it row by row.
constexpr std::size_t indexIn(Rect rect, Point point) {
    return static_cast<std::size_t>(std::int64_t{point.y - rect.y} * rect.width +
                                    (point.x - rect.x));
}

/// The common part, which has no area if there is none.
constexpr Rect intersect(Rect a, Rect b) {
    const int left = std::max(a.x, b.x);
    const int top = std::max(a.y, b.y);
    const std::int64_t right = std::min(std::int64_t{a.x} + a.width, std::int64_t{b.x} + b.width);
    const std::int64_t bottom =
        std::min(std::int64_t{a.y} + a.height, std::int64_t{b.y} + b.height);
    if (right <= left || bottom <= top) return {};
    return {left, top, static_cast<int>(right - left), static_cast<int>(bottom - top)};
}

}  // namespace scree
