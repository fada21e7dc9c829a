#pragma once

#include <algorithm>
#include <cstdint>

#include <scree/types.hpp>

namespace scree {

constexpr std::int64_t area(Rect rect) {
    return std::int64_t{rect.width} * rect.height;
}

/// Returns the area as an array size. Where size_t has 32 bits, an area that is too large gives
/// SIZE_MAX, which no allocator accepts.
constexpr std::size_t cellCount(Rect rect) {
    return static_cast<std::size_t>(std::min<std::uint64_t>(area(rect), SIZE_MAX));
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

constexpr bool overlap(Rect a, Rect b) {
    return area(intersect(a, b)) > 0;
}

constexpr Rect grow(Rect rect, int by) {
    return {rect.x - by, rect.y - by, rect.width + 2 * by, rect.height + 2 * by};
}

/// The smallest rectangle that holds both. One with no area adds nothing.
constexpr Rect unite(Rect a, Rect b) {
    if (area(a) == 0 || area(b) == 0) return area(a) == 0 ? b : a;
    const int left = std::min(a.x, b.x);
    const int top = std::min(a.y, b.y);
    return {left, top, std::max(a.x + a.width, b.x + b.width) - left,
            std::max(a.y + a.height, b.y + b.height) - top};
}

constexpr Point operator-(Point a, Point b) {
    return {a.x - b.x, a.y - b.y};
}

constexpr Point operator+(Point a, Point b) {
    return {a.x + b.x, a.y + b.y};
}

/// Row by row, from the top.
struct TopDown {
    bool operator()(Point a, Point b) const { return a.y != b.y ? a.y < b.y : a.x < b.x; }
};

}  // namespace scree
