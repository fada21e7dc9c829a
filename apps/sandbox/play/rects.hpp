#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>

#include <scree/types.hpp>

namespace scree::sandbox {

inline std::int64_t areaOf(Rect rect) {
    return std::int64_t{rect.width} * rect.height;
}

inline Rect intersect(Rect a, Rect b) {
    const int x = std::max(a.x, b.x);
    const int y = std::max(a.y, b.y);
    const int width = std::min(a.x + a.width, b.x + b.width) - x;
    const int height = std::min(a.y + a.height, b.y + b.height) - y;
    return width > 0 && height > 0 ? Rect{x, y, width, height} : Rect{};
}

inline Rect unite(Rect a, Rect b) {
    const int x = std::min(a.x, b.x);
    const int y = std::min(a.y, b.y);
    return {x, y, std::max(a.x + a.width, b.x + b.width) - x,
            std::max(a.y + a.height, b.y + b.height) - y};
}

inline Rect grow(Rect rect, int margin) {
    return {rect.x - margin, rect.y - margin, rect.width + 2 * margin, rect.height + 2 * margin};
}

/// Grows a rectangle until its edges lie on multiples of `side`, a power of two.
inline Rect alignOut(Rect rect, int side) {
    const int x = rect.x & -side;
    const int y = rect.y & -side;
    return {x, y, ((rect.x + rect.width + side - 1) & -side) - x,
            ((rect.y + rect.height + side - 1) & -side) - y};
}

/// The smallest rectangle that holds both cells.
inline Rect spanning(Point a, Point b) {
    return unite({a.x, a.y, 1, 1}, {b.x, b.y, 1, 1});
}

inline bool holds(Rect rect, Point cell) {
    return cell.x >= rect.x && cell.y >= rect.y && cell.x < rect.x + rect.width &&
           cell.y < rect.y + rect.height;
}

inline Point cellOf(Vec2 point) {
    return {static_cast<int>(std::floor(point.x)), static_cast<int>(std::floor(point.y))};
}

inline Vec2 middleOf(Point cell) {
    return {cell.x + 0.5, cell.y + 0.5};
}

inline double distance(Vec2 a, Vec2 b) {
    return std::hypot(a.x - b.x, a.y - b.y);
}

}  // namespace scree::sandbox
