// The terrain's outline, traced a chunk at a time where a body asks for it. It is only a cache:
// dropping any of it changes no result.
#pragma once

#include "base/recycled.hpp"
#include "geometry/mask.hpp"
#include "grid/cursor.hpp"
#include "rigid/records.hpp"

namespace scree {

class TerrainEdges {
public:
    /// Begins a list, to which gather() adds no edge twice.
    void beginList() { ++list_; }
    /// Appends the edges that cross a rectangle. Returns whether any does, new or not.
    bool gather(Rect cells, CellReader& grid, recycled::Vector<TerrainEdge>& found);
    /// Drops the edges of a rectangle in which the terrain has changed.
    void invalidate(Rect cells);
    /// Drops what has not been asked for since the last call.
    void trim();

private:
    struct Edge {
        TerrainEdge edge;
        Rect box;
        /// Whether its neighbour before it, or after it, belongs to another chunk.
        std::array<bool, 2> loose{};
        std::uint64_t list = 0;
    };
    struct Traced {
        recycled::Vector<Edge> edges;
        bool used = true;
    };

    Traced& traced(Point chunk, CellReader& grid);
    /// Appends the outline of what blocks, or with `platforms` the tops of those.
    void trace(Point chunk, bool platforms, CellReader& grid, recycled::Vector<Edge>& edges);
    TerrainEdge stitched(const Edge& edge, Point chunk, CellReader& grid);

    recycled::HashMap<Point, Traced, PointHash> chunks_;
    std::uint64_t list_ = 1;
    Mask tile_;
};

}  // namespace scree
