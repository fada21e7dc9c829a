#include "grid/cursor.hpp"

namespace scree {

CellReader::Found CellReader::find(Point chunk) const {
    Chunk* found = grid_.find(chunk);
    return {found, found != nullptr ? nullptr : grid_.view(chunk).cells};
}

Site CellEditor::site(Point cell) {
    Found& found = at(chunkOf(cell));
    if (found.chunk == nullptr) found.chunk = &editable_.require(chunkOf(cell));
    awake_.add(*found.chunk);
    return {found.chunk, cell.x & kChunkLast, cell.y & kChunkLast};
}

void CellEditor::turn(Point cell, MaterialId into) {
    const Site at = site(cell);
    const Temperature temperature = materials().temperature(at.get().id(), at.heat());
    at.chunk->set(at.x, at.y, materials().cell(into, placedShade(at.x, at.y)),
                  materials().heatAt(into, temperature));
}

}  // namespace scree
