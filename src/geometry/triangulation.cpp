// Lawson's edge flips make the triangles Delaunay, and Hertel-Mehlhorn merges them into pieces.
#include "geometry/triangulation.hpp"

#include <algorithm>
#include <bit>
#include <cstdint>
#include <utility>

#include "base/assert.hpp"
#include "base/mix.hpp"
#include "base/sorting.hpp"
#include "geometry/plane.hpp"

namespace scree::geometry {

Triangulation::Triangulation(const Tessellation& tessellation)
    : edges_(tessellation.corners.size()) {
    SCREE_ASSERT(edges_.size() % 3 == 0);
    for (int first = 0; first < std::ssize(edges_); first += 3) {
        for (int i = 0; i < 3; ++i) {
            edges_[first + i].from = tessellation.points[tessellation.corners[first + i]];
            link(first + i, first + (i + 1) % 3);
        }
    }
    findTwins(tessellation);
    flipToDelaunay();
}

void Triangulation::pair(int edge, int twin) {
    edges_[edge].twin = twin;
    if (twin >= 0) edges_[twin].twin = edge;
}

void Triangulation::link(int edge, int next) {
    edges_[edge].next = next;
    edges_[next].previous = edge;
}

void Triangulation::findTwins(const Tessellation& tessellation) {
    // A hash table of edges by their ends, in either order. An empty slot holds `none`, which
    // matches every search, so that no branch hangs on whether a twin was found.
    const int none = static_cast<int>(edges_.size());
    recycled::Vector<int> slots(std::bit_ceil(4 * edges_.size()), none);
    recycled::Vector<std::uint64_t> ends(edges_.size() + 1);
    recycled::Vector<int> twins(edges_.size() + 1);
    const std::size_t mask = slots.size() - 1;
    for (int edge = 0; edge < none; ++edge) {
        const int start = tessellation.corners[edge];
        const int end = tessellation.corners[edges_[edge].next];
        const std::uint64_t key = packPoint({std::min(start, end), std::max(start, end)});
        ends[edge] = ends[none] = key;
        std::size_t slot = key * kGolden64 >> 32 & mask;
        while (ends[slots[slot]] != key) slot = (slot + 1) & mask;
        twins[edge] = std::exchange(slots[slot], edge);
        twins[twins[edge]] = edge;
    }
    for (int edge = 0; edge < none; ++edge)
        edges_[edge].twin = twins[edge] != none ? twins[edge] : -1;
}

/// Whether the two angles that face the edge add up to over 180°. A triangle with no area has an
/// angle of 180° by itself, so flipping gets rid of those too.
bool Triangulation::shouldFlip(int edge) const {
    const int twin = edges_[edge].twin;
    if (twin < 0) return false;
    const Point a = from(edge) - before(edge);
    const Point b = from(twin) - before(edge);
    const Point c = from(twin) - before(twin);
    const Point d = from(edge) - before(twin);
    return std::int64_t{cross(a, b)} * dot(c, d) + std::int64_t{dot(a, b)} * cross(c, d) < 0;
}

void Triangulation::flipToDelaunay() {
    recycled::Vector<int> suspects(edges_.size());
    std::size_t count = 0;
    for (int edge = 0; edge < std::ssize(edges_); ++edge) {
        suspects[count] = edge;
        count += edges_[edge].twin > edge ? 1 : 0;
    }
    suspects.resize(count);
    while (!suspects.empty()) {
        const int edge = suspects.back();
        suspects.pop_back();
        if (!shouldFlip(edge)) continue;

        // Each triangle moves one corner to the other's apex, so the edges that led to those
        // corners become the new diagonal.
        const int twin = edges_[edge].twin;
        const int left = edges_[edge].previous;
        const int right = edges_[twin].previous;
        edges_[edge].from = from(right);
        edges_[twin].from = from(left);
        pair(edge, edges_[right].twin);
        pair(twin, edges_[left].twin);
        pair(left, right);
        for (const int outer : {edge, twin, edges_[edge].next, edges_[twin].next}) {
            if (edges_[outer].twin >= 0) suspects.push_back(outer);
        }
    }
}

void Triangulation::appendTriangles(recycled::Vector<std::array<Point, 3>>& triangles) const {
    if (triangles.empty()) triangles.reserve(edges_.size() / 3);
    for (int edge = 0; edge < std::ssize(edges_); edge += 3)
        triangles.push_back({from(edge), from(edge + 1), from(edge + 2)});
}

/// Merging the longest first leaves short cuts across the shape, not long ones along it.
recycled::Vector<Triangulation::Diagonal> Triangulation::diagonalsLongestFirst() const {
    recycled::Vector<Diagonal> diagonals(edges_.size());
    std::size_t count = 0;
    for (int edge = static_cast<int>(edges_.size()) - 1; edge >= 0; --edge) {
        const Point along = to(edge) - from(edge);
        diagonals[count] = {edge, dot(along, along)};
        count += edges_[edge].twin > edge ? 1 : 0;
    }
    diagonals.resize(count);
    radixSort(diagonals, [](const Diagonal& each) { return -each.squaredLength; });
    return diagonals;
}

void Triangulation::mergeInto(std::vector<Polygon>& pieces) && {
    std::size_t faces = edges_.size() / 3;
    recycled::Vector<std::uint8_t> used(edges_.size());
    for (const auto [edge, squaredLength] : diagonalsLongestFirst()) {
        const int twin = edges_[edge].twin;
        const HalfEdge one = edges_[edge];
        const HalfEdge other = edges_[twin];
        if (bend(before(edge), one.from, to(other.next)) < 0) continue;
        if (bend(before(twin), other.from, to(one.next)) < 0) continue;
        link(one.previous, other.next);
        link(other.previous, one.next);
        used[edge] = used[twin] = 1;
        --faces;
    }

    if (pieces.empty()) pieces.reserve(faces + faces / 8);
    Loop face;
    face.reserve(edges_.size());
    for (int first = 0; first < std::ssize(edges_); ++first) {
        if (used[first] != 0) continue;
        face.clear();
        for (int edge = first; used[edge] == 0; edge = edges_[edge].next) {
            used[edge] = 1;
            if (bend(before(edge), from(edge), to(edge)) != 0) face.push_back(from(edge));
        }
        appendPieces(face, pieces);
    }
}

}  // namespace scree::geometry
