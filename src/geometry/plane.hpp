// Exact arithmetic on points. Products of mesh coordinates fit in an int.
#pragma once

#include <algorithm>

#include "base/rect.hpp"

namespace scree::geometry {

inline Point operator*(Point a, int factor) {
    return {a.x * factor, a.y * factor};
}

inline int dot(Point a, Point b) {
    return a.x * b.x + a.y * b.y;
}

inline int cross(Point a, Point b) {
    return a.x * b.y - a.y * b.x;
}

/// Twice the triangle's area: positive if a loop is convex at `b`, and 0 if it runs straight on.
inline int bend(Point a, Point b, Point c) {
    return cross(b - a, c - b);
}

/// An upright box that includes both of its corners.
struct Box {
    Point low;
    Point high;
};

inline Box including(const Box& box, Point point) {
    return {{std::min(box.low.x, point.x), std::min(box.low.y, point.y)},
            {std::max(box.high.x, point.x), std::max(box.high.y, point.y)}};
}

inline Box boxOf(Point a, Point b) {
    return including({a, a}, b);
}

}  // namespace scree::geometry
