// Cuts convex faces that have too many vertices for one Polygon.
#include "geometry/triangulation.hpp"

#include <algorithm>

#include "geometry/plane.hpp"

namespace scree::geometry {
namespace {

constexpr int kMostVertices = std::tuple_size_v<decltype(Polygon::points)>;
constexpr int kMostTriangles = kMostVertices - 2;

/// Twice the area of `count` consecutive vertices, wrapping round.
int areaFrom(std::span<const Point> convex, int first, int count) {
    const auto at = [&](int i) { return convex[(first + i) % convex.size()]; };
    int area = 0;
    for (int i = 2; i < count; ++i) area += bend(at(0), at(i - 1), at(i));
    return area;
}

/// Where to start cutting off `count` vertices so that neither part is a sliver.
int fairestStart(std::span<const Point> convex, int count) {
    const int size = static_cast<int>(convex.size());
    const int whole = areaFrom(convex, 0, size);
    int best = 0;
    int bestArea = 0;
    for (int first = 0; first < size; ++first) {
        const int part = areaFrom(convex, first, count);
        const int smaller = std::min(part, whole - part);
        if (smaller <= bestArea) continue;
        best = first;
        bestArea = smaller;
    }
    return best;
}

}  // namespace

void appendPieces(std::span<const Point> convex, std::vector<Polygon>& pieces) {
    const int size = static_cast<int>(convex.size());
    if (size <= kMostVertices) {
        Polygon& piece = pieces.emplace_back();
        piece.count = size;
        std::copy(convex.begin(), convex.end(), piece.points.begin());
        return;
    }
    // A cut shares out the size - 2 triangles, in proportion to the pieces on each side of it.
    const int needed = (size - 2 + kMostTriangles - 1) / kMostTriangles;
    const int count = (size - 2) * (needed / 2) / needed + 2;
    Loop turned(size + 1);
    std::rotate_copy(convex.begin(), convex.begin() + fairestStart(convex, count), convex.end(),
                     turned.begin());
    turned.back() = turned.front();
    appendPieces(std::span(turned).first(count), pieces);
    appendPieces(std::span(turned).subspan(count - 1), pieces);
}

}  // namespace scree::geometry
