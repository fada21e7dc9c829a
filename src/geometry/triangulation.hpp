#pragma once

#include <array>
#include <span>
#include <vector>

#include "base/recycled.hpp"
#include "geometry/ears.hpp"
#include "geometry/mesh.hpp"

namespace scree::geometry {

/// Triangles that know their neighbours. It is a constrained Delaunay triangulation, which has none
/// of the needles that ear clipping leaves and merges into fewer pieces.
class Triangulation {
public:
    explicit Triangulation(const Tessellation& tessellation);

    void appendTriangles(recycled::Vector<std::array<Point, 3>>& triangles) const;

    /// Merges neighbours for as long as they stay convex (Hertel-Mehlhorn), which uses them up.
    void mergeInto(std::vector<Polygon>& pieces) &&;

private:
    /// Until mergeInto(), the half edge at `index` belongs to triangle `index / 3`.
    struct HalfEdge {
        Point from;
        int twin = -1;  ///< -1 on an outline.
        int next = 0;
        int previous = 0;
    };

    struct Diagonal {
        int edge = 0;
        int squaredLength = 0;
    };

    Point from(int edge) const { return edges_[edge].from; }
    Point to(int edge) const { return from(edges_[edge].next); }
    Point before(int edge) const { return from(edges_[edge].previous); }

    void findTwins(const Tessellation& tessellation);
    void pair(int edge, int twin);
    void link(int edge, int next);
    bool shouldFlip(int edge) const;
    void flipToDelaunay();
    recycled::Vector<Diagonal> diagonalsLongestFirst() const;

    recycled::Vector<HalfEdge> edges_;
};

/// Cuts a strictly convex polygon into the fewest pieces that can hold its vertices.
void appendPieces(std::span<const Point> convex, std::vector<Polygon>& pieces);

}  // namespace scree::geometry
