// A chunk's planes as bytes (docs/save-format.md).
#pragma once

#include "base/bytes.hpp"
#include "grid/grid.hpp"

namespace scree {

void writePlanes(ChunkView chunk, ByteWriter& out);
/// Cells outside `part` come out empty. Throws MalformedData.
ChunkImage readPlanes(ByteReader& in, const MaterialTable& materials, Rect part);
/// Whether writePlanes() would give the same bytes.
bool samePlanes(ChunkView a, ChunkView b);

/// It must have cells.
inline ChunkView viewOf(const ChunkImage& image) {
    return {image.cells.get(), image.heat.get(), image.art.get()};
}

}  // namespace scree
