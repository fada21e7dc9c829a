// A chunk's planes as a record (docs/save-format.md).
#pragma once

#include "base/archive.hpp"
#include "base/assert.hpp"
#include "grid/grid.hpp"

namespace scree {

/// After loading, the image lacks its ranks and traits until restoreCells() is called.
void transferPlanes(Archive& archive, ChunkImage& image);
/// Makes whole cells of the bytes that were loaded, and empties those outside `part`. Throws
/// MalformedData.
void restoreCells(ChunkImage& image, const MaterialTable& materials, Rect part);
/// Heat is counted from the ambient, so a record that may outlast it holds it too. Returns the
/// ambient that the record's heat is counted from.
Temperature transferAmbient(Archive& archive, Temperature now);
/// Whether the two would be saved as the same bytes.
bool samePlanes(ChunkView a, ChunkView b);

inline ChunkView viewOf(const ChunkImage& image) {
    SCREE_ASSERT(image.cells != nullptr);
    return {image.cells.get(), image.heat.get(), image.art.get()};
}

/// A chunk's position, which is refused if it lies outside the world.
inline auto chunkIn(const Grid& grid, Point& chunk) {
    return [&](Archive& archive) {
        archive(chunk);
        archive.require(grid.holds(chunk), "a chunk lies outside the world");
    };
}

/// A cell's position, which is refused if it lies outside the world.
inline auto cellIn(const Grid& grid, Point& cell) {
    return [&](Archive& archive) {
        archive(cell);
        archive.require(contains(grid.limits(), cell), "something lies outside the world");
    };
}

/// A material's id, which is refused if the world has no such material.
inline auto materialIn(const Grid& grid, MaterialId& id) {
    return [&](Archive& archive) {
        archive(id);
        archive.require(id < grid.materials().size(), "a cell has an unknown material");
    };
}

}  // namespace scree
